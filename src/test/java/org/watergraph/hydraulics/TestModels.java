package org.watergraph.hydraulics;

import java.io.IOException;
import java.io.StringReader;
import java.util.Set;
import org.watergraph.ingest.inp.model.InpModelReader;

/** Builds models from INP text in L/s, in which a slash ends a line. */
final class TestModels {
  static final Runnable NEVER_CANCELLED = () -> {};

  private TestModels() {}

  static HydraulicSolver createSolver(String text, String... closedLinkIds) throws IOException {
    String file = ("[OPTIONS]/Units LPS/" + text).replace('/', '\n');
    return new HydraulicSolver(
        InpModelReader.readDocument(new StringReader(file)).model(),
        Set.of(closedLinkIds),
        NEVER_CANCELLED);
  }

  static SimulationResult simulateHours(
      HydraulicSolver solver, int startH, int durationH, String... closedLinkIds) {
    return solver.simulateScenario(
        new Scenario(startH * 3600L, durationH * 3600L, Set.of(closedLinkIds), true),
        NEVER_CANCELLED);
  }

  /** The SI form of the Hazen-Williams formula, independent of the solver's. */
  static double computeFrictionM(
      double flowLps, double lengthM, double diameterMm, double roughness) {
    return Math.signum(flowLps)
        * 10.6668
        * lengthM
        * Math.pow(Math.abs(flowLps) / 1000 / roughness, 1.852)
        / Math.pow(diameterMm / 1000, 4.871);
  }
}
