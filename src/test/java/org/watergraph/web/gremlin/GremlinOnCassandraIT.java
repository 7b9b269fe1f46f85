package org.watergraph.web.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.watergraph.gremlin.RandomTraversals;
import org.watergraph.store.ClusterStore;
import org.watergraph.store.LocalCassandra;
import org.watergraph.store.cassandra.CassandraStore;

/** The mirror is disabled, so that every query reads the cluster. */
class GremlinOnCassandraIT extends DriversContract {
  @Override
  Map<String, String> getSettings() {
    Map<String, String> settings =
        new HashMap<>(LocalCassandra.getShared().getServerEnvironment("gremlin_demo"));
    settings.put("WATERGRAPH_MIRROR", "false");
    return settings;
  }

  @Test
  void agreesWithTinkerGraphWithAndWithoutMirror() {
    RandomTraversals traversals = new RandomTraversals(7);
    CassandraStore cluster =
        LocalCassandra.getShared()
            .openStore(LocalCassandra.createSettings("gremlin_random", 5, true));
    // The row budget allows a few round trips, so longer traversals fall back to the mirror.
    try (ClusterStore mirrored = new ClusterStore(cluster, 1 << 24, 150)) {
      mirrored.getReplicas().forEach(replica -> replica.seedGraph(traversals.getNetwork()));
      assertThat(traversals.compareWithTinkerGraph(mirrored, 60)).isGreaterThan(20);
      assertThat(traversals.compareWithTinkerGraph(new ClusterStore(cluster, 0, 0), 60))
          .isGreaterThan(20);
    }
  }
}
