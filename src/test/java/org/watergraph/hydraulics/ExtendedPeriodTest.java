package org.watergraph.hydraulics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** R -P- J -Q- T: reservoir R or tank T supplies junction J. T holds 36 m3 per metre of level. */
class ExtendedPeriodTest {
  private static final String NETWORK =
      "[JUNCTIONS]/J 0 10/[RESERVOIRS]/R 60/[TANKS]/T 30 4 0.4999 5 1 0 C/[CURVES]/C 0 0/C 10 360/[PIPES]/Q J T 10 300 100/[VALVES]/P R J 300 FCV 10/";
  private static final int JUNCTION = 0;
  private static final int TANK = 2;
  private static final int SUPPLY = 1;

  @Test
  void tankEmptiesAndCutsOffCustomer() throws IOException {
    SimulationResult result = TestModels.simulateHours(TestModels.createSolver(NETWORK), 2, 6, "P");

    assertThat(result.getSeriesTimesH()).containsExactly(2, 3, 4, 5, 6, 7);
    assertThat(result.getPressureM(TANK, 2)).isCloseTo(2, within(1e-3f));
    assertThat(result.getEmptyTimeH(TANK)).isCloseTo(5.5, within(1e-3));
    assertThat(result.getPressureM(JUNCTION, 4)).isNaN();
    assertThat(result.findLowPressureNodes()).containsExactly(JUNCTION);
    assertThat(result.getBaselinePressureM(JUNCTION)).isCloseTo(34, within(0.01));
  }

