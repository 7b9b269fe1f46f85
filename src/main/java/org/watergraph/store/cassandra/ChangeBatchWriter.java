package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.replication.ChangeBatch;

/**
 * Writes one change batch, under the lease. Row writes are idempotent. Counts are adjusted by
 * comparison with the old rows; after a crashed writer, which may have replaced some of those, they
 * are recomputed.
 */
final class ChangeBatchWriter {
  private static final double BOUNDARY_MARGIN_DEGREES = 1e-9;

  private final ClusterConnection cluster;
  private final BulkWriter writer;
  private final GraphState previousState;
  private final ReadContext readContext;
  private final int precision;
  private final CellCountAggregator delta;
  private final ViewSynchronizer views;

  ChangeBatchWriter(ClusterConnection cluster, BulkWriter writer, GraphState previousState) {
    this.cluster = cluster;
    this.writer = writer;
    this.previousState = previousState;
    this.readContext = new ReadContext(cluster, ReadContext.UNLIMITED);
    this.precision = previousState.precision();
    this.delta = new CellCountAggregator(precision);
    this.views = new ViewSynchronizer(cluster, precision);
  }

  GraphState.Totals writeChanges(ChangeBatch changes) {
    if (!previousState.isStable()) {
      views.awaitAllViews();
    }
    Map<String, Asset> old =
        readAssets(collectChangedIds(changes.assets(), Asset::id, changes.removedAssets()));
    List<Asset> moved =
        changes.assets().stream()
            .filter(
                asset -> !previousState.isStable() || !hasSameLocation(asset, old.get(asset.id())))
            .toList();
    writePipes(changes, moved.stream().map(Asset::id).toList());
    for (Asset asset : old.values()) {
      delta.removeAsset(asset);
      views.expectRemoval(CqlTable.ASSET, CqlRowMapper.toValues(asset, precision));
    }
    for (Asset asset : changes.assets()) {
      delta.addAsset(asset);
      writeRow(CqlTable.ASSET, CqlRowMapper.toValues(asset, precision));
    }
    changes.removedAssets().stream()
        .filter(old::containsKey)
        .forEach(id -> writer.deleteRow(CqlTable.ASSET, id));
    if (!previousState.isStable()) {
      return recountTotals();
    }
    adjustDirectory();
    flushAndAwaitViews();

    // The new and old locations of moved or removed assets.
    List<Asset> changedLocations = new ArrayList<>(moved);
    Stream.concat(moved.stream().map(Asset::id), changes.removedAssets().stream())
        .map(old::get)
        .filter(Objects::nonNull)
        .forEach(changedLocations::add);
    return adjustTotals(changedLocations);
  }

  /**
   * A straight pipe's bounds depend on its assets, so the pipes of moved assets are rewritten too.
   */
  private void writePipes(ChangeBatch changes, List<String> movedAssets) {
    Set<String> changed = collectChangedIds(changes.pipes(), Pipe::id, changes.removedPipes());
    Map<EdgeRow.Key, EdgeRow> stale = new HashMap<>();
    readContext.readRows(
        MaterializedView.FEEDS_BY_PIPE_ID,
        changed,
        row -> {
          EdgeRow edge = CqlRowMapper.readEdge(row);
          stale.put(edge.getKey(), edge);
        });
    List<Pipe> pipes = new ArrayList<>(changes.pipes());
    Consumer<Row> reindex =
        row -> {
          EdgeRow edge = CqlRowMapper.readEdge(row);
          if (edge.pipe().geometry() == null
              && !changed.contains(edge.pipe().id())
              && stale.putIfAbsent(edge.getKey(), edge) == null) {
            pipes.add(edge.pipe());
          }
        };
    readContext.readRows(CqlTable.FEEDS, movedAssets, reindex);
    readContext.readRows(MaterializedView.FEEDS_BY_IN_ID, movedAssets, reindex);
    delta.removePipes(stale.size());
    stale
        .values()
        .forEach(
            edge -> views.expectRemoval(CqlTable.FEEDS, CqlRowMapper.toValues(edge, precision)));

    AssetLocationIndex locations = locateEndpoints(pipes, changes.assets());
    for (Pipe pipe : pipes) {
      EdgeRow edge = locations.createEdgeRow(pipe);
      delta.addEdge(edge);
      stale.remove(edge.getKey());
      writeRow(CqlTable.FEEDS, CqlRowMapper.toValues(edge, precision));
    }
    stale.keySet().forEach(key -> writer.deleteRow(CqlTable.FEEDS, key.from(), key.to(), key.id()));
  }

