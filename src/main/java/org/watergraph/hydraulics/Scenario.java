package org.watergraph.hydraulics;

import java.util.Map;
import java.util.Set;

/**
 * What to simulate over the half-open interval of {@code durationS} seconds from {@code startS}.
 * Nothing in it applies before {@code startS}, except {@code minPressureM}.
 *
 * @param minPressureM the pressure at which demand is fully delivered
 * @param failedNodeIds nodes whose links carry nothing
 * @param closedLinkIds links that carry nothing, whatever a control or {@code openLinkIds} says
 * @param openLinkIds links held open, even if permanently closed; a control valve still regulates
 * @param tankLevelsM levels at {@code startS}, in the baseline too
 * @param recordSeries whether to record pressures and flows at each whole hour
 */
public record Scenario(
    long startS,
    long durationS,
    double minPressureM,
    Set<String> failedNodeIds,
    Set<String> closedLinkIds,
    Set<String> openLinkIds,
    Map<String, Double> tankLevelsM,
    boolean recordSeries) {
  public static final double DEFAULT_MIN_PRESSURE_M = 14;

  public Scenario {
    if (startS < 0 || durationS <= 0 || startS + durationS < 0) {
      throw new IllegalArgumentException(
          "startS must be at least 0 and durationS positive, not %d and %d"
              .formatted(startS, durationS));
    } else if (!Double.isFinite(minPressureM) || minPressureM < 0) {
      throw new IllegalArgumentException("minPressureM must be at least 0, not " + minPressureM);
    }
    failedNodeIds = Set.copyOf(failedNodeIds);
    closedLinkIds = Set.copyOf(closedLinkIds);
    openLinkIds = Set.copyOf(openLinkIds);
    tankLevelsM = Map.copyOf(tankLevelsM);
  }

  /** A scenario with only closed links, at the default minimum pressure. */
  public Scenario(long startS, long durationS, Set<String> closedLinkIds, boolean recordSeries) {
    this(
        startS,
        durationS,
        DEFAULT_MIN_PRESSURE_M,
        Set.of(),
        closedLinkIds,
        Set.of(),
        Map.of(),
        recordSeries);
  }

  long getEndS() {
    return startS + durationS;
  }
}
