package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.model.Asset;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;

/** One query's view of the cluster, with lookup by id and by location. */
final class ClusterView extends ClusterTopology implements GraphView {
  /** Up to this many cells, reading them directly is cheaper than searching the directory. */
  private static final int DIRECT_READ_CELL_LIMIT = 64;

  private final ReadContext readContext;
  private final GraphState state;
  private final CellDirectory directory;

  ClusterView(ReadContext readContext, GraphState state) {
    this(readContext, state, StatusOverrides.NONE);
  }

  private ClusterView(ReadContext readContext, GraphState state, StatusOverrides overrides) {
    super(readContext, overrides);
    this.readContext = readContext;
    this.state = state;
    this.directory = new CellDirectory(readContext);
  }

  @Override
  public GraphSummary getSummary() {
    return state.toSummary();
  }

  @Override
  public GraphView withStatuses(StatusOverrides overrides) {
    return new ClusterView(readContext, state, overrides);
  }

  @Override
  public int findAsset(String id) {
    readAssets(Stream.of(id));
    return findAssetHandle(id);
  }

  @Override
  public int findPipe(String id) {
    List<Pipe> found = new ArrayList<>();
    readContext.readRows(
        MaterializedView.FEEDS_BY_PIPE_ID, List.of(id), row -> collectPipe(found, row));
    readEndpoints(found);
    return found.isEmpty() ? NONE : internPipe(found.getFirst());
  }

  @Override
  public void forEachCandidate(Shape shape, CandidateConsumer consumer) {
    Map<String, Boolean> containedByGeohash = new HashMap<>();
    for (GeohashCell cell : findCoveringCells(shape)) {
      Shape.Overlap overlap = shape.classifyOverlap(cell.getBounds());
      if (overlap != Shape.Overlap.NONE) {
        containedByGeohash.put(cell.toGeohash(), overlap == Shape.Overlap.ALL);
      }
    }
    // An asset that moves between two cells during the read could be returned by both.
    BitSet seen = new BitSet();
    readCells(
        containedByGeohash.keySet().stream(),
        row -> {
          int asset = internAsset(CqlRowMapper.readAsset(row));
          if (!seen.get(asset)) {
            seen.set(asset);
            consumer.accept(
                asset,
                containedByGeohash.getOrDefault(
                    CqlRowMapper.getGeohash(getAsset(asset), state.precision()), false));
          }
        });
  }

  @Override
  public void countAssetsByCell(BoundingBox box, int bits, ObjLongConsumer<GeohashCell> consumer) {
    readContext.preferMirror();
    int precision = Math.clamp(Math.ceilDiv(bits, 5), 1, state.precision());
    List<CellDirectory.Entry> occupied =
        directory.findCells(
            precision,
            entry ->
                entry.assets() > 0
                    && box.intersects(getAncestor(entry.getCell(), bits).getBounds()));
    Map<GeohashCell, Long> counts = new TreeMap<>(Comparator.comparingLong(GeohashCell::prefix));
    if (bits <= 5 * precision) {
      occupied.forEach(
          entry -> counts.merge(getAncestor(entry.getCell(), bits), entry.assets(), Long::sum));
    } else {
      readCells(
          occupied.stream().map(CellDirectory.Entry::geohash),
          row -> {
            Asset asset = CqlRowMapper.readAsset(row);
            GeohashCell cell =
                GeohashCell.fromKey(GeohashCell.encodeKey(asset.lng(), asset.lat()), bits);
            if (box.intersects(cell.getBounds())) {
              counts.merge(cell, 1L, Long::sum);
            }
          });
    }
    counts.forEach(consumer::accept);
  }

  @Override
  public IntList getSupplies() {
    readContext.preferMirror();
    IntList supplies = new IntArrayList();
    readContext.readRows(
        MaterializedView.ASSET_BY_SUPPLY,
        "supply = ?",
        Stream.of(List.of(true)),
        row -> supplies.add(internAsset(CqlRowMapper.readAsset(row))));
    return supplies;
  }

