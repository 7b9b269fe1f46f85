package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class DsbulkIT {
  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("bulk");

  /** The instance rebuilds the directory from the rows, and seeds if other rows are missing. */
  @ParameterizedTest
  @CsvSource({"none, 1", "cell_directory, 1", "asset__feeds__asset, 2"})
  void adoptsOnlyACompleteLoad(String failedTable, int expectedReadCount, @TempDir Path directory)
      throws IOException {
    FakeRegistry registry = new FakeRegistry("bulk", 11, 60);
    MockEnvironment settings =
        new MockEnvironment()
            .withProperty("watergraph.store", "cassandra")
            .withProperty("watergraph.cluster.replication", "datacenter1:1")
            .withProperty("spring.cassandra.keyspace-name", "bulk");
    List<String> commands =
        DsbulkExporter.exportFiles(registry.createProjection(), settings, directory);

    // Cassandra's JSON insert substitutes for dsbulk, which is not a build dependency.
    Files.readAllLines(directory.resolve("schema.cql"))
        .forEach(LocalCassandra.getShared()::executeCql);
    for (String table : List.of("asset", "asset__feeds__asset", "cell_directory", "graph_state")) {
      LocalCassandra.getShared().executeCql("TRUNCATE bulk." + table);
    }
    for (String command : commands.subList(1, commands.size())) {
      String table = command.replaceAll(".* -t (\\S+) .*", "$1");
      List<String> rows = Files.readAllLines(directory.resolve(table + ".json"));
      for (String row : table.equals(failedTable) ? rows.subList(0, rows.size() / 2) : rows) {
        LocalCassandra.getShared().executeCql("INSERT INTO bulk." + table + " JSON ?", row);
      }
    }

    ClusterStore store = stores.openStore(5, false);
    getClusterReplica(store).seedGraph(registry.createProjection());
    assertThat(registry.getReadCount()).as("the export and any seed").isEqualTo(expectedReadCount);
    registry.assertReplicatedIn(store);
    getClusterReplica(store).applyChanges(registry.applyRandomChanges(20));
    registry.assertReplicatedIn(store);
  }
}
