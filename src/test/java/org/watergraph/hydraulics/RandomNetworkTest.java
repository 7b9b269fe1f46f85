package org.watergraph.hydraulics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.ValveType;

/** Mass and energy balance on seeded networks with loops, check valves, PRVs and closures. */
class RandomNetworkTest {
  private static final int NODE_COUNT = 60;
  private static final int HOUR_COUNT = 6;

  @Test
  void conservesMassAndEnergy() {
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      HydraulicModel model = createModel(random);
      var solver = new HydraulicSolver(model, Set.of(), TestModels.NEVER_CANCELLED);
      SimulationResult result =
          TestModels.simulateHours(
              solver, 1, HOUR_COUNT, "L" + random.nextInt(2, 10), "L" + random.nextInt(10, 60));
      for (int sample = 0; sample < HOUR_COUNT; sample++) {
        assertBalance(solver, result, sample, "seed " + seed + ", sample " + sample);
      }
    }
  }

  @Test
  void chordStepsConserveMassAndEnergyOnMesh() {
    HydraulicModel model = GridModels.createGrid(40, 1);
    var solver = new HydraulicSolver(model, Set.of(), TestModels.NEVER_CANCELLED);
    SimulationResult result = TestModels.simulateHours(solver, 2, 12, GridModels.FIRST_MAIN_ID);
    for (int sample = 0; sample < 12; sample++) {
      assertBalance(solver, result, sample, "sample " + sample);
    }
  }

  @Test
  void resultsDoNotDependOnCacheOrThreads() {
    HydraulicModel model = createModel(new Random(1));
    var shared = new HydraulicSolver(model, Set.of(), TestModels.NEVER_CANCELLED);

    IntStream.range(0, 40)
        .parallel()
        .forEach(
            run -> {
              var fresh = new HydraulicSolver(model, Set.of(), TestModels.NEVER_CANCELLED);
              SimulationResult expected = TestModels.simulateHours(fresh, run % 12, 2, "L5");
              SimulationResult actual = TestModels.simulateHours(shared, run % 12, 2, "L5");
              for (int node = 0; node < NODE_COUNT; node++) {
                assertThat(actual.getLowestPressureM(node))
                    .isEqualTo(expected.getLowestPressureM(node));
              }
            });
  }

  private static void assertBalance(
      HydraulicSolver solver, SimulationResult result, int sample, String context) {
    HydraulicModel model = solver.getModel();
    double[] inflowLps = new double[model.nodes().size()];
    for (int index = 0; index < model.links().size(); index++) {
      Link link = model.links().get(index);
      int from = solver.findNodeIndex(link.fromId());
      int to = solver.findNodeIndex(link.toId());
      double flow = result.getFlowLps(index, sample);
      inflowLps[from] -= flow;
      inflowLps[to] += flow;
      if (link instanceof Link.Pipe pipe && flow != 0) {
        double lossM =
            result.getPressureM(from, sample)
                + model.nodes().get(from).elevationM()
                - result.getPressureM(to, sample)
                - model.nodes().get(to).elevationM();
        assertThat(lossM)
            .as("%s, %s", context, link)
            .isCloseTo(
                TestModels.computeFrictionM(
                    flow, pipe.lengthM(), pipe.diameterMm(), pipe.roughness()),
                within(0.01));
        assertThat(pipe.hasCheckValve() && flow < -0.01).as("%s, %s", context, link).isFalse();
      } else if (link instanceof Link.Valve valve && flow > 0.01) {
        assertThat((double) result.getPressureM(to, sample))
            .as("%s, %s", context, link)
            .isLessThan(valve.setting() + 0.01);
      }
    }
    for (int node = 0; node < inflowLps.length; node++) {
      if (model.nodes().get(node) instanceof Node.Junction junction) {
        float pressure = result.getPressureM(node, sample);
        Demand category = junction.demands().getFirst();
        int hour = (int) result.getSeriesTimesH()[sample];
        double demand =
            category.baseLps()
                * model.patterns().stream()
                    .filter(pattern -> pattern.id().equals(category.patternId()))
                    .mapToDouble(pattern -> pattern.multipliers().get(hour))
                    .findFirst()
                    .orElse(1);
        assertThat(inflowLps[node])
            .as("%s, %s", context, junction)
            .isBetween(
                computeDelivery(demand, pressure - 0.003) - 0.002,
                computeDelivery(demand, pressure + 0.003) + 0.002);
      }
    }
  }

  private static double computeDelivery(double demandLps, double pressureM) {
    return Double.isNaN(pressureM)
        ? 0
        : demandLps * Math.sqrt(Math.clamp(pressureM / Scenario.DEFAULT_MIN_PRESSURE_M, 0, 1));
  }

  private static HydraulicModel createModel(Random random) {
    List<Node> nodes =
        new ArrayList<>(
            List.of(
                new Node.Reservoir("N0", 60, null),
                new Node.Tank("N1", 45, 2, 0, 4, 8, 0, null, false)));
    List<Link> links = new ArrayList<>();
    for (int node = 2; node < NODE_COUNT; node++) {
      nodes.add(new Node.Junction("N" + node, random.nextDouble(50), random.nextDouble(0.1, 4)));
    }
    for (int index = 2; index < NODE_COUNT + 25; index++) {
      int to = index < NODE_COUNT ? index : random.nextInt(1, NODE_COUNT);
      String fromId = "N" + random.nextInt(to);
      if (index < NODE_COUNT && random.nextInt(12) == 0) {
        links.add(
            new Link.Valve(
                "L" + index,
                fromId,
                "N" + to,
                LinkStatus.ACTIVE,
                ValveType.PRV,
                150,
                random.nextDouble(5, 40),
                1,
                null));
      } else {
        links.add(
            new Link.Pipe(
                "L" + index,
                fromId,
                "N" + to,
                LinkStatus.OPEN,
                random.nextDouble(5, 800),
                random.nextDouble(50, 300),
                110,
                0,
                random.nextInt(8) == 0,
                0,
                0));
      }
    }
    return new HydraulicModel(nodes, links);
  }
}