  private void writeRow(CqlTable table, List<@Nullable Object> row) {
    views.expectRow(table, row);
    writer.writeRow(table, row);
  }

  private void flushAndAwaitViews() {
    writer.flushBatches();
    views.awaitExpectedRows();
  }

  private AssetLocationIndex locateEndpoints(List<Pipe> pipes, List<Asset> changed) {
    Set<String> unchanged = new HashSet<>();
    pipes.forEach(pipe -> Collections.addAll(unchanged, pipe.from(), pipe.to()));
    changed.forEach(asset -> unchanged.remove(asset.id()));
    AssetLocationIndex locations = new AssetLocationIndex();
    changed.forEach(locations::addAsset);
    readAssets(unchanged).values().forEach(locations::addAsset);
    return locations;
  }

  private void adjustDirectory() {
    Map<String, CellDirectory.Entry> entries = delta.getEntries();
    Set<String> parents =
        entries.keySet().stream().map(CellDirectory::getParentKey).collect(Collectors.toSet());
    for (CellDirectory.Entry old : new CellDirectory(readContext).readChildren(parents)) {
      entries.computeIfPresent(old.geohash(), (geohash, change) -> old.mergeWith(change));
      entries.remove(old.geohash(), old);
    }
    entries.values().forEach(entry -> writer.writeRow(CqlTable.CELL, CqlRowMapper.toValues(entry)));
  }

  /** Recomputes the extent only if a changed location is on or outside its boundary. */
  private GraphState.Totals adjustTotals(List<Asset> changedLocations) {
    GraphState.Totals previous = previousState.requireTotals();
    GraphState.Totals change = delta.getTotals();
    BoundingBox inner = previous.extent().expandBy(-BOUNDARY_MARGIN_DEGREES);
    boolean inside =
        changedLocations.stream().allMatch(asset -> inner.containsPoint(asset.lng(), asset.lat()));
    return new GraphState.Totals(
        previous.assets() + change.assets(),
        previous.pipes() + change.pipes(),
        previous.supplies() + change.supplies(),
        inside ? previous.extent() : computeExtent());
  }

  private GraphState.Totals recountTotals() {
    flushAndAwaitViews();
    CellCountAggregator aggregator = CellCountAggregator.scanTables(cluster, precision);
    aggregator.writeDirectory(writer);
    writer.flushBatches();
    return aggregator.getTotals();
  }

  private BoundingBox computeExtent() {
    BoundingBoxBuilder extent = new BoundingBoxBuilder();
    readContext.readRows(
        MaterializedView.ASSET_BY_GEOHASH,
        new CellDirectory(readContext)
            .findBoundaryCells(precision).stream().map(CellDirectory.Entry::geohash).toList(),
        row -> {
          Asset asset = CqlRowMapper.readAsset(row);
          extent.addPoint(asset.lng(), asset.lat());
        });
    return extent.buildBox();
  }

  private Map<String, Asset> readAssets(Set<String> ids) {
    Map<String, Asset> assets = new HashMap<>();
    readContext.readRows(
        CqlTable.ASSET,
        ids,
        row -> assets.put(CqlRowMapper.readText(row, 0), CqlRowMapper.readAsset(row)));
    return assets;
  }

  private static <T> Set<String> collectChangedIds(
      List<T> upserted, Function<T, String> id, List<String> removed) {
    return Stream.concat(upserted.stream().map(id), removed.stream()).collect(Collectors.toSet());
  }

  private static boolean hasSameLocation(Asset asset, @Nullable Asset old) {
    return old != null && old.lng() == asset.lng() && old.lat() == asset.lat();
  }
}
