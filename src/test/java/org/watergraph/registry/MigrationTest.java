package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.model.Asset;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.Migrations.Script;
import org.watergraph.registry.schema.RegistryMigrator;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.replication.ReplicationPosition;

/**
 * Upgrades a registry with a test-only migration. The previous version is the bundled schema
 * without {@code health} and the history table, so the migration adds a column and a table that the
 * code really reads. Derby stands in for Db2.
 */
@ParameterizedClass
@EnumSource(SqlDialect.class)
class MigrationTest {
  private static final int OLD_VERSION = Migrations.BUNDLED.getLatestVersion();
  private static final int NEW_VERSION = OLD_VERSION + 1;
  private static final Pattern HISTORY_DDL =
      Pattern.compile("CREATE (TABLE|INDEX) ASSET_HISTORY[^;]*;\n");
  private static final Migrations MIGRATIONS = createMigrations("");

  @Parameter SqlDialect dialect;
  @TempDir Path dataDirectory;
  private String url;
  private ExternalSqlClient sql;

  @BeforeEach
  void createOldRegistry() {
    url =
        dialect == SqlDialect.SQLITE
            ? "jdbc:sqlite:" + dataDirectory.resolve("registry.db")
            : DerbyDatabases.createUrl();
    sql = new ExternalSqlClient(url, null, null);
    executeScript(
        new Migrations(Map.of(dialect, createOldScripts(dialect))).getUpgradeSql(dialect, 0));
    sql.addAsset("old", "Well", 1, 2);
  }

  @Test
  void upgradesThenReplacesReplicatesAndExportsTheNewColumn() {
    try (Registry registry = openRegistry(MIGRATIONS, true, true)) {
      assertThat(readAssets(registry)).containsExactly(new Asset("old", "Well", 1, 2));
      assertThat(readStoredVersion()).isEqualTo(NEW_VERSION);

      // Twice, so that both of Db2's table sets become current.
      for (int round = 0; round < 2; round++) {
        registry.replaceRecords(RegistryContract.createEdgeCaseRecords());
        assertThat(RecordLists.copyOf(registry.readRecords()))
            .isEqualTo(RegistryContract.createEdgeCaseRecords());

        ChangeFeed feed = registry.getChangeFeed();
        feed.checkSchema();
        ReplicationPosition before = feed.readHeadPosition();
        sql.updateAsset("1", "health = 0.5");
        assertThat(feed.readChangesSince(before).orElseThrow().assets())
            .extracting(Asset::health)
            .containsExactly(0.5);
      }
    }
  }

  @Test
  void readsAnOldVersionWithoutMigratingIt() {
    try (Registry registry = openRegistry(MIGRATIONS, true, false)) {
      registry.getChangeFeed().checkSchema();
      registry.getChangeFeed().validateDetailColumns(value -> {});
      assertThat(readAssets(registry)).containsExactly(new Asset("old", "Well", 1, 2));
      assertThat(RecordLists.copyOf(registry.readRecords()).assets())
          .containsExactlyElementsOf(registry.findAssets(List.of("old")).values());
      assertThat(registry.readContents()).isEqualTo(RegistryContents.DATA);
    }
    assertThat(readStoredVersion()).isEqualTo(OLD_VERSION);
  }

