package org.watergraph.ingest;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.registry.Registry;
import org.watergraph.registry.load.RegistryContents;

/** Exports of rows written in SQL, compared in SQL after they are restored. */
class BackupTest {
  private static final List<String> TABLES =
      List.of("ASSET_DETAIL", "ASSET_FEEDS", "ASSET_HISTORY");
  private static final List<String> IDS =
      List.of("'A'", "'a'", "'A '", "'0001'", "'1'", "''", "'=B'", "'Año'", "hex(zeroblob(200))");

  /** SQL literals, for any column. */
  private static final List<String> VALUES =
      List.of(
          """
          0|1|3|7|-1|0.5|-250.75|45.125|1e300|9e999|9007199254740993|x'00ff'|''|' '|'007'|'1,5'|\
          'shut'|'cerrada'|'half open'|'CLOSED'|'yes'|'Valve'|'Well'|'PRV'|'n/a'|'=1+1'|'水💧'|\
          'a' CONCAT char(10) CONCAT '"b"'|'2024-05-06 14:30:00'|'2024-05-06'|'03/04/2024'|\
          'LINESTRING (10 50, 10.1 50.1)'|'LINESTRING (500000 1, 2 3)'|'POINT (1 2)'|'[1]'|\
          '{"a": {"b": [1, null]}, "": 2, "id": null}'|'{"status": "x", "lat": 1.50}'"""
              .split("\\|", -1));

  @TempDir Path directory;
  private Path exportDirectory;
  private Registry registry;
  private JdbcTemplate sql;
  private final List<SingleConnectionDataSource> connections = new ArrayList<>();

  @BeforeEach
  void createRegistry() {
    exportDirectory = directory.resolve("export");
    registry = Registry.openEmbedded(directory.resolve("original"));
    assertThat(registry.readContents()).isEqualTo(RegistryContents.EMPTY);
    sql = connectTo("original");
    sql.execute(
        "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('W', 'Well', 10, 50)");
  }

  @AfterEach
  void closeRegistry() {
    connections.forEach(SingleConnectionDataSource::destroy);
    registry.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void restoresArbitraryRowsExactly(boolean geoJson) {
    sql.execute("ALTER TABLE ASSET_DETAIL ADD work_order VARCHAR(20) DEFAULT 'none'");
    sql.execute("ALTER TABLE ASSET_FEEDS ADD \"año \"\"x\"\"\"");
    sql.execute("ALTER TABLE ASSET_HISTORY ADD hours REAL");
    try (Registry restored = Registry.openEmbedded(directory.resolve("restored"))) {
      assertThat(restored.readContents()).isEqualTo(RegistryContents.EMPTY);
      JdbcTemplate restoredSql = connectTo("restored");
      for (int seed = 0; seed < 60; seed++) {
        insertRandomRows(new Random(seed));
        if (geoJson) {
          NetworkExporter.exportGeoJson(registry.readRecords(), exportDirectory);
        } else {
          NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
        }
        PreparedImport.readAndLoad(
            List.of(exportDirectory),
            ImportOptions.createDefaults(),
            step -> {},
            network -> {},
            restored::replaceRecords);
        assertThat(dumpRows(restoredSql)).as("seed %d", seed).isEqualTo(dumpRows(sql));
      }
    }
  }

  @Test
  void validatesAnEditedExport() throws IOException {
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    Files.writeString(exportDirectory.resolve("history.csv"), "V9,2024-01-02,note,\n", APPEND);
    try (PreparedImport network = PreparedImport.readFiles(exportDirectory)) {
      assertThat(network.getRawRows()).isNull();
      assertThatThrownBy(network::requireValid).hasMessageContaining("V9");
    }
  }

  @Test
  void importsAFileAddedToAnExport() throws IOException {
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    Files.writeString(
        exportDirectory.resolve("more.csv"), "id,type,lng,lat\nH,Hydrant,10,50.001\n");
    try (PreparedImport network = PreparedImport.readFiles(exportDirectory)) {
      assertThat(network.getRawRows()).isNull();
      assertThat(network.getReport().network().assets()).isEqualTo(2);
    }
  }

  @Test
  void importsAnExportWithoutChecksums() throws IOException {
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    Files.delete(exportDirectory.resolve("registry.jsonl"));
    Files.writeString(
        exportDirectory.resolve("network.json"),
        "{\"direction\": \"given\", \"schematic\": true}\n");
    try (PreparedImport network = PreparedImport.readFiles(exportDirectory)) {
      assertThat(network.getReport().network().assets()).isEqualTo(1);
      assertThat(network.provenance().schematic()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"assets.csv", "pipes.csv", "registry.jsonl", "network.json"})
  void rejectsOverwritingAnEditedFile(String fileName) throws IOException {
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    Path file = exportDirectory.resolve(fileName);
    String edited = Files.readString(file).replace("given", "estimated") + "\n";
    Files.writeString(file, edited);
    assertThatThrownBy(() -> NetworkExporter.exportGeoJson(registry.readRecords(), exportDirectory))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(file.toString());
    assertThat(file).hasContent(edited);
  }

  @Test
  void removesTheOtherFormat() {
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    NetworkExporter.exportGeoJson(registry.readRecords(), exportDirectory);
    assertThat(exportDirectory.toFile().list())
        .containsExactlyInAnyOrder(
            "assets.geojson", "pipes.geojson", "history.csv", "registry.jsonl", "network.json");
  }

  private JdbcTemplate connectTo(String name) {
    String url = "jdbc:sqlite:" + directory.resolve(name).resolve("registry.db");
    connections.add(new SingleConnectionDataSource(url, true));
    JdbcTemplate jdbc = new JdbcTemplate(connections.getLast());
    jdbc.execute("PRAGMA synchronous = OFF");
    return jdbc;
  }

  private void insertRandomRows(Random random) {
    for (String table : TABLES) {
      sql.execute("DELETE FROM " + table);
      List<String> columns = listColumns(sql, table);
      for (int rowCount = random.nextInt(12); rowCount > 0; rowCount--) {
        // OR IGNORE drops a row with a duplicate id, or with NULL in a required column.
        sql.execute(
            columns.stream()
                .map(column -> pickLiteral(random, column))
                .collect(
                    Collectors.joining(",", "INSERT OR IGNORE INTO " + table + " VALUES (", ")")));
      }
    }
  }

  private static String pickLiteral(Random random, String column) {
    if (column.matches(".*_(id|asset)")) {
      return IDS.get(random.nextInt(IDS.size()));
    } else if (column.matches("lng|lat") && random.nextInt(5) > 0) {
      return Double.toString(random.nextDouble(-90, 90));
    }
    return random.nextInt(4) == 0
        ? "NULL"
        : VALUES.get(random.nextInt(VALUES.size())).replace("CONCAT", "||");
  }

  private static List<String> listColumns(JdbcTemplate jdbc, String table) {
    return jdbc.queryForList("SELECT name FROM pragma_table_info(?)", String.class, table);
  }

  /** Each row as SQL literals, which show both the storage class and the value. */
  private static List<String> dumpRows(JdbcTemplate jdbc) {
    return TABLES.stream()
        .flatMap(
            table -> {
              List<String> columns = listColumns(jdbc, table);
              String literals =
                  columns.stream()
                      .map(name -> "quote(\"" + name.replace("\"", "\"\"") + "\")")
                      .collect(Collectors.joining(" || ',' || "));
              List<String> rows =
                  jdbc.queryForList(
                      "SELECT " + literals + " FROM " + table + " ORDER BY 1", String.class);
              return Stream.concat(Stream.of(table + columns), rows.stream());
            })
        .toList();
  }
}
