package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.watergraph.store.cassandra.ClusterSettings;

/** Two nodes with replication factor 1, so that half of the view rows are remote and delayed. */
class ViewLagIT {

  @Test
  @Timeout(120)
  void publishesVersionOnlyAfterViewsAreComplete() {
    FakeRegistry registry = new FakeRegistry("lag", 3, 20);
    ClusterSettings settings =
        new ClusterSettings("lag", false, 5, true, "datacenter1:1", 16, Duration.ofSeconds(10));
    try (LocalCassandra nodes = new LocalCassandra(2, QueryHandlers.compileHandler("SlowViews"));
        ClusterStore store = new ClusterStore(nodes.openStore(settings), 0, 0)) {
      getClusterReplica(store).seedGraph(registry.createProjection());
      for (int round = 0; round < 3; round++) {
        for (int batch = 0; batch < 2; batch++) {
          getClusterReplica(store).applyChanges(registry.applyRandomChanges(8));
        }
        assertThat(store.executeQuery(FakeRegistry::describeGraph))
            .as("round %d", round)
            .isEqualTo(registry.describeExpectedGraph());
      }
      registry.assertReplicatedIn(store);
    }
  }
}
