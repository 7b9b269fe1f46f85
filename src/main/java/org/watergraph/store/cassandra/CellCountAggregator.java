package org.watergraph.store.cassandra;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.model.Asset;

/**
 * Aggregates rows into the totals and the {@link CellDirectory}, for a complete graph or a delta.
 */
final class CellCountAggregator {
  private final int precision;
  private final Map<String, CellDirectory.Entry> leaves = new HashMap<>();
  private final BoundingBoxBuilder extent = new BoundingBoxBuilder();
  private long assetCount;
  private long pipeCount;
  private long supplyCount;

  CellCountAggregator(int precision) {
    this.precision = precision;
  }

  /** Counts the rows in the tables. A listed cell that is now empty gets the count 0. */
  static CellCountAggregator scanTables(ClusterConnection cluster, int precision) {
    CellCountAggregator aggregator = new CellCountAggregator(precision);
    cluster.scanTable(
        CqlTable.ASSET.buildSelect(cluster.getKeyspace()),
        row -> aggregator.addAsset(CqlRowMapper.readAsset(row)));
    cluster.scanTable(
        CqlTable.FEEDS.buildSelect(cluster.getKeyspace()),
        row -> aggregator.addEdge(CqlRowMapper.readEdge(row)));
    cluster.scanTable(
        CqlTable.CELL.buildSelect(cluster.getKeyspace()),
        row -> {
          String geohash = CqlRowMapper.readEntry(row).geohash();
          if (geohash.length() == precision) {
            aggregator.mergeLeaf(CellDirectory.Entry.ofAssets(geohash, 0));
          }
        });
    return aggregator;
  }

  void addAsset(Asset asset) {
    countAsset(asset, 1);
    extent.addPoint(asset.lng(), asset.lat());
  }

  void removeAsset(Asset asset) {
    countAsset(asset, -1);
  }

  void addEdge(EdgeRow edge) {
    pipeCount++;
    String geohash = edge.getGeohash(precision);
    if (geohash != null) {
      mergeLeaf(
          new CellDirectory.Entry(
              geohash,
              0,
              edge.bounds(),
              Objects.requireNonNullElse(edge.pipe().diameterMm(), 0.0)));
    }
  }

  void removePipes(int count) {
    pipeCount -= count;
  }

  GraphState.Totals getTotals() {
    return new GraphState.Totals(assetCount, pipeCount, supplyCount, extent.buildBox());
  }

  /** Returns the counted cells and all their ancestors, by geohash. */
  Map<String, CellDirectory.Entry> getEntries() {
    Map<String, CellDirectory.Entry> entries = new HashMap<>(leaves);
    for (CellDirectory.Entry leaf : leaves.values()) {
      for (int length = 1; length < precision; length++) {
        String ancestor = leaf.geohash().substring(0, length);
        entries.merge(
            ancestor,
            CellDirectory.Entry.ofAssets(ancestor, 0).mergeWith(leaf),
            CellDirectory.Entry::mergeWith);
      }
    }
    return entries;
  }

  void writeDirectory(CqlRowMapper.Sink sink) {
    getEntries()
        .values()
        .forEach(entry -> sink.writeRow(CqlTable.CELL, CqlRowMapper.toValues(entry)));
  }

  private void countAsset(Asset asset, int sign) {
    assetCount += sign;
    supplyCount += asset.getRole().isSupply() ? sign : 0;
    mergeLeaf(CellDirectory.Entry.ofAssets(CqlRowMapper.getGeohash(asset, precision), sign));
  }

  private void mergeLeaf(CellDirectory.Entry entry) {
    leaves.merge(entry.geohash(), entry, CellDirectory.Entry::mergeWith);
  }
}
