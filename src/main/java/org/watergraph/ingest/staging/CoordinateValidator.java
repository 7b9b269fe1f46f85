package org.watergraph.ingest.staging;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.ingest.report.ImportIssue.Kind;

/** Checks the coordinates of a staged network's assets for likely input errors. */
final class CoordinateValidator {
  private static final double NEAR_MISS_DISTANCE_M = 1;
  private static final double OUTLIER_DISTANCE_M = 500_000;
  private static final double ANTARCTIC_LAT = -60;
  private static final int MIN_PRECISION = 5;
  private static final int MAX_PRECISION = 7;
  private static final int MAX_ASSETS_PER_CELL = 5_000;
  private static final int MAX_SAMPLE_SIZE = 10_000;

  private CoordinateValidator() {}

  /**
   * Returns the lowest geohash precision at which the average asset's cell holds at most {@link
   * #MAX_ASSETS_PER_CELL} assets.
   */
  static int recommendPrecision(StagedNetwork network) {
    for (int precision = MIN_PRECISION; precision < MAX_PRECISION; precision++) {
      int length = precision;
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      network
          .getAssets()
          .streamHandles()
          .forEach(
              a ->
                  counts.addTo(
                      GeohashCell.fromPoint(network.getLng(a), network.getLat(a), length).prefix(),
                      1));
      double assetCount = counts.values().intStream().sum();
      double sumOfSquares = counts.values().intStream().mapToDouble(n -> (double) n * n).sum();
      if (sumOfSquares <= MAX_ASSETS_PER_CELL * assetCount) {
        return precision;
      }
    }
    return MAX_PRECISION;
  }

  /** Warns of a network, or of single assets, whose coordinates look swapped or zero. */
  static void checkOutliers(StagedNetwork network) {
    int[] assets = network.getAssets().streamHandles().toArray();
    if (assets.length == 0) {
      return;
    }
    double lng = estimateMedian(assets, network::getLng);
    double lat = estimateMedian(assets, network::getLat);
    if (lat < ANTARCTIC_LAT && Math.abs(lng) <= 90) {
      network
          .getIssues()
          .addIssue(
              Kind.COORDINATES
                  .createIssue(
                      "the network lies in the Antarctic: longitude and latitude look swapped")
                  .withCoordinates(lng, lat));
    }
    for (int asset : assets) {
      boolean nearMedian =
          Math.abs(network.getLng(asset) - lng) + Math.abs(network.getLat(asset) - lat) < 1;
      if (!nearMedian && network.getDistanceM(asset, lng, lat) > OUTLIER_DISTANCE_M) {
        if (Earth.getDistanceM(network.getLat(asset), network.getLng(asset), lng, lat)
            < OUTLIER_DISTANCE_M) {
          reportOutlier(network, asset, "its longitude and latitude look swapped");
        } else if (network.getLng(asset) == 0 && network.getLat(asset) == 0) {
          reportOutlier(network, asset, "it is at 0, 0");
        } else if (Earth.getDistanceM(-network.getLng(asset), network.getLat(asset), lng, lat)
            < OUTLIER_DISTANCE_M / 10) {
          reportOutlier(network, asset, "its longitude seems to have the wrong sign");
        }
      }
    }
  }

  private static void reportOutlier(StagedNetwork network, int asset, String cause) {
    String message =
        quoteValue(network.getAssets().getId(asset)) + " lies far from the rest: " + cause;
    network.getIssues().addIssue(network.createIssue(Kind.COORDINATES, asset, message));
  }

  /**
   * Warns, once per minor component, of an asset within {@link #NEAR_MISS_DISTANCE_M} of another
   * component.
   */
  static void checkNearMisses(StagedNetwork network, int[] componentByAsset, int mainComponent) {
    Long2IntOpenHashMap grid = new Long2IntOpenHashMap();
    grid.defaultReturnValue(StagedRecords.NONE);
    int[] assets = network.getAssets().streamHandles().toArray();
    for (int asset : assets) {
      if (componentByAsset[asset] != mainComponent) {
        grid.putIfAbsent(getGridKey(network, asset, 0, 0), asset);
      }
    }
    BitSet warned = new BitSet();
    for (int asset : assets) {
      for (int neighbourIndex = 0; neighbourIndex < 9; neighbourIndex++) {
        int other =
            grid.get(getGridKey(network, asset, neighbourIndex / 3 - 1, neighbourIndex % 3 - 1));
        if (other == StagedRecords.NONE
            || componentByAsset[other] == componentByAsset[asset]
            || warned.get(componentByAsset[other])) {
          continue;
        }
        double distanceM =
            network.getDistanceM(asset, network.getLng(other), network.getLat(other));
        if (distanceM <= NEAR_MISS_DISTANCE_M) {
          warned.set(componentByAsset[other]);
          String message =
              String.format(
                  Locale.ROOT,
                  "%s is %.2f m from %s, but no pipe leads from one to the other",
                  quoteValue(network.getAssets().getId(other)),
                  distanceM,
                  quoteValue(network.getAssets().getId(asset)));
          network.getIssues().addIssue(network.createIssue(Kind.NEAR_MISS, other, message));
        }
      }
    }
  }

  /**
   * Returns the key of a grid cell that is at least {@link #NEAR_MISS_DISTANCE_M} wide at all
   * inhabited latitudes.
   */
  private static long getGridKey(
      StagedNetwork network, int asset, int columnOffset, int rowOffset) {
    double cellSizeDegrees = NEAR_MISS_DISTANCE_M / Earth.METRES_PER_DEGREE;
    long column = (long) Math.floor(network.getLng(asset) / (3 * cellSizeDegrees)) + columnOffset;
    long row = (long) Math.floor(network.getLat(asset) / cellSizeDegrees) + rowOffset;
    return (column << 32) + row;
  }

  private static double estimateMedian(int[] assets, IntToDoubleFunction value) {
    double[] sample = new double[Math.min(assets.length, MAX_SAMPLE_SIZE)];
    Arrays.setAll(
        sample, i -> value.applyAsDouble(assets[(int) ((long) i * assets.length / sample.length)]));
    Arrays.sort(sample);
    return sample[sample.length / 2];
  }
}
