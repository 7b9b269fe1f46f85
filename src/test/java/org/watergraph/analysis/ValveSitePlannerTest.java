package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.watergraph.analysis.ValveSitePlanner.Plan;
import org.watergraph.analysis.ValveSitePlanner.PlannedSite;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

class ValveSitePlannerTest {
  private static final int SITE_COUNT = 3;

  @Test
  void measuresTheSameMeanAsAddingEachValve() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      TestNetwork network = PlanningNetworks.createRandom(random, 3 + random.nextInt(50));
      GraphSnapshot graph = network.toSnapshot();
      Plan plan = ValveSitePlanner.planSites(graph, SegmentRanking.rankSegments(graph), 6);
      assertThat(plan.meanCustomers()).isCloseTo(measureMean(network), within(1e-9));
      for (PlannedSite planned : plan.sites()) {
        network = addValve(network, graph, planned);
        assertThat(planned.meanCustomers())
            .as("seed %d", seed)
            .isCloseTo(measureMean(network), within(1e-9));
      }
    }
  }

  @Test
  void choosesTheBestSiteAtEachStep() {
    for (int seed = 0; seed < 80; seed++) {
      Random random = new Random(seed);
      TestNetwork network = PlanningNetworks.createRandom(random, 3 + random.nextInt(14));
      GraphSnapshot graph = network.toSnapshot();
      Plan plan = ValveSitePlanner.planSites(graph, SegmentRanking.rankSegments(graph), SITE_COUNT);
      assertThat(plan.optimalCount()).isGreaterThanOrEqualTo(SITE_COUNT);
      double mean = plan.meanCustomers();
      for (PlannedSite planned : plan.sites()) {
        assertThat(planned.meanCustomers())
            .as("seed %d", seed)
            .isLessThan(mean)
            .isCloseTo(findBestMean(network), within(1e-9));
        network = addValve(network, graph, planned);
        mean = planned.meanCustomers();
      }
      if (plan.sites().size() < SITE_COUNT) {
        assertThat(findBestMean(network)).as("seed %d", seed).isCloseTo(mean, within(1e-9));
      }
    }
  }

  private static double findBestMean(TestNetwork network) {
    List<Double> means = new ArrayList<>(List.of(measureMean(network)));
    GraphSnapshot graph = network.toSnapshot();
    for (int openPipe : PlanningNetworks.listOpenPipes(graph)) {
      Pipe pipe = graph.getPipe(openPipe);
      means.add(measureMean(addValve(network, pipe, pipe.from())));
      means.add(measureMean(addValve(network, pipe, pipe.to())));
    }
    return means.stream().min(Double::compare).orElseThrow();
  }

  private static double measureMean(TestNetwork network) {
    GraphSnapshot graph = network.toSnapshot();
    double lengthM = 0;
    double exposure = 0;
    for (int pipe : PlanningNetworks.listOpenPipes(graph)) {
      lengthM += graph.getLengthM(pipe);
      exposure += graph.getLengthM(pipe) * PlanningNetworks.countCustomersOut(graph, pipe);
    }
    return lengthM == 0 ? 0 : exposure / lengthM;
  }

  private static TestNetwork addValve(
      TestNetwork network, GraphSnapshot graph, PlannedSite planned) {
    return addValve(
        network,
        network.pipes.get(graph.getPipeId(planned.site().pipe())),
        graph.getAssetId(planned.site().asset()));
  }

  private static TestNetwork addValve(TestNetwork network, Pipe pipe, String assetId) {
    TestNetwork copy = new TestNetwork();
    copy.assets.putAll(network.assets);
    copy.pipes.putAll(network.pipes);
    String valve = "new" + network.assets.size();
    boolean atFrom = pipe.from().equals(assetId);
    return copy.add(Asset.builder(valve, "Valve", -66, 18).build())
        .add(createPart(pipe, pipe.id(), atFrom, valve, pipe.lengthM()))
        .add(createPart(pipe, valve, !atFrom, valve, 0));
  }

  private static Pipe createPart(
      Pipe pipe, String id, boolean startsAtValve, String valve, double lengthM) {
    return Pipe.builder(id, startsAtValve ? valve : pipe.from(), startsAtValve ? pipe.to() : valve)
        .twoWay(pipe.twoWay())
        .closed(pipe.closed())
        .lengthM(lengthM)
        .build();
  }
}
