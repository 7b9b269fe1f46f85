package org.watergraph.bench;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.watergraph.hydraulics.GridModels;
import org.watergraph.hydraulics.HydraulicSolver;
import org.watergraph.hydraulics.Scenario;

/**
 * Prints the solver's CPU time for 24 hours with a main closed, on grids of 10,000 and 100,000
 * junctions.
 */
public final class SolverScalingBenchmark {
  private SolverScalingBenchmark() {}

  public static void main(String[] args) {
    for (double density : new double[] {0.15, 1}) {
      double smallMs = measureMedianMs(100, density, 31);
      double largeMs = measureMedianMs(316, density, 3);
      System.out.printf(
          Locale.ROOT,
          "density %.2f: %.0f ms and %.0f ms, ratio %.1f%n",
          density,
          smallMs,
          largeMs,
          largeMs / smallMs);
    }
  }

  private static double measureMedianMs(int side, double density, int runCount) {
    var solver = new HydraulicSolver(GridModels.createGrid(side, density), Set.of(), () -> {});
    var scenario = new Scenario(0, 24 * 3600, Set.of(GridModels.FIRST_MAIN_ID), false);
    solver.simulateScenario(scenario, () -> {}); // Caches the baseline.
    double[] timesMs = new double[runCount];
    for (int run = 0; run < runCount; run++) {
      long startNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      solver.simulateScenario(scenario, () -> {});
      timesMs[run] =
          (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNs) / 1e6;
    }
    Arrays.sort(timesMs);
    return timesMs[runCount / 2];
  }
}
