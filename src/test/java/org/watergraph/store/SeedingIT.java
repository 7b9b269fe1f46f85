package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.sync.ReplicationService;

class SeedingIT {
  @RegisterExtension
  final ClusterStoreExtension clusterStores = new ClusterStoreExtension("seeding");

  private final FakeRegistry fakeRegistry = new FakeRegistry(UUID.randomUUID().toString(), 1, 60);

  @Test
  void seedsOnceWhenInstancesStartConcurrently() throws Exception {
    List<ClusterStore> stores = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      stores.add(
          clusterStores.openStore(
              LocalCassandra.getShared()
                  .openStore(LocalCassandra.createSettings("together", 5, false)),
              0,
              0));
    }
    try (ExecutorService executor = Executors.newCachedThreadPool()) {
      for (Future<?> seed :
          stores.stream()
              .map(
                  store ->
                      executor.submit(
                          () ->
                              getClusterReplica(store).seedGraph(fakeRegistry.createProjection())))
              .toList()) {
        seed.get();
      }
    }
    assertThat(fakeRegistry.getReadCount()).isEqualTo(1);
    stores.forEach(fakeRegistry::assertReplicatedIn);
  }

  @Test
  void reseedsOnRestartOnlyForNewPrecisionOrReseedSetting() {
    GraphSummary first =
        clusterStores.createSeededStore(fakeRegistry).executeQuery(GraphView::getSummary);

    ClusterStore restarted = clusterStores.openStore(5, false);
    assertThat(restarted.isReady()).isFalse();
    getClusterReplica(restarted).seedGraph(fakeRegistry.createProjection());
    assertThat(fakeRegistry.getReadCount()).isEqualTo(1);
    assertThat(restarted.executeQuery(GraphView::getSummary)).isEqualTo(first);

    ClusterStore finer = clusterStores.openStore(7, false);
    getClusterReplica(finer).seedGraph(fakeRegistry.createProjection());
    assertThat(fakeRegistry.getReadCount()).isEqualTo(2);
    assertThat(
            LocalCassandra.getShared()
                .executeCql("SELECT geohash FROM seeding.asset_by_geohash")
                .map(row -> row.getString(0).length()))
        .containsOnly(7);
    fakeRegistry.assertReplicatedIn(finer);

    // The instance configured with precision 5 adopts precision 7 and does not reseed.
    assertThat(getClusterReplica(restarted).getPosition())
        .isEqualTo(fakeRegistry.createProjection().position());
    fakeRegistry.assertReplicatedIn(restarted);

    getClusterReplica(clusterStores.openStore(7, true)).seedGraph(fakeRegistry.createProjection());
    assertThat(fakeRegistry.getReadCount()).isEqualTo(3);
  }

  @Test
  void reseedsKeyspaceOfFirstRelease(@TempDir Path dataDirectory) {
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      registry.replaceRecords(TestNetwork.parse("R -> V").toRecords());
      ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
      sql.updateAsset("V", "status = 'cerrada'");
      // That release stored the registry's own generation, and read the status as open.
      ReplicationPosition head = registry.getChangeFeed().readHeadPosition();
      long generation = sql.queryForObject("SELECT generation FROM REGISTRY_STATE", Long.class);
      TestNetwork rows = TestNetwork.parse("R -> V");
      GraphProjection released =
          new GraphProjection() {
            @Override
            public ReplicationPosition position() {
              return new ReplicationPosition(head.registry(), generation, head.version());
            }

            @Override
            public Provenance provenance() {
              return rows.provenance();
            }

            @Override
            public void forEachAsset(Consumer<Asset> sink) {
              rows.forEachAsset(sink);
            }

            @Override
            public void forEachPipe(Consumer<Pipe> sink) {
              rows.forEachPipe(sink);
            }
          };
      getClusterReplica(clusterStores.openStore(5, true)).seedGraph(released);

      ClusterStore upgraded = clusterStores.openStore(5, false);
      try (ReplicationService sync =
          new ReplicationService(
              registry.getChangeFeed(), upgraded.getReplicas(), Duration.ofDays(1), () -> {})) {
        await()
            .atMost(Duration.ofMinutes(1))
            .until(() -> upgraded.isReady() && sync.getLag().isZero());
        assertThat(upgraded.<Boolean>executeQuery(view -> view.isClosed(view.findAsset("V"))))
            .isTrue();
      }
    }
  }

  @Test
  void rejectsQueriesDuringSeed() {
    ClusterStore seeder = clusterStores.createSeededStore(fakeRegistry);
    ClusterStore other = clusterStores.openStore(5, false);
    getClusterReplica(other).seedGraph(fakeRegistry.createProjection());
    GraphView retainedView = other.executeQuery(view -> view);

    fakeRegistry.startNewGeneration();
    getClusterReplica(seeder)
        .seedGraph(
            fakeRegistry.createProjection(
                () -> {
                  assertThatThrownBy(() -> other.executeQuery(FakeRegistry::describeGraph))
                      .isInstanceOf(ServiceUnavailableException.class);
                  assertThatThrownBy(() -> FakeRegistry.describeGraph(retainedView))
                      .isInstanceOf(ServiceUnavailableException.class);
                  assertThat(other.isReady()).isFalse();
                }));

    getClusterReplica(other).seedGraph(fakeRegistry.createProjection());
    assertThat(fakeRegistry.getReadCount()).isEqualTo(2);
    fakeRegistry.assertReplicatedIn(other);
  }

  @Test
  void retriesQueryAfterConcurrentReseed() {
    ClusterStore store = clusterStores.createSeededStore(fakeRegistry);
    List<String> result =
        store.executeQuery(
            view -> {
              List<String> description = FakeRegistry.describeGraph(view);
              if (fakeRegistry.getReadCount() == 1) {
                fakeRegistry.startNewGeneration();
                getClusterReplica(store).seedGraph(fakeRegistry.createProjection());
              }
              return description;
            });
    assertThat(result).isEqualTo(fakeRegistry.describeExpectedGraph());
  }

  @Test
  void neitherServesNorReplacesGraphOfOtherRegistry() {
    ClusterStore owner = clusterStores.createSeededStore(fakeRegistry);
    FakeRegistry otherRegistry = new FakeRegistry("elsewhere", 2, 20);
    ClusterStore otherStore = clusterStores.openStore(5, false);

    assertThatThrownBy(
            () -> getClusterReplica(otherStore).seedGraph(otherRegistry.createProjection()))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("RESEED=1");
    assertThat(otherStore.isReady()).isFalse();
    fakeRegistry.assertReplicatedIn(owner);

    otherRegistry.assertReplicatedIn(clusterStores.createSeededStore(otherRegistry));
    assertThatThrownBy(() -> owner.executeQuery(FakeRegistry::describeGraph))
        .isInstanceOf(ServiceUnavailableException.class);
    assertThatThrownBy(() -> getClusterReplica(owner).seedGraph(fakeRegistry.createProjection()))
        .isInstanceOf(InvalidRequestException.class);
  }

  @Test
  void preservesForeignTableOnReseed() {
    LocalCassandra node = LocalCassandra.getShared();
    node.executeCql(
        "CREATE KEYSPACE theirs WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node.executeCql("CREATE TABLE theirs.asset (id text PRIMARY KEY)");
    node.executeCql("INSERT INTO theirs.asset (id) VALUES ('precious')");

    try (ClusterStore store = node.openClusterStore("theirs", 5)) {
      assertThatThrownBy(() -> getClusterReplica(store).seedGraph(fakeRegistry.createProjection()))
          .isInstanceOf(InvalidRequestException.class)
          .hasMessageContaining("theirs.asset was not created by WaterGraph");
    }
    assertThat(node.executeCql("SELECT id FROM theirs.asset").map(row -> row.getString(0)))
        .containsExactly("precious");
  }

  @Test
  void reseedsDroppedKeyspace() {
    ClusterStore store = clusterStores.createSeededStore(fakeRegistry);
    LocalCassandra.getShared().executeCql("DROP KEYSPACE seeding");

    assertThatThrownBy(() -> store.executeQuery(FakeRegistry::describeGraph))
        .isInstanceOf(ServiceUnavailableException.class);
    assertThat(getClusterReplica(store).getPosition()).isNull();
    getClusterReplica(store).seedGraph(fakeRegistry.createProjection());
    fakeRegistry.assertReplicatedIn(store);
  }
}
