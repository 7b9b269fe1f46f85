package org.watergraph.hydraulics;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The outcome of a scenario. Nodes and links are indexed as in the model's lists, and times count
 * from the model's time 0. In the lowest pressures, negative pressure and being cut off count as 0.
 */
public final class SimulationResult {
  /** The least drop from the baseline that a failure is held responsible for. */
  private static final double MIN_PRESSURE_DROP_M = 1;

  private final double minPressureM;
  private final NodeStatistics statistics;
  private final NodeStatistics baseline;
  private final HourlySeries series;

  SimulationResult(
      double minPressureM,
      NodeStatistics statistics,
      NodeStatistics baseline,
      HourlySeries series) {
    this.minPressureM = minPressureM;
    this.statistics = statistics;
    this.baseline = baseline;
    this.series = series;
  }

  /** For a tank, its lowest level. */
  public double getLowestPressureM(int node) {
    return statistics.lowestPressureM[node];
  }

  /** The lowest pressure with nothing failed, closed or opened. */
  public double getBaselinePressureM(int node) {
    return baseline.lowestPressureM[node];
  }

  /** When a junction is first under the minimum pressure; NaN if it never is. */
  public double getFirstLowTimeH(int node) {
    return statistics.firstLowTimeH[node];
  }

  /** When a tank is first at its minimum level; NaN if it never is. */
  public double getEmptyTimeH(int node) {
    return statistics.emptyTimeH[node];
  }

  /** When a tank is first at its minimum level with nothing failed; NaN if it never is. */
  public double getBaselineEmptyTimeH(int node) {
    return baseline.emptyTimeH[node];
  }

  /** Whether a junction has a positive demand, emitter flow or leakage during the interval. */
  public boolean isWaterRequested(int node) {
    return statistics.waterRequested[node];
  }

  /** The nodes that request water, and fall under the minimum and 1 m under their baseline. */
  public int[] findLowPressureNodes() {
    return IntStream.range(0, statistics.lowestPressureM.length)
        .filter(
            node ->
                getLowestPressureM(node) < minPressureM
                    && isWaterRequested(node)
                    && getLowestPressureM(node) <= getBaselinePressureM(node) - MIN_PRESSURE_DROP_M)
        .toArray();
  }

  /** Demand that was requested and not delivered, including any that the baseline lacks too. */
  public double getUnservedM3() {
    return statistics.unservedM3;
  }

  public double getBaselineUnservedM3() {
    return baseline.unservedM3;
  }

  /** The whole hours of the interval; empty unless the scenario records series. */
  public long[] getSeriesTimesH() {
    return LongStream.range(0, series.pressureM.length)
        .map(sample -> series.firstHour + sample)
        .toArray();
  }

  /** The pressure at an index of {@link #getSeriesTimesH}; NaN while a junction is cut off. */
  public float getPressureM(int node, int sample) {
    return series.pressureM[sample][node];
  }

  /** The flow at an index of {@link #getSeriesTimesH}, positive from the link's start node. */
  public float getFlowLps(int link, int sample) {
    return series.flowLps[sample][link];
  }
}
