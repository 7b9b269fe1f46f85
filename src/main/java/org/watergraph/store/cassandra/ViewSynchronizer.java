package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the views to catch up with the tables. A node with all the data updates its views
 * synchronously. With more nodes than replicas, views are updated asynchronously, so a version that
 * was published immediately could be read incomplete.
 */
final class ViewSynchronizer {
  private static final Duration CATCH_UP_TIMEOUT = Duration.ofMinutes(10);
  private static final List<?> ABSENT = List.of();

  private final ClusterConnection cluster;
  private final int precision;
  private final boolean viewsCanLag;

  /** For each view, the expected row of each changed key. */
  private final Map<MaterializedView, Map<List<Object>, List<?>>> expectedRows =
      new EnumMap<>(MaterializedView.class);

  ViewSynchronizer(ClusterConnection cluster, int precision) {
    this.cluster = cluster;
    this.precision = precision;
    Metadata metadata = cluster.getSession().getMetadata();
    int replicaCount =
        metadata
            .getTokenMap()
            .map(
                ring ->
                    ring.getReplicas(
                        cluster.getKeyspace(), ring.getTokenRanges().iterator().next()))
            .map(replicas -> replicas.size())
            .orElse(0);
    viewsCanLag = replicaCount < metadata.getNodes().size();
  }

  /** Records the old row. Must be called before the replacing row is recorded. */
  void expectRemoval(CqlTable table, List<@Nullable Object> row) {
    recordExpectation(table, row, ABSENT);
  }

  void expectRow(CqlTable table, List<@Nullable Object> row) {
    recordExpectation(table, row, row);
  }

  /** Blocks until the views contain the expected rows. */
  void awaitExpectedRows() {
    waitForViews(
        ClusterConnection.POLL_INTERVAL,
        () -> {
          expectedRows.entrySet().removeIf(view -> containsRows(view.getKey(), view.getValue()));
          return expectedRows.isEmpty();
        });
  }

  /** Blocks until the views equal the tables, after a seed or a crashed writer. */
  void awaitAllViews() {
    waitForViews(Duration.ofSeconds(1), () -> new IndexVerifier(cluster).findViewDrift().isEmpty());
  }

  private void recordExpectation(CqlTable table, List<@Nullable Object> row, List<?> expected) {
    for (MaterializedView index : MaterializedView.values()) {
      List<Object> key = viewsCanLag && index.table == table ? index.findKey(row) : null;
      if (key != null) {
        expectedRows.computeIfAbsent(index, view -> new HashMap<>()).put(key, expected);
      }
    }
  }

  private boolean containsRows(MaterializedView index, Map<List<Object>, List<?>> rows) {
    Map<@Nullable List<Object>, List<?>> found = new HashMap<>();
    new ReadContext(cluster, ReadContext.UNLIMITED)
        .readRows(
            index,
            index.key.replace(",", " = ? AND") + " = ?",
            rows.keySet().stream(),
            row -> {
              List<@Nullable Object> values = toValues(index.table, row);
              found.put(index.findKey(values), values);
            });
    rows.entrySet()
        .removeIf(row -> row.getValue().equals(found.getOrDefault(row.getKey(), ABSENT)));
    return rows.isEmpty();
  }

  private List<@Nullable Object> toValues(CqlTable table, Row row) {
    return table == CqlTable.ASSET
        ? CqlRowMapper.toValues(CqlRowMapper.readAsset(row), precision)
        : CqlRowMapper.toValues(CqlRowMapper.readEdge(row), precision);
  }

  private void waitForViews(Duration pollInterval, BooleanSupplier caughtUp) {
    if (viewsCanLag) {
      ClusterConnection.waitUntil(
          caughtUp,
          pollInterval,
          CATCH_UP_TIMEOUT,
          "The cluster's views did not catch up with its tables");
    }
  }
}
