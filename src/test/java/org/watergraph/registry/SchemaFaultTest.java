package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.model.UnknownValue;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;
import org.watergraph.sync.ReplicationService;

/** Sync on a registry whose schema is broken and then repaired. Derby stands in for Db2. */
@ParameterizedClass
@ValueSource(strings = {"sqlite", "derby"})
class SchemaFaultTest {
  private static final String ASSET_ID = "a00001";

  private final boolean sqlite;
  private final MemoryStore store = new MemoryStore(5);
  private Registry registry;
  private ExternalSqlClient sql;

  SchemaFaultTest(String database) {
    sqlite = database.equals("sqlite");
  }

  @BeforeEach
  void createRegistry(@TempDir Path data) {
    if (sqlite) {
      registry = Registry.openEmbedded(data);
      sql = ExternalSqlClient.forDirectory(data);
    } else {
      String url = DerbyDatabases.createRegistry();
      sql = new ExternalSqlClient(url, null, null);
      registry =
          new Registry(new RegistrySettings(RegistrySettings.createPoolConfig(url), false, false));
    }
    registry.replaceRecords(createChain("a", 3));
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  @Test
  void reportsAMissingTriggerAndMissesNoChangeOnceItIsRestored() {
    try (ReplicationService sync = startSync()) {
      waitUntil(store::isReady);
      sql.execute("DROP TRIGGER ASSET_CHANGED");
      sql.updateAsset(ASSET_ID, "status = 'closed'");
      waitForError(sync, "ASSET_CHANGED on ASSET_DETAIL");

      restoreTrigger();
      waitUntil(() -> sync.getPermanentFailure().isEmpty() && isAssetClosed());
    }
  }

  @Test
  void reseedsAGraphThatMissedAChangeWhileNoInstanceRan() {
    store.seedGraph(registry.openProjection());
    sql.execute("DROP TRIGGER ASSET_CHANGED");
    sql.updateAsset(ASSET_ID, "status = 'closed'");
    restoreTrigger();
    try (ReplicationService sync = startSync()) {
      waitUntil(() -> isAssetClosed() && sync.getLag().isZero());
    }
  }

  @Test
  void reportsARenamedColumnAndRecovers() {
    try (ReplicationService sync = startSync()) {
      waitUntil(store::isReady);
      renameColumn("event_date", "logged_on");
      sql.updateAsset(ASSET_ID, "status = 'closed'");
      waitForError(sync, "event_date");
      waitUntil(() -> !sync.isRegistryAvailable());

      renameColumn("logged_on", "event_date");
      waitUntil(() -> sync.getPermanentFailure().isEmpty() && isAssetClosed());
    }
  }

  @Test
  void seedsNothingWhileATriggerIsMissing() {
    sql.execute("DROP TRIGGER PIPE_ADDED");
    try (ReplicationService sync = startSync()) {
      waitForError(sync, "PIPE_ADDED");
      assertThat(store.isReady()).isFalse();
    }
  }

  @Test
  void reseedsAGraphThatTheFirstReleaseStored() {
    ReplicationPosition head = registry.getChangeFeed().readHeadPosition();
    long storedGeneration = sql.queryForObject("SELECT generation FROM REGISTRY_STATE", Long.class);
    ReplicationPosition released =
        new ReplicationPosition(head.registry(), storedGeneration, head.version());
    assertThat(registry.getChangeFeed().readChangesSince(released)).isEmpty();
    assertThat(registry.getChangeFeed().readChangesSince(head)).isPresent();
  }

  @Test
  void followsUnknownValuesForAGraphThatIsAlreadySeeded() {
    sql.updateAsset(ASSET_ID, "status = 'ajar'");
    store.seedGraph(registry.openProjection());
    try (ReplicationService sync = startSync()) {
      waitForValues(sync, new UnknownValue(ASSET_ID, "asset", "status", "ajar"));
      sql.updatePipe(ASSET_ID, "two_way = 2");
      sql.updateAsset(ASSET_ID, "status = 'cerrada'");
      waitForValues(sync, new UnknownValue(ASSET_ID, "pipe", "two_way", "2"));
      waitUntil(this::isAssetClosed);
    }
  }

  @Test
  void listsAnAssetWithNoPositionUnderItsNeighbours() {
    sql.updateAsset(ASSET_ID, "lat = 400");
    registry.getChangeFeed().indexUnknownValues(registry.getChangeFeed().readHeadPosition());
    assertThat(registry.getChangeFeed().getUnknownValues().byNeighbourId())
        .containsOnlyKeys("a00000", "a00002");
  }

  private ReplicationService startSync() {
    return new ReplicationService(
        registry.getChangeFeed(), List.of(store), Duration.ofDays(1), () -> {});
  }

  private boolean isAssetClosed() {
    return store.executeQuery(view -> view.isClosed(view.findAsset(ASSET_ID)));
  }

  private void restoreTrigger() {
    if (sqlite) {
      sql.restoreSqliteTriggers();
    } else {
      Migrations.BUNDLED
          .getSchema(SqlDialect.DB2, Migrations.BUNDLED.getLatestVersion())
          .getTriggers()
          .stream()
          .filter(trigger -> trigger.name().equals("ASSET_CHANGED"))
          .forEach(trigger -> sql.execute(trigger.sql()));
    }
  }

  private void renameColumn(String from, String to) {
    String statement =
        sqlite
            ? "ALTER TABLE ASSET_HISTORY RENAME COLUMN %s TO %s"
            : "RENAME COLUMN ASSET_HISTORY.%s TO %s";
    sql.execute(statement.formatted(from, to));
  }

  private static void waitForError(ReplicationService sync, String expectedText) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(sync.getPermanentFailure().orElse(""))
                    .containsIgnoringCase(expectedText));
  }

  private static void waitForValues(ReplicationService sync, UnknownValue... expected) {
    waitUntil(() -> sync.getUnknownValues().streamValues().toList().equals(List.of(expected)));
  }

  private static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }
}
