package org.watergraph.store;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.watergraph.graph.GraphStore;
import org.watergraph.replication.Replica;
import org.watergraph.store.cassandra.CassandraStore;

/** Opens stores on the shared node, each with its own session, and closes them after each test. */
final class ClusterStoreExtension implements AfterEachCallback {
  private final List<ClusterStore> openStores = new ArrayList<>();
  private final String keyspace;

  ClusterStoreExtension(String keyspace) {
    this.keyspace = keyspace;
  }

  /** Opens an unseeded store without a mirror. */
  ClusterStore openStore(int precision, boolean reseed) {
    return openStore(
        LocalCassandra.getShared()
            .openStore(LocalCassandra.createSettings(keyspace, precision, reseed)),
        0,
        0);
  }

  ClusterStore openStore(CassandraStore cluster, long mirrorBytes, int rowBudget) {
    openStores.add(new ClusterStore(cluster, mirrorBytes, rowBudget));
    return openStores.getLast();
  }

  /** Opens a store and reseeds the keyspace from {@code registry}. */
  ClusterStore createSeededStore(FakeRegistry registry) {
    ClusterStore store = openStore(5, true);
    getClusterReplica(store).seedGraph(registry.createProjection());
    return store;
  }

  static Replica getClusterReplica(GraphStore store) {
    return store.getReplicas().getFirst();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    openStores.forEach(ClusterStore::close);
    openStores.clear();
  }
}
