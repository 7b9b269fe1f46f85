package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.model.Asset;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.store.cassandra.CassandraStore;

class MirrorIT {
  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("mirror");

  private final FakeRegistry registry = new FakeRegistry(UUID.randomUUID().toString(), 3, 600);
  private final CassandraStore cassandra =
      LocalCassandra.getShared().openStore(LocalCassandra.createSettings("mirror", 5, true));

  @Test
  void routesSmallQueriesToClusterAndOthersToMirror() {
    ClusterStore store = createSeededStore(Long.MAX_VALUE);

    assertThat(isServedByMirror(store, view -> view.findAsset("A0"))).isFalse();
    assertThat(
            isServedByMirror(store, view -> RegionSearch.findAssetsInside(view, BoundingBox.WORLD)))
        .isTrue();
    assertThat(
            isServedByMirror(
                store, view -> IntStream.range(0, 20).forEach(i -> view.findAsset("A" + i))))
        .as("a round trip at a time")
        .isTrue();

    long rowsRead = cassandra.getRowsRead();
    assertThat(
            isServedByMirror(
                store, view -> view.countAssetsByCell(BoundingBox.WORLD, 20, (cell, count) -> {})))
        .isTrue();
    assertThat(cassandra.getRowsRead()).as("a viewport reads nothing").isEqualTo(rowsRead);

    GraphView retainedView = store.executeQuery(view -> view);
    assertThat(retainedView).isNotInstanceOf(GraphSnapshot.class);
    assertThat(FakeRegistry.describeGraph(retainedView))
        .as("an answer's view has no budget")
        .isEqualTo(registry.describeExpectedGraph());

    store.getReplicas().getLast().applyChanges(registry.applyRandomChanges(5));
    assertThat(isServedByMirror(store, view -> view.findAsset("A0")))
        .as("the cluster is behind")
        .isTrue();
  }

  @Test
  void disablesMirrorWhenNetworkExceedsMemoryLimit() {
    ClusterStore store = createSeededStore(10_000);
    ChangeBatch changes = registry.applyRandomChanges(5);
    store.getReplicas().forEach(replica -> replica.applyChanges(changes));

    assertThat(store.getReplicas().getLast().getPosition()).isEqualTo(changes.position());
    assertThat(isServedByMirror(store, FakeRegistry::describeGraph)).isFalse();
    assertThatThrownBy(new ScannedSnapshot(cassandra, 10_000)::getSnapshot)
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("-Xmx");
  }

  @Test
  void usesMirrorOrFailsWhileClusterIsDown() throws IOException {
    LocalCassandra node = LocalCassandra.getShared();
    ClusterStore mirrored = createSeededStore(Long.MAX_VALUE);
    ClusterStore unmirrored = stores.openStore(5, false);
    getClusterReplica(unmirrored).seedGraph(registry.createProjection());
    ClusterStore unseeded = stores.openStore(5, false);

    node.killNode(1);
    try {
      assertThat(mirrored.<Asset>executeQuery(view -> view.getAsset(view.findAsset("A0"))).id())
          .isEqualTo("A0");
      assertThat(mirrored.isReady()).isTrue();
      assertThat(mirrored.checkHealth().getStatus().getCode()).isEqualTo("DOWN");
      assertThatThrownBy(() -> unmirrored.executeQuery(FakeRegistry::describeGraph))
          .isInstanceOf(ServiceUnavailableException.class);
      assertThatThrownBy(() -> getClusterReplica(unseeded).seedGraph(registry.createProjection()))
          .isInstanceOf(ServiceUnavailableException.class);
    } finally {
      node.startNodes();
    }

    for (ClusterStore store : List.of(mirrored, unmirrored, unseeded)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> store.checkHealth().getStatus().getCode().equals("UP"));
    }
    // Reseed as replication would: the kill may have lost the node's last 100 ms of writes.
    for (ClusterStore store : List.of(unseeded, unmirrored, mirrored)) {
      if (getClusterReplica(store).getPosition() == null) {
        getClusterReplica(store).seedGraph(registry.createProjection());
      }
    }
    registry.assertReplicatedIn(unseeded);
    registry.assertReplicatedIn(unmirrored);
    assertThat(isServedByMirror(mirrored, view -> view.findAsset("A0"))).isFalse();
  }

  private ClusterStore createSeededStore(long mirrorBytes) {
    ClusterStore store = stores.openStore(cassandra, mirrorBytes, 300);
    store.getReplicas().forEach(replica -> replica.seedGraph(registry.createProjection()));
    return store;
  }

  private static boolean isServedByMirror(GraphStore store, Consumer<GraphView> query) {
    return store.executeQuery(
        view -> {
          query.accept(view);
          return view instanceof GraphSnapshot;
        });
  }
}
