package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.registry.RecordLists.createChain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.IndexedRecords;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.ReplaceSummary;
import org.watergraph.model.ReplaceSummary.IdSample;
import org.watergraph.model.ReplaceSummary.Losses;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryMigrator;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;

/** Replace, backup and restore with each loader. Derby stands in for Db2. */
@ParameterizedClass
@CsvSource({"SQLITE, true", "SQLITE, false", "DB2, true", "DB2, false"})
class ReplacerTest {
  private static final int ROWS_PER_TRANSACTION = 2;
  private static final IdSample NO_IDS = new IdSample(0, List.of());

  @Parameter(0)
  SqlDialect dialect;

  @Parameter(1)
  boolean isOwned;

  @TempDir Path dataDirectory;
  private Registry registry;
  private ExternalSqlClient sql;

  @BeforeEach
  void createRegistry() {
    String url =
        dialect == SqlDialect.SQLITE
            ? "jdbc:sqlite:" + dataDirectory.resolve("registry.db")
            : DerbyDatabases.createRegistry();
    sql = new ExternalSqlClient(url, null, null);
    if (dialect == SqlDialect.SQLITE) {
      new RegistryMigrator(RegistrySettings.forEmbedded(dataDirectory), Migrations.BUNDLED)
          .migrateSchema();
    }
    registry =
        new Registry(
            new RegistryDatabase(
                new RegistrySettings(
                    RegistrySettings.createPoolConfig(url), isOwned, true, dataDirectory),
                Migrations.BUNDLED,
                true),
            ROWS_PER_TRANSACTION);
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  @Test
  void reportsTheLossesAndKeepsTheHistoryOfSurvivingAssets() {
    registry.replaceRecords(
        addEvents(createChain("a", 3), "a00000", "a00001", "a00001", "a00001", "a00002"));
    sql.updateAsset("a00001", "status = 'closed'");
    IndexedRecords incoming = new ListIndex(createChain("a", 2));
    IdSample lastId = new IdSample(1, List.of("a00002"));
    ReplaceSummary expected =
        new ReplaceSummary(
            new Losses(3, lastId, 1, new IdSample(1, List.of("a00001")), NO_IDS),
            new Losses(2, lastId, 0, NO_IDS, NO_IDS),
            1,
            4,
            false);

    assertThat(registry.getReplacer().previewReplace(incoming).summary()).isEqualTo(expected);
    registry
        .getReplacer()
        .replaceRecords(incoming, preview -> assertThat(preview.summary()).isEqualTo(expected));

    assertThat(RecordLists.copyOf(registry.readRecords()))
        .isEqualTo(addEvents(createChain("a", 2), "a00000", "a00001", "a00001", "a00001"));
  }

  @Test
  void replacesStoredHistoryWithImportedHistory() {
    registry.replaceRecords(addEvents(createChain("a", 3), "a00000", "a00000", "a00000", "a00001"));
    RecordLists incoming = addEvents(createChain("a", 3), "a00000", "a00000", "a00002");

    ReplaceSummary summary =
        registry.getReplacer().previewReplace(new ListIndex(incoming)).summary();
    registry.getReplacer().replaceRecords(new ListIndex(incoming), preview -> {});

    assertThat(List.of(summary.historyDiscarded(), summary.historyKept())).containsExactly(2, 2);
    assertThat(RecordLists.copyOf(registry.readRecords())).isEqualTo(incoming);
  }

  @Test
  void keepsNoHistoryOrBackupOfTheDemo() {
    registry.importDemoIfEmpty(addEvents(createChain("a", 2), "a00000"));
    assertThat(
            registry
                .getReplacer()
                .replaceRecords(new ListIndex(createChain("a", 2)), preview -> {}))
        .isEmpty();
    assertThat(sql.countRows("ASSET_HISTORY")).isZero();
  }

  @Test
  void restoresInvalidValuesAndCustomColumns() {
    sql.execute("ALTER TABLE ASSET_DETAIL ADD COLUMN district VARCHAR(20)");
    if (dialect == SqlDialect.DB2) {
      sql.execute("ALTER TABLE ASSET_DETAIL_NEXT ADD COLUMN district VARCHAR(20)");
    }
    registry.replaceRecords(RegistryContract.createEdgeCaseRecords());
    sql.updateAsset("1", "district = 'north', lat = 999, health = 7, status = 'ajar'");
    sql.addPipe("dangling", "1", "missing");
    List<String> expectedRows = readRows();
    Provenance expectedProvenance = registry.openProjection().provenance();

    Path backup =
        registry
            .getReplacer()
            .replaceRecords(new ListIndex(createChain("b", 300)), preview -> {})
            .orElseThrow();
    List<String> replacedRows = readRows();
    var position = registry.getChangeFeed().readHeadPosition();
    Path secondBackup = registry.getReplacer().restoreBackup(backup).orElseThrow();

    assertThat(readRows()).isEqualTo(expectedRows);
    assertThat(registry.openProjection().provenance()).isEqualTo(expectedProvenance);
    assertThat(registry.getChangeFeed().readChangesSince(position)).as("replicas reseed").isEmpty();
    registry.getReplacer().restoreBackup(secondBackup);
    assertThat(readRows()).isEqualTo(replacedRows);
  }

  @Test
  void changesNothingWhenTheBackupIsUnwritableOrInvalid() throws IOException {
    registry.replaceRecords(createChain("a", 2));
    Path file = Files.writeString(dataDirectory.resolve("backups"), "not a directory");

    assertThatThrownBy(
            () ->
                registry
                    .getReplacer()
                    .replaceRecords(new ListIndex(createChain("b", 1)), preview -> {}))
        .hasMessageContaining("backup could not be written");
    assertThatThrownBy(() -> registry.getReplacer().restoreBackup(file))
        .hasMessageContaining("is not a backup");
    assertThat(RecordLists.copyOf(registry.readRecords())).isEqualTo(createChain("a", 2));
  }

  private List<String> readRows() {
    return Stream.of(RecordTable.values())
        .flatMap(table -> sql.queryForList(table.buildSelect("*")).stream())
        .map(Object::toString)
        .sorted()
        .toList();
  }

  private static RecordLists addEvents(RecordLists records, String... assetIds) {
    for (String assetId : assetIds) {
      records.acceptHistory(new HistoryEntry(assetId, LocalDate.of(2026, 5, 1), "operated", null));
    }
    return records;
  }

  private record ListIndex(RecordLists records) implements IndexedRecords {
    @Override
    public AssetRecord findAsset(String id) {
      return records.assets().stream()
          .filter(record -> record.asset().id().equals(id))
          .findAny()
          .orElse(null);
    }

    @Override
    public PipeRecord findPipe(String id) {
      return records.pipes().stream()
          .filter(record -> record.pipe().id().equals(id))
          .findAny()
          .orElse(null);
    }

    @Override
    public boolean hasHydraulicRows() {
      return !records.hydraulicRows().isEmpty();
    }

    @Override
    public boolean hasHistory() {
      return !records.history().isEmpty();
    }

    @Override
    public void forEachHistoryEntry(Consumer<HistoryEntry> action) {
      records.history().forEach(action);
    }

    @Override
    public Provenance provenance() {
      return records.provenance();
    }

    @Override
    public void writeTo(Sink sink) {
      records.writeTo(sink);
    }
  }
}
