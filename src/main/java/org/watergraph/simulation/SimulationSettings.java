package org.watergraph.simulation;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.hydraulics.Scenario;

/**
 * The interval and conditions of a simulation, and the outputs to produce.
 *
 * @param tankLevelsM levels at {@code startH} by tank id, in the baseline too
 * @param mapViewport the area of the pressure map; null for no map
 */
public record SimulationSettings(
    double startH,
    double durationH,
    double minPressureM,
    Map<String, Double> tankLevelsM,
    boolean withSeries,
    boolean withChart,
    @Nullable BoundingBox mapViewport) {
  public static final double DEFAULT_DURATION_H = 24;
  public static final double DEFAULT_MIN_PRESSURE_M = Scenario.DEFAULT_MIN_PRESSURE_M;

  private static final double HOUR_S = 3600;

  public SimulationSettings {
    requireInput(startH >= 0, "start_h: must be at least 0, not " + startH);
    requireInput(
        durationH * HOUR_S >= 1, "duration_h: must be at least one second, not " + durationH);
    // As in EPANET, the full-demand pressure must exceed the zero-demand pressure by 0.1.
    requireInput(
        minPressureM >= 0.1 && minPressureM <= 1000,
        "min_pressure_m: must be from 0.1 to 1000, not " + minPressureM);
    SimulationLimits.checkInterval(startH, durationH);
    tankLevelsM = Map.copyOf(tankLevelsM);
  }

  /** The settings of an interval with default conditions, which records a series. */
  public static SimulationSettings forSeries(double startH, double durationH) {
    return new SimulationSettings(
        startH, durationH, DEFAULT_MIN_PRESSURE_M, Map.of(), true, false, null);
  }

  boolean needsBaselineSeries() {
    return withChart || mapViewport != null;
  }

  boolean needsSeries() {
    return withSeries || needsBaselineSeries();
  }

  Scenario toScenario(
      Set<String> failedNodeIds, Set<String> closedLinkIds, Set<String> openLinkIds) {
    return new Scenario(
        Math.round(startH * HOUR_S),
        Math.round(durationH * HOUR_S),
        minPressureM,
        failedNodeIds,
        closedLinkIds,
        openLinkIds,
        tankLevelsM,
        needsSeries());
  }

  private static void requireInput(boolean valid, String message) {
    if (!valid) {
      throw InvalidRequestException.forBadInput(message);
    }
  }
}
