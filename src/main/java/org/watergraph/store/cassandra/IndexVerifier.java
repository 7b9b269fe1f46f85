package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares the views, the directory and the totals with their base tables. */
final class IndexVerifier {

  private final ClusterConnection cluster;

  IndexVerifier(ClusterConnection cluster) {
    this.cluster = cluster;
  }

  /** Returns one line for each difference. */
  List<String> findDrift(GraphState state) {
    List<String> drift = findViewDrift();
    CellCountAggregator aggregator = CellCountAggregator.scanTables(cluster, state.precision());
    if (!aggregator.getTotals().equals(state.totals())) {
      drift.add(
          "graph_state has " + state.totals() + ", but the tables have " + aggregator.getTotals());
    }
    Map<String, CellDirectory.Entry> mismatched = aggregator.getEntries();
    cluster.scanTable(
        CqlTable.CELL.buildSelect(cluster.getKeyspace()),
        row -> {
          CellDirectory.Entry stored = CqlRowMapper.readEntry(row);
          mismatched.computeIfPresent(
              stored.geohash(), (geohash, actual) -> coversEntry(stored, actual) ? null : actual);
        });
    if (!mismatched.isEmpty()) {
      drift.add(
          "cell_directory is wrong for %d cells, such as %s"
              .formatted(mismatched.size(), Collections.max(mismatched.keySet())));
    }
    return drift;
  }

  List<String> findViewDrift() {
    List<String> drift = new ArrayList<>();
    Map<MaterializedView, Long> difference = new EnumMap<>(MaterializedView.class);
    for (CqlTable table : List.of(CqlTable.ASSET, CqlTable.FEEDS)) {
      List<MaterializedView> views =
          Stream.of(MaterializedView.values()).filter(view -> view.table == table).toList();
      cluster.scanTable(
          table.buildSelect(cluster.getKeyspace()),
          row -> {
            long digest = computeDigest(row);
            views.stream()
                .filter(view -> !row.isNull(view.column))
                .forEach(view -> difference.merge(view, digest, Long::sum));
          });
      for (MaterializedView view : views) {
        cluster.scanTable(
            view.buildSelect(cluster.getKeyspace()),
            row -> difference.merge(view, -computeDigest(row), Long::sum));
        if (difference.getOrDefault(view, 0L) != 0) {
          drift.add("The view " + view.getCqlName() + " differs from the table " + table.cqlName);
        }
      }
    }
    return drift;
  }

  private static boolean coversEntry(CellDirectory.Entry stored, CellDirectory.Entry actual) {
    return stored.assets() == actual.assets()
        && stored.maxDiameterMm() >= actual.maxDiameterMm()
        && stored.pipeBounds().expandToInclude(actual.pipeBounds()).equals(stored.pipeBounds());
  }

  /** Sums of digests compare two sets of rows in any order and in constant memory. */
  private static long computeDigest(Row row) {
    long digest = 1;
    for (int i = 0; i < row.size(); i++) {
      digest = HashCommon.murmurHash3(digest + Objects.hashCode(row.getBytesUnsafe(i)));
    }
    return digest;
  }
}
