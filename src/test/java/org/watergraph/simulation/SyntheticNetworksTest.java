package org.watergraph.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.hydraulics.HydraulicSolver;
import org.watergraph.hydraulics.Scenario;
import org.watergraph.hydraulics.SimulationResult;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.ingest.DemoNetwork;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.model.RecordStream;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.RecordCollector;

/** The hydraulic behaviour that the manual states for the demo and for generated networks. */
class SyntheticNetworksTest {
  @Test
  void demoHasNormalPressureAndCyclingTanks() {
    assertNormalDay(createDemoSolver(), 4);
  }

  @Test
  void demoTankEmptiesAfterPumpFailure() {
    HydraulicSolver solver = createDemoSolver();

    assertThat(simulateDay(solver, "P-1").getEmptyTimeH(solver.findNodeIndex("TK-3")))
        .isBetween(11.0, 13.0);
  }

  @Test
  void demoMainBreakLeavesHospitalOnLowPressure() {
    HydraulicSolver solver = createDemoSolver();
    SimulationResult result = simulateDay(solver, "L-28");

    assertThat(result.findLowPressureNodes()).containsExactly(solver.findNodeIndex("SC-6"));
    assertThat(result.getLowestPressureM(solver.findNodeIndex("SC-6"))).isBetween(4.0, 6.0);
  }

  @ParameterizedTest
  @CsvSource({"40, 1, 0", "10000, 3, 1", "40000, 1, 3"})
  void generatedNetworkHasNormalPressureAndCyclingTanks(
      int assetCount, int seed, int expectedTankCount) {
    assertNormalDay(createSolver(new NetworkGenerator(assetCount, seed)), expectedTankCount);
  }

  private static void assertNormalDay(HydraulicSolver solver, int expectedTankCount) {
    SimulationResult result = simulateDay(solver);
    var customerPressures = new DoubleSummaryStatistics();
    int tankCount = 0;
    for (int node = 0; node < solver.getModel().nodes().size(); node++) {
      DoubleSummaryStatistics pressures = summarizePressures(result, node);
      if (solver.getModel().nodes().get(node) instanceof Node.Tank tank) {
        tankCount++;
        assertThat(pressures.getMin()).as(tank.id()).isGreaterThan(tank.minLevelM() + 1);
        assertThat(pressures.getMax() - pressures.getMin()).as(tank.id()).isGreaterThan(0.5);
      } else if (result.isWaterRequested(node)) {
        customerPressures.combine(pressures);
      }
    }
    assertThat(tankCount).isEqualTo(expectedTankCount);
    assertThat(customerPressures.getMin()).isBetween(25.0, 70.0);
    assertThat(customerPressures.getMax()).isBetween(25.0, 70.0);
  }

  private static DoubleSummaryStatistics summarizePressures(SimulationResult result, int node) {
    return IntStream.range(0, 24)
        .mapToDouble(hour -> result.getPressureM(node, hour))
        .summaryStatistics();
  }

  private static SimulationResult simulateDay(HydraulicSolver solver, String... closedLinkIds) {
    return solver.simulateScenario(
        new Scenario(0, 24 * 3600, Set.of(closedLinkIds), true), () -> {});
  }

  private static HydraulicSolver createDemoSolver() {
    try (PreparedImport demo = DemoNetwork.readRecords()) {
      return createSolver(demo);
    }
  }

  private static HydraulicSolver createSolver(RecordStream records) {
    var collector = new RecordCollector();
    records.writeTo(collector);
    AssembledNetwork network = collector.assembleNetwork();
    assertThat(network.missing()).isEmpty();
    assertThat(network.estimated()).isEmpty();
    return new HydraulicSolver(
        network.mapping().getModel(), network.mapping().getClosedLinkIds(), () -> {});
  }
}