  @Override
  public boolean hasSupply() {
    return state.requireTotals().supplies() > 0;
  }

  @Override
  public void forEachPipeIn(BoundingBox box, double minDiameterMm, IntConsumer consumer) {
    readContext.preferMirror();
    List<CellDirectory.Entry> cells =
        directory.findCells(
            state.precision(),
            entry -> entry.maxDiameterMm() >= minDiameterMm && entry.pipeBounds().intersects(box));
    boolean anyDiameter = minDiameterMm == 0;
    List<Pipe> candidates = new ArrayList<>();
    readContext.readRows(
        MaterializedView.FEEDS_BY_GEOHASH,
        anyDiameter ? "geohash = ?" : "geohash = ? AND diameter_mm >= ? ALLOW FILTERING",
        cells.stream()
            .map(
                cell ->
                    anyDiameter ? List.of(cell.geohash()) : List.of(cell.geohash(), minDiameterMm)),
        row -> {
          if (CqlRowMapper.readBounds(row).intersects(box)) {
            collectPipe(candidates, row);
          }
        });
    readEndpoints(candidates);
    candidates.stream()
        .mapToInt(this::internPipe)
        .distinct()
        .filter(pipe -> pipe != NONE && getGeometry(pipe).getBounds().intersects(box))
        .forEach(consumer);
  }

  @Override
  public String getAssetId(int asset) {
    return getAsset(asset).id();
  }

  @Override
  public String getType(int asset) {
    return getAsset(asset).type();
  }

  @Override
  public double getLng(int asset) {
    return getAsset(asset).lng();
  }

  @Override
  public double getLat(int asset) {
    return getAsset(asset).lat();
  }

  @Override
  public int getCriticality(int asset) {
    return Objects.requireNonNullElse(getAsset(asset).criticality(), 0);
  }

  @Override
  public int getExplicitProperties(int asset) {
    return Objects.requireNonNullElse(getAsset(asset).properties(), -1);
  }

  @Override
  public double getCost(int asset) {
    return MissingValues.toNaN(getAsset(asset).cost());
  }

  @Override
  public double getHealth(int asset) {
    return MissingValues.toNaN(getAsset(asset).health());
  }

  @Override
  public double getDemandLps(int asset) {
    return MissingValues.toNaN(getAsset(asset).demandLps());
  }

  @Override
  public String getPipeId(int pipe) {
    return getPipe(pipe).id();
  }

  @Override
  public double getExplicitLengthM(int pipe) {
    return MissingValues.toNaN(getPipe(pipe).lengthM());
  }

  @Override
  public double getDiameterMm(int pipe) {
    return MissingValues.toNaN(getPipe(pipe).diameterMm());
  }

  @Override
  public @Nullable Line getExplicitGeometry(int pipe) {
    return getPipe(pipe).geometry();
  }

  private List<GeohashCell> findCoveringCells(Shape shape) {
    int bits = 5 * state.precision();
    if (GeohashCell.countCovering(shape.getBounds(), bits) <= DIRECT_READ_CELL_LIMIT) {
      return GeohashCell.listCovering(shape.getBounds(), bits);
    }
    return directory
        .findCells(
            state.precision(),
            entry ->
                entry.assets() > 0
                    && shape.classifyOverlap(entry.getBounds()) != Shape.Overlap.NONE)
        .stream()
        .map(CellDirectory.Entry::getCell)
        .toList();
  }

  private void readCells(Stream<String> geohashes, Consumer<Row> consumer) {
    readContext.readRows(MaterializedView.ASSET_BY_GEOHASH, geohashes.toList(), consumer);
  }

  /**
   * Returns the ancestor of {@code cell} at depth {@code bits}, or {@code cell} if it is coarser.
   */
  private static GeohashCell getAncestor(GeohashCell cell, int bits) {
    return GeohashCell.fromKey(cell.getFirstKey(), Math.min(bits, cell.bits()));
  }
}
