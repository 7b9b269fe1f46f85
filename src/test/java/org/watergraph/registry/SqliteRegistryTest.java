package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.registry.RecordLists.createChain;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.util.FileSystemUtils;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.ReplicationPosition;

class SqliteRegistryTest extends RegistryContract {
  @TempDir Path dataDirectory;
  @TempDir Path otherDirectory;

  @Override
  RegistrySettings createSettings() {
    return RegistrySettings.forEmbedded(dataDirectory);
  }

  @Test
  void hidesAnUncommittedImport() {
    registry.replaceRecords(createEdgeCaseRecords());
    List<RecordLists> seen = new ArrayList<>();
    registry.replaceRecords(
        createChain("a", 40_000).followedBy(() -> seen.add(readStoredRecords())));
    assertThat(seen).containsExactly(createEdgeCaseRecords());
  }

  @Test
  void exportsAConsistentSnapshot() {
    registry.replaceRecords(createChain("a", 3));
    List<String> ids = new ArrayList<>();
    registry
        .readRecords()
        .writeTo(
            new RecordStream.Sink() {
              @Override
              public void acceptAsset(AssetRecord asset) {
                sql.update("DELETE FROM ASSET_FEEDS");
              }

              @Override
              public void acceptPipe(PipeRecord pipe) {
                ids.add(pipe.pipe().id());
              }

              @Override
              public void acceptHistory(HistoryEntry entry) {}
            });
    assertThat(ids).containsExactly("a00001", "a00002");
  }

  @Test
  void rollsBackOnAFullDisk() {
    registry.replaceRecords(createEdgeCaseRecords());
    RegistrySettings sizeLimited = createSettings();
    sizeLimited.pool().addDataSourceProperty("max_page_count", "30");
    try (Registry full = new Registry(sizeLimited)) {
      assertThatThrownBy(() -> full.replaceRecords(createChain("a", 40_000)))
          .isInstanceOf(ServiceUnavailableException.class)
          .hasMessageContaining("disk is full");
      assertThat(RecordLists.copyOf(full.readRecords())).isEqualTo(createEdgeCaseRecords());
      full.replaceRecords(createChain("b", 2));
    }
    assertThat(readStoredRecords()).isEqualTo(createChain("b", 2));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "An open file cannot be deleted")
  void detectsARecreatedDirectory() throws IOException {
    registry.replaceRecords(createEdgeCaseRecords());
    FileSystemUtils.deleteRecursively(dataDirectory);
    assertThatThrownBy(registry::readContents).isInstanceOf(ServiceUnavailableException.class);
    try (Registry recreated = Registry.openEmbedded(dataDirectory)) {
      recreated.replaceRecords(createChain("a", 2));
      assertThat(readStoredRecords()).isEqualTo(createChain("a", 2));
    }
    assertThat(sql.countRows("ASSET_DETAIL")).isEqualTo(2);
  }

