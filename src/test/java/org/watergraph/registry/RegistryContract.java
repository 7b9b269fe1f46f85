package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.geo.Line;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.TestDirectory;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.search.NameSearch;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/** The registry's contract on every database. */
abstract class RegistryContract {
  /** Small enough that a chain of 600 is a large import. */
  static final int ROWS_PER_TRANSACTION = 200;

  private static final LocalDate EVENT_DATE = LocalDate.of(2020, 2, 29);

  Registry registry;
  ExternalSqlClient sql;

  abstract RegistrySettings createSettings();

  @BeforeEach
  void openEmptyRegistry() {
    RegistrySettings settings = createSettings();
    registry =
        new Registry(
            new RegistryDatabase(settings, Migrations.BUNDLED, true), ROWS_PER_TRANSACTION);
    registry.replaceRecords(createChain("", 0));
    var pool = settings.pool();
    sql = new ExternalSqlClient(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  static RecordLists createEdgeCaseRecords() {
    RecordLists records =
        RecordLists.createEmpty(new Provenance(FlowDirectionSource.HYDRAULIC, true));
    records.acceptAsset(createMinimalAsset("0001"));
    records.acceptAsset(createMinimalAsset("1"));
    records.acceptAsset(
        AssetRecord.builder(
                Asset.builder("Año'); --", "Tank", -66.1234567890123, 18.1)
                    .criticality(5)
                    .cost(1e6)
                    .health(0.25)
                    .demandLps(-2.5)
                    .closed(true)
                    .build())
            .name("=<b>\"Río\" 水")
            .set(AssetAttribute.MANUFACTURER, "Acme")
            .set(AssetAttribute.INSTALL_DATE, EVENT_DATE)
            .specs(Map.of("note", "a \"b\"\nc"))
            .build());
    records.acceptPipe(
        PipeRecord.builder(
                Pipe.builder("1", "1", "0001")
                    .twoWay(true)
                    .closed(true)
                    .lengthM(12.5)
                    .diameterMm(300.0)
                    .geometry(new Line(1, 2, 0.1 + 0.2, 4))
                    .build())
            .name("Main")
            .specs(Map.of("lining", "none"))
            .build());
    records.acceptHistory(new HistoryEntry("1", EVENT_DATE, "inspection", null));
    return records;
  }

  private static AssetRecord createMinimalAsset(String id) {
    return new AssetRecord(new Asset(id, "Junction", 1, 2));
  }

  RecordLists readStoredRecords() {
    return RecordLists.copyOf(registry.readRecords());
  }

  ChangeBatch readChangesSince(ReplicationPosition position) {
    return registry.getChangeFeed().readChangesSince(position).orElseThrow();
  }

  @Test
  void roundTripsRecords() {
    registry.replaceRecords(createChain("old", 3));
    registry.replaceRecords(createEdgeCaseRecords());
    assertThat(readStoredRecords()).isEqualTo(createEdgeCaseRecords());
    assertThat(registry.findAssetNames(List.of("1", "Año'); --", "none")))
        .isEqualTo(Map.of("Año'); --", "=<b>\"Río\" 水"));
    assertThat(registry.findPipeNames(List.of("1"))).isEqualTo(Map.of("1", "Main"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rollsBackAFailedImport(boolean merge) {
    registry.replaceRecords(createEdgeCaseRecords());
    ReplicationPosition before = registry.getChangeFeed().readHeadPosition();
    RecordStream failing =
        createChain("new", 600)
            .followedBy(
                () -> {
                  throw InvalidRequestException.forBadInput("line 9");
                });
    assertThatThrownBy(
            merge ? () -> registry.mergeRecords(failing) : () -> registry.replaceRecords(failing))
        .hasMessage("line 9");
    assertThat(readStoredRecords()).isEqualTo(createEdgeCaseRecords());
    assertThat(registry.getChangeFeed().readHeadPosition()).isEqualTo(before);

    sql.addAsset("later", "Well", 1, 2);
    assertThat(readChangesSince(before).assets()).hasSize(1);
    registry.replaceRecords(createChain("next", 2));
    assertThat(readStoredRecords()).isEqualTo(createChain("next", 2));
  }

  @Test
  void rejectsADuplicateId() {
    registry.replaceRecords(createEdgeCaseRecords());
    RecordLists duplicated = createChain("a", 3);
    duplicated.acceptAsset(createMinimalAsset("a00001"));
    assertThatThrownBy(() -> registry.replaceRecords(duplicated))
        .isInstanceOf(InvalidRequestException.class);
    assertThat(readStoredRecords()).isEqualTo(createEdgeCaseRecords());
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 600})
  void mergesMatchingRowsAndKeepsTheRest(int size) {
    RecordLists old = createChain("a", 450);
    old.acceptHistory(new HistoryEntry("a00001", EVENT_DATE, "inspection", null));
    old.acceptHistory(new HistoryEntry("a00001", EVENT_DATE, "repair", "clamp"));
    registry.replaceRecords(old);
    RecordLists incoming = createChain("b", size);
    incoming.acceptAsset(createMinimalAsset("a00001"));
    incoming.acceptHistory(new HistoryEntry("a00001", EVENT_DATE, "inspection", null));
    incoming.acceptHistory(new HistoryEntry("a00001", EVENT_DATE, "repair", "sleeve"));
    ReplicationPosition before = registry.getChangeFeed().readHeadPosition();
    registry.mergeRecords(incoming);

    RecordLists merged = readStoredRecords();
    assertThat(merged.assets())
        .hasSize(450 + size)
        .contains(createMinimalAsset("a00001"), old.assets().getLast());
    assertThat(merged.pipes()).hasSize(449 + size - 1);
    assertThat(merged.history())
        .extracting(HistoryEntry::note)
        .containsExactly(null, "clamp", "sleeve");
    // A replica either reseeds or receives every change.
    assertThat(
            registry
                .getChangeFeed()
                .readChangesSince(before)
                .map(changes -> changes.assets().size()))
        .satisfies(changedCount -> assertThat(changedCount.orElse(size + 1)).isEqualTo(size + 1))
        .matches(changedCount -> changedCount.isPresent() || size > ROWS_PER_TRANSACTION);
  }

  /** SQL writes between the merge's read and its write, in a small merge and in a large one. */
  @ParameterizedTest
  @ValueSource(ints = {3, 600})
  void mergeWritesOnlyTheValuesOfItsFiles(int rowCount, @TempDir Path temp) {
    registry.replaceRecords(createChain("a", 600));
    sql.updateAsset("a00001", "status = 'ajar', criticality = 7");
    StringBuilder csv = new StringBuilder("id,health,zone\n");
    IntStream.range(0, rowCount).forEach(i -> csv.append("a%05d,0.5,north\n".formatted(i)));
    try (PreparedImport read =
        readMerge(TestDirectory.createIn(temp).writeFile("health.csv", csv.toString()))) {
      sql.updateAsset("a00000", "status = 'closed', specs = '{\"turns\":12}'");
      sql.update("DELETE FROM ASSET_DETAIL WHERE asset_id = 'a00002'");
      registry.mergeRecords(read);
    }
    String select = "SELECT %s FROM ASSET_DETAIL WHERE asset_id <= 'a00002' ORDER BY asset_id";
    assertThat(sql.queryForList(select.formatted("status"), String.class))
        .containsExactly("closed", "ajar");
    assertThat(sql.queryForList(select.formatted("criticality"), Integer.class))
        .containsExactly(null, 7);
    assertThat(sql.queryForList(select.formatted("health"), Double.class)).containsOnly(0.5);
    assertThat(sql.queryForList(select.formatted("specs"), String.class))
        .containsExactly("{\"turns\":12,\"zone\":\"north\"}", "{\"zone\":\"north\"}");
  }

  @Test
  void mergeRefusesToSplitAPipeThatChangedMeanwhile(@TempDir Path temp) {
    registry.replaceRecords(createChain("a", 2));
    TestDirectory valve =
        TestDirectory.createIn(temp).writeFile("valves.csv", "id,lng,lat\nV,0.00005,18\n");
    try (PreparedImport read = readMerge(valve)) {
      sql.updatePipe("a00001", "status = 'closed'");
      assertThatThrownBy(() -> registry.mergeRecords(read)).hasMessageContaining("changed a00001");
    }
    assertThat(readStoredRecords().assets()).hasSize(2);
    try (PreparedImport read = readMerge(valve)) {
      registry.mergeRecords(read);
    }
    assertThat(readStoredRecords().pipes()).hasSize(2).allMatch(record -> record.pipe().closed());
  }

  private PreparedImport readMerge(TestDirectory files) {
    return PreparedImport.readFiles(
        List.of(files.path()), ImportOptions.createDefaults(), registry.readRecords(), step -> {});
  }

  @Test
  void mergesProvenanceAndRejectsASchematicNetwork() {
    registry.replaceRecords(createChain("a", 2));
    registry.mergeRecords(
        RecordLists.createEmpty(new Provenance(FlowDirectionSource.ESTIMATED, false)));
    registry.mergeRecords(createChain("b", 2));
    assertThat(readStoredRecords().provenance())
        .isEqualTo(new Provenance(FlowDirectionSource.ESTIMATED, false));
    assertThatThrownBy(() -> registry.mergeRecords(createEdgeCaseRecords()))
        .hasMessageContaining("--crs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE ASSET_DETAIL SET manufacturer = 'Ours' WHERE asset_id = '1'",
        "DELETE FROM ASSET_FEEDS",
        "INSERT INTO ASSET_HISTORY (asset_id) VALUES ('1')"
      })
  void treatsAnEditedDemoAsUserData(String edit) {
    assertThat(registry.readContents()).isEqualTo(RegistryContents.EMPTY);
    registry.importDemoIfEmpty(createEdgeCaseRecords());
    assertThat(registry.readContents()).isEqualTo(RegistryContents.DEMO);
    sql.update(edit);
    assertThat(registry.readContents()).isEqualTo(RegistryContents.DATA);
    assertThatThrownBy(() -> registry.importIfEmpty(createChain("a", 2)))
        .hasMessageContaining("--replace");
  }

  @Test
  void replacesTheDemoPermanently() {
    registry.importDemoIfEmpty(createEdgeCaseRecords());
    registry.importIfEmpty(createChain("a", 2));
    registry.importDemoIfEmpty(createEdgeCaseRecords());
    assertThat(readStoredRecords()).isEqualTo(createChain("a", 2));
  }

  @Test
  void importsRecordsButNoDemoWhenNotOwned() {
    try (Registry unowned =
        new Registry(new RegistrySettings(createSettings().pool(), false, false))) {
      unowned.importDemoIfEmpty(createEdgeCaseRecords());
      assertThat(unowned.readContents()).isEqualTo(RegistryContents.EMPTY);
      unowned.replaceRecords(createChain("a", 3));
      unowned.replaceRecords(createEdgeCaseRecords());
    }
    assertThat(readStoredRecords()).isEqualTo(createEdgeCaseRecords());
  }

  @Test
  void sumsAnyNumberOfCosts() {
    registry.replaceRecords(createChain("a", 1200));
    sql.updateAsset("a00007", "replacement_cost = NULL");
    List<String> ids =
        createChain("a", 1201).assets().stream().map(each -> each.asset().id()).toList();
    assertThat(registry.sumReplacementCosts(ids)).isEqualTo(new Registry.CostTotal(1199, 2));
    assertThat(registry.sumReplacementCosts(List.of())).isEqualTo(new Registry.CostTotal(0, 0));
  }

  @Test
  void logsChangesToGraphAttributes() {
    registry.replaceRecords(createChain("a", 4));
    ReplicationPosition start = registry.getChangeFeed().readHeadPosition();
    sql.addPipe("early", "a00000", "new");
    sql.addAsset("new", "  wELL ", 293.75, 2);
    sql.updateAsset("a00001", "status = ' CLOSED '");
    sql.updateAsset("a00002", "asset_id = 'renamed'");
    sql.update("DELETE FROM ASSET_FEEDS WHERE pipe_id = 'a00003'");

    ChangeBatch changes = readChangesSince(start);
    assertThat(changes.assets())
        .hasSize(3)
        .contains(new Asset("new", "Well", -66.25, 2))
        .filteredOn(Asset::closed)
        .extracting(Asset::id)
        .containsExactly("a00001");
    assertThat(changes.removedAssets()).containsExactly("a00002");
    assertThat(changes.pipes()).containsExactly(new Pipe("early", "a00000", "new", false));
    assertThat(changes.removedPipes()).containsExactly("a00003");
    assertThat(readChangesSince(start)).isEqualTo(changes);
  }

  @Test
  void logsNoChangeForDetailColumns() {
    registry.replaceRecords(createChain("a", 2));
    ReplicationPosition start = registry.getChangeFeed().readHeadPosition();
    sql.updateAsset(
        "a00000", "name = 'N', manufacturer = 'M', install_date = '2020-01-01', specs = '{}'");
    sql.updatePipe("a00001", "name = 'N'");
    // A program that writes every column also sets what it has not changed.
    sql.updateAsset("a00000", "name = 'O', lng = lng, health = health, status = status");
    sql.updatePipe("a00001", "name = 'O', to_asset = to_asset, length_m = length_m");
    sql.update("INSERT INTO ASSET_HISTORY (asset_id, kind) VALUES ('a00000', 'work order')");
    assertThat(registry.getChangeFeed().readHeadPosition()).isEqualTo(start);
    assertThat(registry.findHistory("a00000", value -> {})).hasSize(1);
  }

  @Test
  void selectsHistoryByKindInAnyCase() {
    sql.update("INSERT INTO ASSET_HISTORY (asset_id, kind) VALUES ('a', ' Burst'), ('b', 'note')");
    List<String> ids = new ArrayList<>();
    registry.forEachHistoryEntry(List.of("leak", "burst"), entry -> ids.add(entry.assetId()));
    assertThat(ids).containsExactly("a");
  }

  @Test
  void requiresANewSeedAfterAnImport() {
    GraphProjection before = registry.openProjection();
    registry.replaceRecords(createChain("a", 2));
    assertThat(registry.getChangeFeed().readChangesSince(before.position())).isEmpty();
    assertThat(registry.getChangeFeed().readHeadPosition().version())
        .isGreaterThan(before.position().version());
    assertThatThrownBy(() -> before.forEachAsset(asset -> {}))
        .isInstanceOf(ServiceUnavailableException.class);
  }

  @Test
  void prunesOnlyExpiredBatches() {
    List<ReplicationPosition> positions = new ArrayList<>();
    for (String id : List.of("a", "b", "c")) {
      positions.add(registry.getChangeFeed().readHeadPosition());
      sql.addAsset(id, "Well", 1, 2);
    }
    ReplicationPosition head = registry.getChangeFeed().readHeadPosition();
    registry.getChangeFeed().pruneChangeLogs(Duration.ofDays(1));
    assertThat(readChangesSince(positions.get(0)).assets()).hasSize(3);

    sql.update("UPDATE GRAPH_CHANGE SET logged_at = '2001-01-01 00:00:00'");
    registry.getChangeFeed().pruneChangeLogs(Duration.ofDays(1));
    assertThat(registry.getChangeFeed().readChangesSince(positions.get(1))).isEmpty();
    assertThat(readChangesSince(positions.get(2)).assets()).hasSize(1);
    assertThat(registry.getChangeFeed().readHeadPosition()).isEqualTo(head);
  }

  @Test
  void requiresASeedForAGraphAheadOfTheRegistry() {
    ReplicationPosition head = registry.getChangeFeed().readHeadPosition();
    ReplicationPosition ahead =
        new ReplicationPosition(head.registry(), head.generation(), head.version() + 1);
    assertThat(registry.getChangeFeed().readChangesSince(ahead)).isEmpty();
  }

  @Test
  void searchesExternalChangesImmediately() {
    registry.replaceRecords(createChain("a", 3));
    assertThat(registry.getNameSearch().findMatches("rio", 9).best()).isEmpty();
    sql.updateAsset("a00001", "name = 'Río Grande'");
    sql.addPipe("RIO", "a00000", "a00001");
    assertThat(registry.getNameSearch().findMatches("rio", 9).best())
        .containsExactly(new NameSearch.Hit("RIO", true), new NameSearch.Hit("a00001", false));
  }
}
