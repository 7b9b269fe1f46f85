package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.model.Pipe;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.ReplicationPosition;

class ClusterChangesIT {
  private static final long SEED = 7;

  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("changes");

  private final FakeRegistry registry = new FakeRegistry(UUID.randomUUID().toString(), SEED, 60);

  @Test
  void matchesFreshSeedAfterConcurrentChanges() {
    ClusterStore one = stores.createSeededStore(registry);
    ClusterStore other = stores.openStore(5, false);
    getClusterReplica(other).seedGraph(registry.createProjection());

    ChangeBatch earlier = registry.applyRandomChanges(0);
    for (int round = 0; round < 25; round++) {
      ChangeBatch first = registry.applyRandomChanges(6);
      ChangeBatch merged = registry.mergeBatches(first, registry.applyRandomChanges(6));
      CompletableFuture<Void> concurrentWrite =
          CompletableFuture.runAsync(() -> getClusterReplica(other).applyChanges(merged));
      getClusterReplica(one).applyChanges(first);
      concurrentWrite.join();
      getClusterReplica(one).applyChanges(earlier);
      earlier = merged;
      assertThat(one.executeQuery(FakeRegistry::describeGraph))
          .as("seed %d, round %d", SEED, round)
          .isEqualTo(registry.describeExpectedGraph());
    }
    registry.assertReplicatedIn(other);
  }

  @Test
  void repairsPartiallyAppliedBatchWithNextBatch() {
    ClusterStore store = stores.createSeededStore(registry);
    ChangeBatch batch = registry.applyRandomChanges(80);
    // Cassandra rejects the request with this oversized key and accepts all others.
    List<Pipe> invalidPipes = new ArrayList<>(batch.pipes());
    invalidPipes.add(new Pipe("x".repeat(70_000), "a", "b", false));

    assertThatThrownBy(
            () ->
                getClusterReplica(store)
                    .applyChanges(
                        new ChangeBatch(
                            batch.position(),
                            batch.assets(),
                            batch.removedAssets(),
                            invalidPipes,
                            batch.removedPipes())))
        .isInstanceOf(ServiceUnavailableException.class);
    assertThat(getClusterReplica(store).getPosition().version())
        .isLessThan(batch.position().version());
    assertThatThrownBy(() -> store.executeQuery(FakeRegistry::describeGraph))
        .as("half a batch is in no answer")
        .isInstanceOf(ServiceUnavailableException.class);

    getClusterReplica(store)
        .applyChanges(registry.mergeBatches(batch, registry.applyRandomChanges(40)));
    registry.assertReplicatedIn(store);
  }

  @Test
  void readsSingleVersionDuringContinuousChanges() {
    ClusterStore store = stores.createSeededStore(registry);
    ClusterStore writer = stores.openStore(5, false);
    getClusterReplica(writer).seedGraph(registry.createProjection());
    Map<Long, List<String>> versions =
        new ConcurrentHashMap<>(Map.of(1L, registry.describeExpectedGraph()));
    AtomicBoolean streaming = new AtomicBoolean(true);
    CompletableFuture<Void> stream =
        CompletableFuture.runAsync(
            () -> {
              while (streaming.get()) {
                ChangeBatch changes = registry.applyRandomChanges(4);
                versions.put(changes.position().version(), registry.describeExpectedGraph());
                getClusterReplica(writer).applyChanges(changes);
              }
            });
    try {
      for (int round = 0; round < 8; round++) {
        Map.Entry<Long, List<String>> result =
            await()
                .atMost(Duration.ofMinutes(1))
                .ignoreException(ServiceUnavailableException.class)
                .until(
                    () ->
                        store.executeQuery(
                            view ->
                                Map.entry(
                                    view.getSummary().version(), FakeRegistry.describeGraph(view))),
                    Objects::nonNull);
        assertThat(result.getValue()).isEqualTo(versions.get(result.getKey()));
      }
    } finally {
      streaming.set(false);
      stream.join();
    }
  }

  @Test
  void reportsEarlierPositionAfterStateRollback() {
    ClusterStore store = stores.createSeededStore(registry);
    ReplicationPosition earlierPosition = getClusterReplica(store).getPosition();
    String state =
        LocalCassandra.getShared()
            .executeCql("SELECT state FROM changes.graph_state")
            .one()
            .getString(0);
    getClusterReplica(store).applyChanges(registry.applyRandomChanges(0));

    LocalCassandra.getShared()
        .executeCql(
            "UPDATE changes.graph_state SET state = ? WHERE name = 'graph' IF EXISTS", state);
    assertThat(getClusterReplica(store).getPosition()).isEqualTo(earlierPosition);
  }

  @Test
  void cachesSnapshotUntilVersionChanges() {
    ClusterStore store = stores.createSeededStore(registry);
    GraphSnapshot first = store.getSnapshot();
    assertThat(store.getSnapshot()).isSameAs(first);

    getClusterReplica(store).applyChanges(registry.applyRandomChanges(10));
    assertThat(store.getSnapshot().getTopologyVersion()).isNotEqualTo(first.getTopologyVersion());
    assertThat(FakeRegistry.describeGraph(store.getSnapshot()))
        .isEqualTo(registry.describeExpectedGraph());
  }

  @Test
  void doesNotReportConcurrentChangeAsDrift() {
    ClusterStore store = stores.createSeededStore(registry);
    ClusterAudit audit = store.openAudit();
    getClusterReplica(store).applyChanges(registry.applyRandomChanges(40));

    List<String> findings = new ArrayList<>();
    assertThat(audit.checkConsistency(findings::add)).isTrue();
    assertThat(findings).singleElement().asString().contains("not compared");
  }

  @Test
  void reportsCellDirectoryDrift() {
    ClusterStore store = stores.createSeededStore(registry);
    LocalCassandra.getShared()
        .executeCql("DELETE FROM changes.asset WHERE id = ?", FakeRegistry.formatAssetId(0));

    List<String> findings = new ArrayList<>();
    assertThat(store.openAudit().checkConsistency(findings::add)).isFalse();
    assertThat(findings)
        .anyMatch(line -> line.startsWith("cell_directory is wrong"))
        .anyMatch(line -> line.startsWith("graph_state has"));
  }
}
