package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.store.memory.MemoryStore;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.IsolationPlan;

class SegmentRankingTest {
  @Test
  void respectsOneWayPipesInsideASegment() {
    // c1 and c2 share a segment with two inlets, but only the inlet through b supplies c2.
    assertThat(
            countCustomersOut("source - V1 - c1 -> x; well - V2 - b - V3 - c2 -> x; b - y", "b>y"))
        .isEqualTo(1);
  }

  @Test
  void cutsOffEveryBranchOfABoundaryValve() {
    assertThat(countCustomersOut("source - V1 - c1; V1 - a - b", "a>b")).isEqualTo(1);
  }

  @Test
  void changesTopologyVersionWithEveryRankedAttribute() {
    TestNetwork network = TestNetwork.parse("source - c1");
    Asset customer = network.assets.get("c1");
    for (Asset.Builder changed :
        List.of(customer.toBuilder().criticality(5), customer.toBuilder().properties(40))) {
      MemoryStore store = new MemoryStore(5);
      store.seedGraph(network);
      long version = store.getSnapshot().getTopologyVersion();
      store.applyChanges(
          new ChangeBatch(
              network.getNextPosition(),
              List.of(changed.build()),
              List.of(),
              List.of(),
              List.of()));
      assertThat(store.getSnapshot().getTopologyVersion()).isNotEqualTo(version);
    }
  }

  @Test
  void agreesWithIsolatingEachPipe() {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      int size = 3 + random.nextInt(seed % 20 == 0 ? 300 : 50);
      GraphSnapshot graph = PlanningNetworks.createRandom(random, size).toSnapshot();
      SegmentRanking ranking = SegmentRanking.rankSegments(graph);
      int[] openPipes = PlanningNetworks.listOpenPipes(graph);
      for (int pipe : openPipes) {
        assertMatchesIsolation(graph, ranking, pipe, seed);
      }
      assertThat(ranking.getOrder().toIntArray())
          .containsExactlyInAnyOrder(
              Arrays.stream(openPipes).map(ranking::getPipeSegment).distinct().toArray());
      assertThat(ranking.getOrder().intStream().map(ranking::getCustomerCount))
          .isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  private static void assertMatchesIsolation(
      GraphSnapshot graph, SegmentRanking ranking, int pipe, int seed) {
    IsolationPlan plan = PlanningNetworks.isolatePipe(graph, pipe);
    AssetTotals out = PlanningNetworks.sumOut(graph, plan);
    int segment = ranking.getPipeSegment(pipe);
    assertThat(
            List.of(
                ranking.getCustomerCount(segment),
                ranking.getPropertyCount(segment),
                ranking.getCriticalCount(segment),
                ranking.getOnStorageCount(segment),
                ranking.getCloseCount(segment),
                ranking.getLengthM(segment),
                true))
        .as("seed %d, pipe %s", seed, graph.getPipeId(pipe))
        .isEqualTo(
            List.of(
                out.getCustomerCount(),
                out.getPropertyCount(),
                out.getCriticalAssets().size(),
                new AssetTotals(graph, plan.outage().onStorage()).getCustomerCount(),
                plan.isolation().close().size(),
                plan.isolation()
                    .pipes()
                    .intStream()
                    .filter(graph::canCarryWater)
                    .mapToDouble(graph::getLengthM)
                    .sum(),
                plan.isolation().pipes().contains(ranking.getPipe(segment))));
  }

  private static int countCustomersOut(String notation, String pipeId) {
    GraphSnapshot graph = TestNetwork.parse(notation).toSnapshot();
    SegmentRanking ranking = SegmentRanking.rankSegments(graph);
    return ranking.getCustomerCount(ranking.getPipeSegment(graph.findPipe(pipeId)));
  }
}
