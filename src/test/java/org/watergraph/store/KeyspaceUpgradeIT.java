package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.store.cassandra.ClusterSettings;
import org.watergraph.store.cassandra.DsbulkFileWriter;

/** Upgrades a version 1 keyspace to a test-only version that adds the column {@code health}. */
class KeyspaceUpgradeIT {
  private static final int NEW_VERSION = ClusterSettings.LATEST_SCHEMA_VERSION + 1;

  private final LocalCassandra node = LocalCassandra.getShared();

  @Test
  void altersAndReseedsAnOlderKeyspaceAndRejectsANewerOne(@TempDir Path directory)
      throws IOException {
    FakeRegistry registry = new FakeRegistry("upgrade", 1, 60);
    createFirstVersion(registry, directory);

    try (ClusterStore upgraded = openStore(NEW_VERSION, false)) {
      assertThatThrownBy(upgraded::openAudit)
          .hasMessageContainingAll("version 1", "version " + NEW_VERSION);
      upgraded.getReplicas().getFirst().seedGraph(registry.createProjection());
      registry.assertReplicatedIn(upgraded);
    }
    assertThat(node.executeCql("SELECT health FROM upgrade.asset_by_geohash").all())
        .anyMatch(row -> !row.isNull(0));
    assertThat(node.executeCql("SELECT properties FROM upgrade.asset_by_geohash").all())
        .anyMatch(row -> row.getInt(0) > 1);

    try (ClusterStore older = openStore(NEW_VERSION - 1, true)) {
      assertThatThrownBy(
              () -> older.getReplicas().getFirst().seedGraph(registry.createProjection()))
          .isInstanceOf(InvalidRequestException.class)
          .hasMessageContaining("version " + NEW_VERSION);
      assertThat(older.isReady()).isFalse();
    }
  }

  /**
   * Creates tables without {@code health} or {@code properties}, and a complete state that has no
   * schema version.
   */
  private void createFirstVersion(FakeRegistry registry, Path directory) throws IOException {
    DsbulkFileWriter.writeFiles(registry.createProjection(), createSettings(1, false), directory);
    for (String statement : Files.readAllLines(directory.resolve("schema.cql"))) {
      node.executeCql(statement.replace("health double, ", "").replace("properties int, ", ""));
    }
    String stateRow = Files.readString(directory.resolve("graph_state.json")).strip();
    assertThat(stateRow).contains(",\\\"schemaVersion\\\":1");
    node.executeCql(
        "INSERT INTO upgrade.graph_state JSON '%s'"
            .formatted(
                stateRow
                    .replace(",\\\"schemaVersion\\\":1", "")
                    .replace("\\\"totals\\\":null,", "")
                    .replace("expectedTotals", "totals")));
  }

  private ClusterStore openStore(int schemaVersion, boolean reseed) {
    return new ClusterStore(node.openStore(createSettings(schemaVersion, reseed)), 0, 0);
  }

  private static ClusterSettings createSettings(int schemaVersion, boolean reseed) {
    return new ClusterSettings(
        "upgrade", false, 5, reseed, "datacenter1:1", 16, Duration.ofSeconds(10), schemaVersion);
  }
}
