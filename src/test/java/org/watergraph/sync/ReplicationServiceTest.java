package org.watergraph.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

class ReplicationServiceTest {
  @TempDir Path dataDirectory;
  private Registry registry;
  private ExternalSqlClient sql;
  private final SpyReplica primary = new SpyReplica();

  /** A memory store that counts its seeds, and can be made to fail. */
  private static final class SpyReplica implements Replica {
    final MemoryStore store = new MemoryStore(5);
    final AtomicInteger seedCount = new AtomicInteger();
    volatile RuntimeException failure;

    @Override
    public ReplicationPosition getPosition() {
      if (failure != null) {
        throw failure;
      }
      return store.getPosition();
    }

    @Override
    public void seedGraph(GraphProjection projection) {
      seedCount.incrementAndGet();
      store.seedGraph(projection);
    }

    @Override
    public void applyChanges(ChangeBatch changes) {
      store.applyChanges(changes);
    }
  }

  @BeforeEach
  void openRegistry() {
    registry = Registry.openEmbedded(dataDirectory);
    registry.replaceRecords(createChain("a", 20));
    sql = ExternalSqlClient.forDirectory(dataDirectory);
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  private ReplicationService startReplication(Replica... replicas) {
    return new ReplicationService(
        registry.getChangeFeed(), List.of(replicas), Duration.ofDays(1), () -> {});
  }

  private static ConditionFactory awaitCondition() {
    return Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20));
  }

  private void awaitCurrent(SpyReplica replica) {
    awaitCondition()
        .until(
            () -> registry.getChangeFeed().readHeadPosition().equals(replica.store.getPosition()));
  }

  private static Set<Object> collectRows(GraphProjection projection) {
    Set<Object> rows = new HashSet<>();
    projection.forEachAsset(rows::add);
    projection.forEachPipe(rows::add);
    return rows;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void matchesAFreshSeedAfterRandomChanges(long seed) {
    Random random = new Random(seed);
    ReplicaUpdater eager = new ReplicaUpdater(registry.getChangeFeed(), primary);
    SpyReplica other = new SpyReplica();
    ReplicaUpdater lazy = new ReplicaUpdater(registry.getChangeFeed(), other);
    lazy.updateReplica();
    for (int i = 0; i < 200; i++) {
      sql.update(generateChange(random));
      if (random.nextInt(5) == 0) {
        eager.updateReplica();
        assertThat(collectRows(primary.store.getSnapshot().toProjection()))
            .as("seed %d, change %d", seed, i)
            .isEqualTo(collectRows(registry.getChangeFeed().openProjection(value -> {})));
      }
    }
    lazy.updateReplica();
    MemoryStore reseeded = new MemoryStore(5);
    reseeded.seedGraph(registry.openProjection());
    assertThat(collectRows(other.store.getSnapshot().toProjection()))
        .as("seed %d", seed)
        .isEqualTo(collectRows(reseeded.getSnapshot().toProjection()));
    assertThat(primary.seedCount).hasValue(1);
    assertThat(other.seedCount).hasValue(1);
  }

  private static String generateChange(Random random) {
    String[] templates = {
      "REPLACE INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES (%1$s, ' tank', %4$d, 3)",
      "REPLACE INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES (%1$s, %2$s, %3$s)",
      "DELETE FROM ASSET_DETAIL WHERE asset_id = %1$s",
      "DELETE FROM ASSET_FEEDS WHERE from_asset = %1$s",
      "UPDATE OR REPLACE ASSET_DETAIL SET asset_id = %2$s WHERE asset_id = %1$s",
      "UPDATE OR REPLACE ASSET_FEEDS SET pipe_id = %2$s WHERE pipe_id = %1$s",
      "UPDATE ASSET_DETAIL SET lat = %4$d WHERE asset_id IN (%1$s, %2$s)",
      "UPDATE ASSET_DETAIL SET health = %4$d / 100.0, criticality = %4$d %% 6 WHERE asset_id > %1$s",
      "UPDATE ASSET_DETAIL SET status = IIF(status = 'Closed', NULL, 'Closed') WHERE asset_id = %1$s",
      "UPDATE ASSET_FEEDS SET to_asset = %2$s, two_way = %4$d %% 2 WHERE pipe_id = %1$s",
      "UPDATE ASSET_FEEDS SET geometry = 'LINESTRING (0 0, 1 %4$d)' WHERE pipe_id = %1$s",
      "UPDATE ASSET_FEEDS SET status = 'closed', length_m = %4$d WHERE pipe_id = %1$s",
    };
    String[] ids = random.ints(3, 0, 30).mapToObj("'a%05d'"::formatted).toArray(String[]::new);
    return templates[random.nextInt(templates.length)].formatted(
        ids[0], ids[1], ids[2], random.nextInt(100));
  }

  @Test
  void reseedsOnlyAfterAnImport() {
    primary.store.seedGraph(registry.openProjection());
    sql.addAsset("while stopped", "Well", 1, 2);
    List<ReplicationPosition> events = new CopyOnWriteArrayList<>();
    try (ReplicationService sync = startReplication(primary);
        Registry anotherProcess = Registry.openEmbedded(dataDirectory)) {
      sync.addListener(events::add);
      awaitCondition().until(() -> events.size() == 1);
      assertThat(primary.seedCount).hasValue(0);

      anotherProcess.replaceRecords(createChain("b", 5));
      awaitCondition().until(() -> events.size() == 2);
      assertThat(events.getLast()).isEqualTo(registry.getChangeFeed().readHeadPosition());
      assertThat(primary.seedCount).hasValue(1);
      assertThat(primary.store.getSnapshot().getSummary().assets()).isEqualTo(5);
    }
  }

  @Test
  void updatesOtherReplicasWhileOneIsUnavailable() {
    SpyReplica mirror = new SpyReplica();
    List<ReplicationPosition> events = new CopyOnWriteArrayList<>();
    try (ReplicationService sync = startReplication(primary, mirror)) {
      sync.addListener(events::add);
      awaitCurrent(primary);
      primary.failure = new ServiceUnavailableException("The cluster is unavailable");
      awaitCondition().until(() -> sync.getLag().toMillis() > 150);
      sql.addAsset("new", "Well", 1, 2);
      awaitCondition().until(() -> events.contains(registry.getChangeFeed().readHeadPosition()));
      assertThat(mirror.store.getPosition()).isEqualTo(registry.getChangeFeed().readHeadPosition());
      assertThat(sync.getPermanentFailure()).isEmpty();

      primary.failure = null;
      awaitCurrent(primary);
      awaitCondition().until(() -> sync.getLag().isZero());
      assertThat(primary.seedCount).hasValue(1);
    }
  }

  @Test
  void recoversFromAnUnavailableRegistry() {
    try (ReplicationService sync = startReplication(primary)) {
      awaitCurrent(primary);
      sql.execute("ALTER TABLE REGISTRY_STATE RENAME TO RENAMED_STATE");
      awaitCondition().until(() -> !sync.isRegistryAvailable());
      sql.addAsset("new", "Well", 1, 2);
      assertThat(primary.store.isReady()).isTrue();

      sql.execute("ALTER TABLE RENAMED_STATE RENAME TO REGISTRY_STATE");
      awaitCondition().until(sync::isRegistryAvailable);
      awaitCurrent(primary);
      assertThat(primary.store.getSnapshot().getSummary().assets()).isEqualTo(21);
    }
  }

  @Test
  void survivesOutOfMemoryWhileLoggingAFailure() {
    AtomicInteger runCount = new AtomicInteger();
    Runnable action =
        () -> {
          if (runCount.incrementAndGet() == 1) {
            throw new ServiceUnavailableException("unavailable") {
              @Override
              public String getMessage() {
                throw new OutOfMemoryError();
              }
            };
          }
        };
    PeriodicTask task = new PeriodicTask("test", Duration.ofMillis(1), action);
    task.start();
    awaitCondition().until(() -> runCount.get() > 1);
    task.stop();
  }

  @Test
  void reportsAPermanentFailure() {
    primary.failure = InvalidRequestException.forBadInput("This graph is another registry's");
    try (ReplicationService sync = startReplication(primary)) {
      awaitCondition()
          .untilAsserted(
              () -> assertThat(sync.getPermanentFailure()).contains(primary.failure.getMessage()));
    }
  }
}