  @Test
  void preservesCustomIndexesOnImport() {
    sql.execute("CREATE INDEX \"by \"\"name\"\"\" ON asset_detail (name)");
    String schema = "SELECT name FROM sqlite_master ORDER BY name";
    List<String> before = sql.queryForList(schema, String.class);
    registry.replaceRecords(createChain("a", 2));
    assertThat(sql.queryForList(schema, String.class)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          asset | lat = 400                        | true
          asset | lng = 'west'                     | true
          asset | asset_id = ''                    | true
          asset | replacement_cost = '1,200'       | false
          asset | health = 55                      | false
          asset | demand_lps = 9e999               | false
          asset | criticality = 2.5                | false
          asset | status = 'ajar'                  | false
          asset | install_date = 'May'             | false
          asset | specs = 'steel'                  | false
          pipe  | to_asset = ''                    | true
          pipe  | pipe_id = hex(zeroblob(40000))   | true
          pipe  | two_way = 'both'                 | false
          pipe  | length_m = -1                    | false
          pipe  | geometry = 'LINESTRING (1 2'     | false
          pipe  | geometry = 'LINESTRING EMPTY'    | false
          pipe  | geometry = 'LINESTRING (1 2, 500000 4000000)' | false
          pipe  | specs = '[1]'                    | false
          """)
  void reportsAnInvalidValueAndContinues(String kind, String edit, boolean excludesRow) {
    registry.replaceRecords(createChain("a", 3));
    ReplicationPosition start = registry.getChangeFeed().readHeadPosition();
    if (kind.equals("asset")) {
      sql.updateAsset("a00001", edit);
    } else {
      sql.updatePipe("a00001", edit);
    }
    List<InvalidValue> invalidValues = new ArrayList<>();
    List<Object> rows = new ArrayList<>();
    registry.getChangeFeed().openProjection(invalidValues::add).forEachAsset(rows::add);
    registry.getChangeFeed().openProjection(invalidValues::add).forEachPipe(rows::add);
    registry.getChangeFeed().validateDetailColumns(invalidValues::add);

    assertThat(rows).hasSize(excludesRow ? 4 : 5);
    assertThat(invalidValues).extracting(InvalidValue::excludesRow).containsExactly(excludesRow);
    assertThat(invalidValues.getFirst().toString())
        .startsWith(kind)
        .contains(edit.substring(0, edit.indexOf(' ')));
    ChangeBatch changes = readChangesSince(start);
    assertThat(
            changes.removedAssets().contains("a00001") || changes.removedPipes().contains("a00001"))
        .isEqualTo(excludesRow);
  }

  @Test
  void parsesValuesLeniently() {
    sql.addAsset("a", "tank", "1.5", "2");
    sql.updateAsset(
        "a",
        """
        health = '', status = '', criticality = '4', install_date = '2020-01-02 00:00:00',
        specs = '{"m3": 40, "lid": null}'""");
    List<InvalidValue> invalidValues = new ArrayList<>();
    var record = registry.findAssets(List.of("a"), invalidValues::add).get("a");
    assertThat(invalidValues).isEmpty();
    assertThat(record.asset()).isEqualTo(Asset.builder("a", "Tank", 1.5, 2).criticality(4).build());
    assertThat(record.getDate(AssetAttribute.INSTALL_DATE)).isEqualTo("2020-01-02");
    assertThat(record.specs()).isEqualTo(Map.of("m3", "40"));
  }

  @Test
  void ignoresATextCostAndFailsExportOnAnInvalidLocation() {
    registry.replaceRecords(createChain("a", 2));
    sql.updateAsset("a00001", "replacement_cost = 'a lot', lat = 400");
    assertThat(registry.sumReplacementCosts(List.of("a00000", "a00001")))
        .isEqualTo(new Registry.CostTotal(1, 1));
    assertThatThrownBy(this::readStoredRecords).hasMessageContaining("a00001");
  }

  @Test
  void createsTablesOnlyWhenOwned() {
    ExternalSqlClient externalSql = ExternalSqlClient.forDirectory(otherDirectory);
    externalSql.execute("CREATE TABLE BILLS (amount REAL)");
    MockEnvironment settings =
        new MockEnvironment()
            .withProperty(
                "spring.datasource.url", "jdbc:sqlite:" + otherDirectory.resolve("registry.db"));
    try (Registry unowned = new Registry(RegistrySettings.fromEnvironment(settings))) {
      assertThatThrownBy(unowned::readContents).hasMessageContaining("WATERGRAPH_REGISTRY_OWNED");
    }
    assertThat(externalSql.countRows("sqlite_master")).isEqualTo(1);

    settings.setProperty("watergraph.registry.owned", "true");
    try (Registry owned = new Registry(RegistrySettings.fromEnvironment(settings))) {
      owned.importDemoIfEmpty(createEdgeCaseRecords());
      assertThat(owned.readContents()).isEqualTo(RegistryContents.EMPTY);
    }
  }

  @Test
  void rejectsANewerSchemaAndANonDatabaseFile() throws IOException {
    sql.update("UPDATE REGISTRY_STATE SET schema_version = 99");
    Path file =
        Files.writeString(otherDirectory.resolve("registry.db"), "not a database ".repeat(99));
    try (Registry newer = Registry.openEmbedded(dataDirectory);
        Registry foreign = Registry.openEmbedded(otherDirectory)) {
      assertThatThrownBy(newer::readContents).hasMessageContaining("newer");
      assertThatThrownBy(foreign::readContents).hasMessageContaining("not a database");
    }
    assertThat(file).hasContent("not a database ".repeat(99));
  }

  /** Version 0.1.0 wrote the fixture. Never regenerate it: migrations must accept it. */
  @Test
  void opensARegistryOfTheFirstRelease() throws IOException {
    try (InputStream fixture =
        new GZIPInputStream(getClass().getResourceAsStream("registry-0.1.0.db.gz"))) {
      Files.copy(fixture, otherDirectory.resolve("registry.db"));
    }
    try (Registry old = Registry.openEmbedded(otherDirectory)) {
      assertThat(RecordLists.copyOf(old.readRecords())).isEqualTo(createEdgeCaseRecords());
      ReplicationPosition head = old.getChangeFeed().readHeadPosition();
      ExternalSqlClient.forDirectory(otherDirectory).addAsset("new", "Well", 1, 2);
      assertThat(old.getChangeFeed().readChangesSince(head).orElseThrow().assets()).hasSize(1);
    }
  }
}
