package org.watergraph.simulation;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.model.Asset;
import org.watergraph.simulation.network.NetworkIndex;

/**
 * Hourly pressures in a viewport, of bounded size.
 *
 * @param count the assets in the viewport, other than sources and tanks
 */
public record PressureMap(List<Long> timesH, int count, List<PressurePoint> points) {
  private static final int MAX_POINT_COUNT = 2000;
  private static final int MAX_VALUE_COUNT = 200_000;

  /** An asset, which represents the {@code count} assets of its grid cell. */
  public record PressurePoint(
      String id, double lng, double lat, int count, List<@Nullable Double> pressureM) {}

  private record Cell(int asset, boolean customer, double dropM, double lowestM, int count) {
    static final Comparator<Cell> SEVERITY =
        Comparator.comparing(Cell::customer)
            .thenComparingDouble(Cell::dropM)
            .thenComparingDouble(cell -> -cell.lowestM);

    /** Keeps the worse asset, so that aggregation hides no loss of pressure. */
    Cell mergeWith(Cell other) {
      Cell worse = SEVERITY.compare(this, other) >= 0 ? this : other;
      return new Cell(worse.asset, worse.customer, worse.dropM, worse.lowestM, count + other.count);
    }
  }

  static PressureMap fromSeries(AssetSeries series, AssetSeries baseline, BoundingBox viewport) {
    NetworkIndex network = series.getNetwork();
    IntList assets =
        network.selectAssets(
            index -> {
              Asset asset = network.getAsset(index);
              return viewport.containsPoint(asset.lng(), asset.lat())
                  && !asset.getRole().isSupply();
            });
    int maxPointCount =
        Math.min(MAX_POINT_COUNT, MAX_VALUE_COUNT / Math.max(1, series.getSampleCount()));
    IntUnaryOperator cellKeys =
        assets.size() <= maxPointCount
            ? IntUnaryOperator.identity()
            : createGrid(network, assets, (int) Math.sqrt(maxPointCount));
    return new PressureMap(
        series.listTimesH(),
        assets.size(),
        aggregateCells(series, baseline, assets, cellKeys).stream()
            .map(cell -> createPoint(series, cell))
            .toList());
  }

  private static Collection<Cell> aggregateCells(
      AssetSeries series, AssetSeries baseline, IntList assets, IntUnaryOperator cellKeys) {
    Map<Integer, Cell> cells = new TreeMap<>();
    for (int i = 0; i < assets.size(); i++) {
      Deadline.checkPeriodically(i);
      int asset = assets.getInt(i);
      double dropM = series.getMaxDropM(asset, baseline);
      double lowestM =
          IntStream.range(0, series.getSampleCount())
              .mapToDouble(sample -> series.getServicePressureM(asset, sample))
              .min()
              .orElse(0);
      var cell =
          new Cell(
              asset,
              series.getNetwork().isCustomer(asset),
              dropM >= PressureChart.MIN_DROP_M ? dropM : 0,
              lowestM,
              1);
      cells.merge(cellKeys.applyAsInt(asset), cell, Cell::mergeWith);
    }
    return cells.values();
  }

  /** Returns each asset's cell in a square grid over the extent of {@code assets}. */
  private static IntUnaryOperator createGrid(NetworkIndex network, IntList assets, int sideCount) {
    double referenceLng = network.getAsset(assets.getInt(0)).lng();
    BoundingBox extent = BoundingBox.EMPTY;
    for (int index : assets) {
      Asset asset = network.getAsset(index);
      extent = extent.expandToInclude(Earth.unwrapLng(asset.lng(), referenceLng), asset.lat());
    }
    BoundingBox grid = extent;
    return index -> {
      Asset asset = network.getAsset(index);
      double x = (Earth.unwrapLng(asset.lng(), referenceLng) - grid.west()) / grid.getWidth();
      double y = (asset.lat() - grid.south()) / grid.getHeight();
      return Math.min(sideCount - 1, (int) (x * sideCount)) * sideCount
          + Math.min(sideCount - 1, (int) (y * sideCount));
    };
  }

  private static PressurePoint createPoint(AssetSeries series, Cell cell) {
    Asset asset = series.getNetwork().getAsset(cell.asset);
    return new PressurePoint(
        asset.id(), asset.lng(), asset.lat(), cell.count, series.listPressuresM(cell.asset));
  }
}
