package org.watergraph.hydraulics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Closed-form cases. Reservoir R has a head of 50 m, and junction J is at elevation 0. */
class SteadyStateTest {
  private static final String NODES = "[RESERVOIRS]/R 50/[JUNCTIONS]/J 0 10/";

  @ParameterizedTest
  @CsvSource({
    "[PIPES]/P R J 1000 150 100, 45.702, 10",
    "[PIPES]/P R J 1000 150 0.1/[OPTIONS]/Headloss D-W, 47.653, 10",
    "[PIPES]/P R J 1000 150 0.012/[OPTIONS]/Headloss C-M, 46.349, 10",
    "[PIPES]/P R J 1000 0.01 100, 0, 0",
    "[VALVES]/P R J 100 TCV 20, 48.349, 10",
    "[VALVES]/P R J 100 PCV 50 5, 48.349, 10",
    "[VALVES]/P R J 100 PCV 20 5 C/[CURVES]/C 20 50, 48.349, 10",
    "[VALVES]/P R J 100 PRV 30, 30, 10",
    "[VALVES]/P R J 100 PRV 60, 50, 10",
    "[VALVES]/P R J 100 PRV 3.5, 3.5, 5",
    "[VALVES]/P R J 100 PRV 30/[STATUS]/P Open, 50, 10",
    "[VALVES]/P R J 100 PBV 7, 43, 10",
    "[VALVES]/P R J 100 FCV 5, 3.5, 5",
    "[VALVES]/P R J 100 FCV 15, 50, 10",
    "[VALVES]/P R J 100 GPV C/[CURVES]/C 0 0/C 20 8, 46, 10",
    "[PUMPS]/P R J HEAD C/[CURVES]/C 10 30, 80, 10",
    "[PUMPS]/P R J HEAD C SPEED 0.5/[CURVES]/C 20 40, 60, 10",
    "[PUMPS]/P R J HEAD C/[CURVES]/C 0 40/C 20 20, 80, 10",
    "[PUMPS]/P R J POWER 1, 63.680, 10",
    "[VALVES]/P R J 100 PRV 25/[EMITTERS]/J 2, 25, 20",
    "[PIPES]/P R J 100 2000 100/[LEAKAGE]/P 100 0, 50, 11.880",
    "[PIPES]/P R J 100 2000 100/[LEAKAGE]/P 0 2, 50, 11.880",
    "[PIPES]/P R J 1 2000 100/[RESERVOIRS]/S 20/[PIPES]/Q S J 1 100 100 0 CV, 50, 10",
    "[PIPES]/P R J 1 2000 100/[RESERVOIRS]/S 0/[PUMPS]/Q S J HEAD C/[CURVES]/C 10 30, 50, 10",
    "[PIPES]/P R J 1000 150 100/[RESERVOIRS]/S 0/[VALVES]/V J S 100 PSV 47, 45.702, 10",
    "[VALVES]/P R J 100 TCV 20/V J S 100 PSV 43.395/[RESERVOIRS]/S 0, 43.395, 20"
  })
  void matchesClosedForm(String links, double expectedPressureM, double expectedFlowLps)
      throws IOException {
    HydraulicSolver solver = TestModels.createSolver(NODES + links);

    SimulationResult result = TestModels.simulateHours(solver, 0, 1);

    assertThat((double) result.getPressureM(solver.findNodeIndex("J"), 0))
        .isCloseTo(expectedPressureM, within(0.01));
    assertThat((double) result.getFlowLps(solver.findLinkIndex("P"), 0))
        .isCloseTo(expectedFlowLps, within(0.01));
  }

  @Test
  void initialFlowsIgnorePressureAndSkipCutOffDemand() throws IOException {
    HydraulicSolver solver =
        TestModels.createSolver(
            NODES + "K 90 3/L 0 4/[PIPES]/P R J 10 300 100/Q K J 10 300 100/S K L 10 300 100", "S");

    assertThat(solver.computeInitialFlows(TestModels.NEVER_CANCELLED))
        .containsExactly(new double[] {13, -3, 0}, within(1e-6));
  }

  @Test
  void isolatedInflowSuppliesOnlyItsOwnDistrict() throws IOException {
    HydraulicSolver solver =
        TestModels.createSolver(NODES + "W 0 -25/[PIPES]/P R J 10 300 100/Q W J 10 300 100");

    SimulationResult result = TestModels.simulateHours(solver, 0, 1, "P");

    assertThat(result.getFlowLps(solver.findLinkIndex("Q"), 0)).isCloseTo(10, within(0.01f));
    assertThat(result.getUnservedM3()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "[PIPES]/P R J 10 0 100, P, diameter",
    "[PIPES]/P R X 10 100 100, P, undefined node",
    "[PIPES]/P R J 10 100 100/P R J 10 100 100, P, defined twice",
    "[PUMPS]/P R J HEAD C, P, curve",
    "[PUMPS]/P R J HEAD C/[CURVES]/C 0 10/C 5 20, P, does not decrease",
    "[VALVES]/P J R 100 PRV 10, P, regulates",
    "[TANKS]/T 0 9 0 5 10, T, initial level",
    "[DEMANDS]/J 1 X, J, undefined pattern"
  })
  void invalidModelNamesElement(String text, String elementId, String reason) {
    assertThatThrownBy(() -> TestModels.createSolver(NODES + text))
        .isInstanceOf(HydraulicsException.class)
        .hasMessageContainingAll('"' + elementId + '"', reason);
  }

  @Test
  void losslessValveBetweenReservoirsNamesElementAndTime() throws IOException {
    HydraulicSolver solver =
        TestModels.createSolver(
            NODES
                + "[CURVES]/C 0 0/C 1 0/[RESERVOIRS]/S 0/[VALVES]/G R S 100 GPV C/[STATUS]/G Closed/[CONTROLS]/LINK G OPEN AT TIME 2");

    assertThatThrownBy(() -> TestModels.simulateHours(solver, 0, 3))
        .isInstanceOf(HydraulicsException.class)
        .hasMessageContainingAll("time 2:00:00", "\"G\"");
  }
}
