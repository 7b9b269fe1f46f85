package org.watergraph.simulation;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.watergraph.simulation.network.DataGap;

/**
 * The outcome of a simulation, in the terms of the API. Hours count from the model's time 0. A
 * component is null if the method cannot compute it, or the settings do not request it.
 *
 * @param low in order of {@code firstH}
 * @param tanks in order of {@code emptyH}, then of the drop from the baseline
 */
public record PressureReport(
    Method method,
    List<DataGap> missing,
    List<DataGap> estimated,
    @Nullable List<LowCustomer> low,
    @Nullable List<TankOutcome> tanks,
    @Nullable Double unservedM3,
    @Nullable Double baselineUnservedM3,
    @Nullable PressureChart chart,
    @Nullable PressureMap map,
    @Nullable AssetSeries series) {

  /** The best calculation that the registry's data allows. */
  public enum Method {
    HYDRAULIC,
    VOLUME,
    NONE;

    public String getExternalName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A customer whose pressure falls under the minimum, and 1 m under its baseline. */
  public record LowCustomer(
      String id, double lowestPressureM, double baselinePressureM, double firstH) {}

  /**
   * A tank over the interval.
   *
   * @param emptyH null if the tank lasts
   * @param storageH the hours from the start until it is empty, even past the interval
   */
  public record TankOutcome(
      String id,
      @Nullable Double lowestLevelM,
      @Nullable Double baselineLevelM,
      @Nullable Double emptyH,
      @Nullable Double baselineEmptyH,
      @Nullable Double storageH) {}

  /** Rounds to three decimals: a millimetre, a litre or 3.6 seconds. */
  public static double roundValue(double value) {
    return Math.rint(value * 1000) / 1000 + 0.0;
  }

  /** Rounds like {@link #roundValue}, and maps a value that is not finite to null. */
  static @Nullable Double roundOptional(double value) {
    return Double.isFinite(value) ? roundValue(value) : null;
  }
}
