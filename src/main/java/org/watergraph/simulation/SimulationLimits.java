package org.watergraph.simulation;

import org.watergraph.common.InvalidRequestException;

/** Bounds the time and memory of a simulation. The bounds on memory scale with the heap. */
public final class SimulationLimits {
  public static final int MAX_START_H = 336;
  public static final int MAX_DURATION_H = 336;

  /** The number of assets plus pipes in a network. */
  public static final long MAX_ELEMENT_COUNT = Runtime.getRuntime().maxMemory() / 1500;

  /** The number of hourly values in a series, each of which takes 4 bytes. */
  public static final long MAX_SERIES_VALUE_COUNT = Runtime.getRuntime().maxMemory() / 64;

  private SimulationLimits() {}

  /** Returns the longest series, chart or map for {@code elementCount} assets and pipes. */
  public static int getMaxSeriesDurationH(long elementCount) {
    return (int) Math.min(MAX_DURATION_H, MAX_SERIES_VALUE_COUNT / Math.max(1, elementCount));
  }

  public static void checkNetworkSize(long elementCount) {
    if (elementCount > MAX_ELEMENT_COUNT) {
      throw InvalidRequestException.forTooLarge(
          ("The network has %d assets and pipes, and this heap can simulate at most %d. Give Java"
                  + " more with -Xmx.")
              .formatted(elementCount, MAX_ELEMENT_COUNT));
    }
  }

  static void checkInterval(double startH, double durationH) {
    checkHours("start_h", startH, MAX_START_H, "");
    checkHours("duration_h", durationH, MAX_DURATION_H, "");
  }

  static void checkSeriesSize(long elementCount, double durationH) {
    checkHours(
        "duration_h",
        durationH,
        getMaxSeriesDurationH(elementCount),
        " for a series, chart or map of " + elementCount + " assets and pipes in this heap");
  }

  private static void checkHours(String parameter, double hours, int maxHours, String condition) {
    if (hours > maxHours) {
      throw InvalidRequestException.forTooLarge(
          "%s: must be at most %d%s, not %s".formatted(parameter, maxHours, condition, hours));
    }
  }
}
