package org.watergraph.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.DigestUtils;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistrySchema;
import org.watergraph.registry.schema.SqlDialect;

/**
 * Checks that the migration files agree with the code and with what {@link RegistrySchema} parses.
 */
class BundledMigrationsTest {
  private static final int LATEST_VERSION = Migrations.BUNDLED.getLatestVersion();

  @TempDir Path dataDirectory;

  @ParameterizedTest
  @EnumSource(SqlDialect.class)
  void listsEveryFile(SqlDialect dialect) {
    Path directory = Path.of("src/main/resources/db", dialect.name().toLowerCase(Locale.ROOT));
    List<Migrations.Script> scripts = Migrations.BUNDLED.scriptsByDialect().get(dialect);

    assertThat(scripts)
        .extracting(Migrations.Script::fileName)
        .containsExactlyInAnyOrder(directory.toFile().list());
    assertThat(scripts.getLast().getVersion()).isEqualTo(LATEST_VERSION);
  }

  @ParameterizedTest
  @EnumSource(SqlDialect.class)
  void createsTheColumnsThatTheCodeReads(SqlDialect dialect) {
    RegistrySchema schema = Migrations.BUNDLED.getSchema(dialect, LATEST_VERSION);
    for (RecordTable table : RecordTable.values()) {
      assertThat(schema.getColumnNames(table))
          .containsExactlyInAnyOrderElementsOf(table.getColumnList());
    }
  }

  @Test
  void givesEachDb2StagingTableTheSameColumns() {
    ExternalSqlClient sql = new ExternalSqlClient(DerbyDatabases.createRegistry(), null, null);
    String query =
        """
        SELECT columnname, CAST(columndatatype AS VARCHAR(99)) AS sql_type
        FROM SYS.SYSCOLUMNS JOIN SYS.SYSTABLES ON referenceid = tableid
        WHERE tablename = ? ORDER BY columnnumber""";
    for (RecordTable table : RecordTable.values()) {
      assertThat(sql.queryForList(query, table + "_NEXT"))
          .hasSize(table.getColumnCount())
          .isEqualTo(sql.queryForList(query, table.name()));
    }
  }

  @Test
  void recognizesTheDemoOfTheFirstRelease() {
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
    sql.update(Migrations.BUNDLED.scriptsByDialect().get(SqlDialect.SQLITE).getFirst().sql());
    sql.addAsset("A", "Well", 1, 2);
    sql.addPipe("P", "A", "A");
    String firstReleaseRows =
        "[[A, Well, 1.0, 2.0, null, null, null, null, null, null, null, null, null],"
            + " [P, A, A, 0, null, null, null, null, null, null]]";
    sql.update(
        "UPDATE REGISTRY_STATE SET demo_digest = ?",
        DigestUtils.md5DigestAsHex(firstReleaseRows.getBytes(UTF_8)));

    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      assertThat(registry.readContents()).isEqualTo(RegistryContents.DEMO);
    }
  }
}