  /** The tank holds 1.5 h of supply, less or more than a fraction of a second. */
  @ParameterizedTest
  @CsvSource({"1.99985, 1.5", "2.0000, 2"})
  void tankWithRemainderSuppliesOneMoreStep(double levelM, double expectedCutOffH)
      throws IOException {
    var scenario =
        new Scenario(0, 4 * 3600, 14, Set.of(), Set.of("P"), Set.of(), Map.of("T", levelM), false);

    SimulationResult result =
        TestModels.createSolver(NETWORK).simulateScenario(scenario, TestModels.NEVER_CANCELLED);

    assertThat(result.getFirstLowTimeH(JUNCTION)).isCloseTo(expectedCutOffH, within(1e-3));
    assertThat(result.getUnservedM3()).isCloseTo((4 - expectedCutOffH) * 36, within(0.02));
    assertThat(result.getBaselinePressureM(TANK)).isCloseTo(levelM, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({"NO, 10", "YES, 20"})
  void fullTankClosesOrOverflows(String overflow, float expectedFlowLps) throws IOException {
    String text = NETWORK.replace("FCV 10", "FCV 20").replace("1 0 C", "1 0 C " + overflow);

    SimulationResult result = TestModels.simulateHours(TestModels.createSolver(text), 2, 1);

    assertThat(result.getPressureM(TANK, 0)).isEqualTo(5);
    assertThat(result.getFlowLps(SUPPLY, 0)).isCloseTo(expectedFlowLps, within(0.01f));
  }

  /** The tank falls 1 m per hour while P is closed, and rises 1 m per hour at a setting of 20. */
  @ParameterizedTest
  @CsvSource({
    "[CONTROLS]/LINK P CLOSED AT TIME 1:30, 2.5",
    "[CONTROLS]/LINK P CLOSED AT TIME 1:30 DISABLED, 4",
    "[CONTROLS]/LINK P CLOSED AT CLOCKTIME 1 AM/[TIMES]/Start Clocktime 11 PM, 3",
    "[CONTROLS]/LINK P CLOSED AT TIME 0/LINK P 10 IF NODE T BELOW 2.75, 2.75",
    "[CONTROLS]/LINK P 5 IF NODE J ABOVE 20, 2.5",
    "[RULES]/RULE 1/IF SYSTEM TIME >= 1:30/THEN VALVE P STATUS IS CLOSED, 2.5",
    "[RULES]/RULE 1/IF SYSTEM TIME >= 1:30/THEN VALVE P STATUS IS CLOSED/DISABLED, 4",
    "[RULES]/RULE 1/IF SYSTEM CLOCKTIME = 1:57 AM/THEN VALVE P SETTING IS 5, 3.5",
    "[RULES]/RULE 1/IF TANK T LEVEL > 2.95/THEN VALVE P SETTING IS 0/ELSE VALVE P SETTING IS 10, 2.9",
    "[RULES]/RULE 1/IF SYSTEM TIME > 9/OR SYSTEM TIME >= 2/AND LINK Q STATUS IS OPEN/THEN VALVE P SETTING IS 0, 3",
    "[RULES]/RULE 1/IF SYSTEM TIME >= 2/THEN VALVE P SETTING IS 0/RULE 2/IF SYSTEM TIME >= 2/AND SYSTEM DEMAND > 9/THEN VALVE P SETTING IS 15/PRIORITY 2, 4.5",
    "[PATTERNS]/1 1 2/[TIMES]/Pattern Start 1:00, 2"
  })
  void operationsDetermineTankLevel(String text, float expectedLevelM) throws IOException {
    SimulationResult result =
        TestModels.simulateHours(TestModels.createSolver(NETWORK + text), 3, 1);

    assertThat(result.getPressureM(TANK, 0)).isCloseTo(expectedLevelM, within(0.002f));
  }

  @Test
  void closuresOverrideControlsAndOpeningOverridesPermanentClosure() throws IOException {
    String text = NETWORK + "[CONTROLS]/LINK P 10 AT TIME 1";
    HydraulicSolver closed = TestModels.createSolver(text, "P");
    var opened = new Scenario(3600, 3600, 14, Set.of(), Set.of(), Set.of("P"), Map.of(), true);

    assertThat(
            TestModels.simulateHours(TestModels.createSolver(text), 0, 3, "P")
                .getFlowLps(SUPPLY, 2))
        .isZero();
    assertThat(TestModels.simulateHours(closed, 0, 3).getFlowLps(SUPPLY, 2)).isZero();
    assertThat(closed.simulateScenario(opened, TestModels.NEVER_CANCELLED).getFlowLps(SUPPLY, 0))
        .isCloseTo(10, within(0.01f));
  }

  /** Pump A feeds pump B, so stopping A leaves B without flow. */
  @ParameterizedTest
  @CsvSource({"'', false", "LINK B OPEN AT TIME 3, true"})
  void constantPowerPumpWithoutFlowStaysOffUntilStarted(String control, boolean expectedRunning)
      throws IOException {
    HydraulicSolver solver =
        TestModels.createSolver(
            "[JUNCTIONS]/J 0/K 0/[RESERVOIRS]/R 0/S 40/[PIPES]/P K S 100 200 100/[PUMPS]/A R J POWER 5/B J K POWER 5/"
                + "[CONTROLS]/LINK A CLOSED AT TIME 1/LINK A OPEN AT TIME 3/"
                + control);
    SimulationResult result = TestModels.simulateHours(solver, 0, 5);

    assertThat(result.getFlowLps(solver.findLinkIndex("P"), 0)).isGreaterThan(10);
    assertThat(result.getFlowLps(solver.findLinkIndex("P"), 4) > 10).isEqualTo(expectedRunning);
  }

  @Test
  void failedNodeLosesItsDemandFromFractionalStart() throws IOException {
    var scenario = new Scenario(1800, 7200, 14, Set.of("J"), Set.of(), Set.of(), Map.of(), true);

    SimulationResult result =
        TestModels.createSolver(NETWORK).simulateScenario(scenario, TestModels.NEVER_CANCELLED);

    assertThat(result.getSeriesTimesH()).containsExactly(1, 2);
    assertThat(result.getFirstLowTimeH(JUNCTION)).isEqualTo(0.5);
    assertThat(result.getUnservedM3()).isCloseTo(72, within(1e-9));
    assertThat(result.getBaselineUnservedM3()).isZero();
  }

  @Test
  void cachedBaselineAndUnalteredComponentsAreNotSimulatedAgain() throws IOException {
    HydraulicSolver solver =
        TestModels.createSolver(
            NETWORK + "[JUNCTIONS]/K 0 1/[RESERVOIRS]/S 40/[PIPES]/U S K 10 100 100");
    var scenario = new Scenario(48 * 3600, 3600, Set.of("U"), false);
    int[] iterationCounts = new int[2];

    solver.simulateScenario(scenario, () -> iterationCounts[0]++);
    SimulationResult result = solver.simulateScenario(scenario, () -> iterationCounts[1]++);

    assertThat(iterationCounts[0]).isGreaterThan(96);
    assertThat(iterationCounts[1]).isEqualTo(1);
    assertThat(result.findLowPressureNodes()).containsExactly(solver.findNodeIndex("K"));
  }

  @Test
  void cancellationLeavesSolverUsable() throws IOException {
    HydraulicSolver solver = TestModels.createSolver(NETWORK);
    var scenario = new Scenario(3600, 3600, Set.of("P"), false);

    assertThatThrownBy(
            () ->
                solver.simulateScenario(
                    scenario,
                    () -> {
                      throw new CancellationException();
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(
            solver.simulateScenario(scenario, TestModels.NEVER_CANCELLED).getLowestPressureM(TANK))
        .isCloseTo(4, within(1e-3));
  }

  @Test
  void rejectsUnknownLinkAndLevelOutOfRange() throws IOException {
    HydraulicSolver solver = TestModels.createSolver(NETWORK);
    var overfilled =
        new Scenario(0, 3600, 14, Set.of(), Set.of(), Set.of(), Map.of("T", 6.0), false);

    assertThatThrownBy(() -> TestModels.simulateHours(solver, 0, 1, "X"))
        .hasMessageContaining("no link \"X\"");
    assertThatThrownBy(() -> solver.simulateScenario(overfilled, TestModels.NEVER_CANCELLED))
        .hasMessageContaining("level of tank \"T\"");
  }
}
