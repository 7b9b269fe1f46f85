package org.watergraph.simulation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.simulation.network.TankDescription;

/**
 * Hourly totals of a scenario and its baseline, whose size does not depend on the network's.
 *
 * @param customersOut have no pressure, and have some in the baseline at that hour
 * @param customersLow are out, or under the minimum pressure and 1 m under the baseline
 * @param lowestPressureM over the affected customers
 * @param baselinePressureM the lowest over the same customers
 */
public record PressureChart(
    List<Long> timesH,
    List<Integer> customersOut,
    @Nullable List<Integer> customersLow,
    @Nullable List<Double> lowestPressureM,
    @Nullable List<Double> baselinePressureM,
    @Nullable List<TankLevels> tanks) {
  static final int MAX_TANK_COUNT = 12;

  /** The least drop from the baseline that is attributed to the failure. */
  static final double MIN_DROP_M = 1;

  /**
   * Pressure-driven demand leaves a customer that gets almost nothing at a pressure just above 0.
   */
  private static final double NO_PRESSURE_M = 0.01;

  /** One tank's hourly levels. */
  public record TankLevels(
      String id,
      double minLevelM,
      @Nullable Double maxLevelM,
      List<@Nullable Double> levelM,
      List<@Nullable Double> baselineLevelM) {}

  /**
   * @param customers the customers that request water
   * @param lowAssets the assets of {@link PressureReport#low}
   */
  static PressureChart fromSeries(
      AssetSeries series,
      AssetSeries baseline,
      IntList customers,
      IntList lowAssets,
      List<TankDescription> tanks,
      double minPressureM) {
    IntList outCounts = new IntArrayList();
    IntList lowCounts = new IntArrayList();
    for (int sample = 0; sample < series.getSampleCount(); sample++) {
      Deadline.checkCurrent();
      int outCount = 0;
      int lowCount = 0;
      for (int i = 0; i < customers.size(); i++) {
        double pressureM = series.getServicePressureM(customers.getInt(i), sample);
        double normalM = baseline.getServicePressureM(customers.getInt(i), sample);
        boolean out = pressureM < NO_PRESSURE_M && normalM >= NO_PRESSURE_M;
        outCount += out ? 1 : 0;
        lowCount += out || (pressureM < minPressureM && pressureM <= normalM - MIN_DROP_M) ? 1 : 0;
      }
      outCounts.add(outCount);
      lowCounts.add(lowCount);
    }
    IntList affected =
        lowAssets.isEmpty() ? selectAffected(series, baseline, customers) : lowAssets;
    return new PressureChart(
        series.listTimesH(),
        outCounts,
        lowCounts,
        listLowestPressuresM(series, affected),
        listLowestPressuresM(baseline, affected),
        tanks.stream().map(tank -> collectLevels(tank, series, baseline)).toList());
  }

  /** Returns the customers that lose pressure, or all of them if none does. */
  private static IntList selectAffected(
      AssetSeries series, AssetSeries baseline, IntList customers) {
    IntList affected =
        IntArrayList.toList(
            customers
                .intStream()
                .filter(asset -> series.getMaxDropM(asset, baseline) >= MIN_DROP_M));
    return affected.isEmpty() ? customers : affected;
  }

  private static @Nullable List<Double> listLowestPressuresM(AssetSeries series, IntList assets) {
    if (assets.isEmpty()) {
      return null;
    }
    return IntStream.range(0, series.getSampleCount())
        .mapToDouble(
            sample ->
                assets
                    .intStream()
                    .mapToDouble(asset -> series.getServicePressureM(asset, sample))
                    .min()
                    .orElseThrow())
        .mapToObj(PressureReport::roundValue)
        .toList();
  }

  private static TankLevels collectLevels(
      TankDescription tank, AssetSeries series, AssetSeries baseline) {
    int asset = series.getNetwork().findAsset(tank.id());
    return new TankLevels(
        tank.id(),
        tank.minLevelM(),
        tank.maxLevelM(),
        series.listPressuresM(asset),
        baseline.listPressuresM(asset));
  }
}
