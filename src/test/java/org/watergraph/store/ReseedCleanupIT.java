package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.replication.Replica;

class ReseedCleanupIT {
  private static final int TOMBSTONE_FAILURE_THRESHOLD = 100_000;
  private static final int DELETES_PER_BATCH = 2_000;

  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("tombstones");

  private final FakeRegistry registry = new FakeRegistry("tombstones", 3, 60);

  @Test
  void reseedsAfterAReadExceedsTheTombstoneLimit() {
    ClusterStore store = stores.createSeededStore(registry);
    Replica replica = getClusterReplica(store);
    LocalCassandra node = LocalCassandra.getShared();
    // The directory has no views, so it takes this many deletes quickly.
    List<String> parents = new ArrayList<>();
    node.executeCql("SELECT parent, geohash FROM tombstones.cell_directory")
        .forEach(row -> parents.add(row.getString(0)));
    String root = parents.stream().min((a, b) -> a.length() - b.length()).orElseThrow();
    for (int first = 0; first <= TOMBSTONE_FAILURE_THRESHOLD; first += DELETES_PER_BATCH) {
      node.executeCql(
          "DELETE FROM tombstones.cell_directory WHERE parent = ? AND geohash IN ?",
          root,
          IntStream.range(first, first + DELETES_PER_BATCH).mapToObj(i -> "!" + i).toList());
    }

    assertThatThrownBy(() -> replica.applyChanges(registry.applyRandomChanges(20)))
        .isInstanceOf(ServiceUnavailableException.class);
    assertThat(replica.getPosition()).as("the replica requests a seed").isNull();

    replica.seedGraph(registry.createProjection());
    replica.applyChanges(registry.applyRandomChanges(20));
    assertThat(replica.getPosition()).isNotNull();
    registry.assertReplicatedIn(store);
  }

  @Test
  void leavesNoSnapshotAfterAReseed() {
    LocalCassandra node = LocalCassandra.getShared();
    stores.createSeededStore(registry);
    // As the first release created it.
    node.executeCql("ALTER TABLE tombstones.asset WITH allow_auto_snapshot = true");

    stores.createSeededStore(registry);

    assertThat(node.executeCql("SELECT keyspace_name, table_name FROM system_views.snapshots"))
        .filteredOn(row -> row.getString(0).equals("tombstones"))
        .extracting(row -> row.getString(1))
        .isEmpty();
  }
}