  @Test
  void restoresAnExportOfTheOldVersion() {
    Path exportDirectory = dataDirectory.resolve("export");
    sql.updateAsset("old", "status = 'ajar'");
    try (Registry registry = openRegistry(MIGRATIONS, true, false)) {
      NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);
    }
    sql.update("DELETE FROM ASSET_DETAIL");
    try (Registry registry = openRegistry(MIGRATIONS, true, true);
        PreparedImport export = PreparedImport.readFiles(exportDirectory)) {
      registry.replaceRecords(export);
    }
    assertThat(
            sql.queryForList("SELECT status FROM ASSET_DETAIL WHERE health IS NULL", String.class))
        .containsExactly("ajar");
  }

  @Test
  void namesBothVersionsUntilAnAdministratorRunsTheUpgrade() {
    try (Registry registry = openRegistry(MIGRATIONS, false, true)) {
      assertThatThrownBy(registry::readContents)
          .hasMessageContainingAll(
              "schema_version is " + OLD_VERSION,
              "requires " + NEW_VERSION,
              "--from-version " + OLD_VERSION);
      executeScript(MIGRATIONS.getUpgradeSql(dialect, OLD_VERSION));
      registry.getChangeFeed().checkSchema();
    }
  }

  @Test
  void rollsBackAFailedMigration() {
    try (Registry registry = openRegistry(createMigrations("DROP TABLE MISSING;"), true, true)) {
      assertThatThrownBy(registry::readContents).hasMessageContaining("MISSING");
    }
    assertThat(readStoredVersion()).isEqualTo(OLD_VERSION);
    try (Registry registry = openRegistry(MIGRATIONS, true, true)) {
      assertThat(readAssets(registry)).hasSize(1);
    }
  }

  @Test
  void stopsAnInstanceWhoseRegistryANewerReleaseMigrated() {
    try (Registry registry = openRegistry(MIGRATIONS, true, true)) {
      registry.getChangeFeed().checkSchema();
      sql.update("UPDATE REGISTRY_STATE SET schema_version = 99");
      assertThatThrownBy(registry.getChangeFeed()::checkSchema).hasMessageContaining("now 99");
      assertThatThrownBy(() -> registry.replaceRecords(createChain("a", 2)))
          .hasMessageContaining("now 99");
    }
  }

  @Test
  void treatsAnEditOfTheNewColumnAsUserData() {
    sql.update("DELETE FROM ASSET_DETAIL");
    try (Registry registry = openRegistry(MIGRATIONS, true, true)) {
      registry.importDemoIfEmpty(createChain("a", 2));
      assertThat(registry.readContents()).isEqualTo(RegistryContents.DEMO);
      sql.updateAsset("a00000", "health = 0.5");
      assertThat(registry.readContents()).isEqualTo(RegistryContents.DATA);
    }
  }

  @Test
  void restoresAnOlderBackupAndRejectsANewerOne() {
    Path backupFile = dataDirectory.resolve("old.db");
    ExternalSqlClient backup = new ExternalSqlClient("jdbc:sqlite:" + backupFile, null, null);
    backup.update(
        createOldScripts(SqlDialect.SQLITE).stream().map(Script::sql).reduce("", String::concat));
    backup.update("UPDATE REGISTRY_STATE SET schema_version = ?", OLD_VERSION);
    backup.addAsset("restored", "Tank", 3, 4);
    try (Registry registry = openRegistry(MIGRATIONS, true, true)) {
      registry.replaceRecords(RegistryContract.createEdgeCaseRecords());
      Path newBackupFile = registry.getReplacer().restoreBackup(backupFile).orElseThrow();
      assertThat(readAssets(registry)).containsExactly(new Asset("restored", "Tank", 3, 4));
      assertThat(RegistryMigrator.readVersion(backup.getDataSource())).isEqualTo(OLD_VERSION);

      registry.getReplacer().restoreBackup(newBackupFile);
      assertThat(RecordLists.copyOf(registry.readRecords()))
          .isEqualTo(RegistryContract.createEdgeCaseRecords());

      backup.update("UPDATE REGISTRY_STATE SET schema_version = 99");
      assertThatThrownBy(() -> registry.getReplacer().restoreBackup(backupFile))
          .hasMessageContainingAll("99", "up to " + NEW_VERSION);
    }
  }

  private Registry openRegistry(Migrations migrations, boolean owned, boolean mayMigrate) {
    RegistrySettings settings =
        new RegistrySettings(RegistrySettings.createPoolConfig(url), owned, true, dataDirectory);
    return new Registry(new RegistryDatabase(settings, migrations, mayMigrate), 2);
  }

  private int readStoredVersion() {
    return RegistryMigrator.readVersion(sql.getDataSource());
  }

  private static List<Asset> readAssets(Registry registry) {
    List<Asset> assets = new ArrayList<>();
    registry.openProjection().forEachAsset(assets::add);
    return assets;
  }

  private void executeScript(String script) {
    if (dialect == SqlDialect.SQLITE) {
      sql.update(script);
    } else {
      DerbyDatabases.executeScript(url, script);
    }
  }

  /** Returns the bundled scripts without the health column and the history tables. */
  private static List<Script> createOldScripts(SqlDialect dialect) {
    return Migrations.BUNDLED.scriptsByDialect().get(dialect).stream()
        .map(
            script ->
                new Script(
                    script.fileName(),
                    script
                        .sql()
                        .replaceAll(HISTORY_DDL.pattern(), "")
                        .replaceAll("(?m)^  (health |OR COALESCE\\(o\\.health).*\n", "")
                        .replaceAll("\\b(OLD\\.|NEW\\.)?health, ", "")))
        .toList();
  }

  private static Migrations createMigrations(String finalStatement) {
    Map<SqlDialect, List<Script>> scripts = new HashMap<>();
    for (SqlDialect dialect : SqlDialect.values()) {
      List<String> statements = new ArrayList<>();
      statements.add("DROP TRIGGER ASSET_CHANGED;");
      statements.add("ALTER TABLE ASSET_DETAIL ADD COLUMN health DOUBLE;");
      if (dialect == SqlDialect.DB2) {
        statements.add("ALTER TABLE ASSET_DETAIL_NEXT ADD COLUMN health DOUBLE;");
      }
      HISTORY_DDL
          .matcher(Migrations.BUNDLED.getUpgradeSql(dialect, 0))
          .results()
          .forEach(match -> statements.add(match.group()));
      Migrations.BUNDLED.getSchema(dialect, OLD_VERSION).getTriggers().stream()
          .filter(trigger -> trigger.name().equals("ASSET_CHANGED"))
          .forEach(trigger -> statements.add(trigger.sql() + ";"));
      statements.add(finalStatement);
      Script added = new Script("V" + NEW_VERSION + "__health.sql", String.join("\n", statements));
      scripts.put(
          dialect, Stream.concat(createOldScripts(dialect).stream(), Stream.of(added)).toList());
    }
    return new Migrations(scripts);
  }
}
