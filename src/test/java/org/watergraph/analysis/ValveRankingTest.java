package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.analysis.PlanningNetworks.countCustomersOut;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.Topology;
import org.watergraph.model.AssetRole;

class ValveRankingTest {
  @Test
  void countsCustomersThatOnlyBothSegmentsTogetherCutOff() {
    GraphSnapshot graph =
        TestNetwork.parse("source - V1 - a - V2 - c1 - V3 - b - V4 - well; a - V5 - b")
            .toSnapshot();
    ValveRanking ranking = ValveRanking.rankValves(graph, SegmentRanking.rankSegments(graph));
    assertThat(ranking.addedCustomers().getInt(ranking.valves().indexOf(graph.findAsset("V5"))))
        .isEqualTo(1);
  }

  @Test
  void agreesWithIsolatingEachAdjacentPipe() {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      int size = 3 + random.nextInt(seed % 20 == 0 ? 300 : 50);
      GraphSnapshot graph = PlanningNetworks.createRandom(random, size).toSnapshot();
      ValveRanking ranking = ValveRanking.rankValves(graph, SegmentRanking.rankSegments(graph));
      assertThat(ranking.addedCustomers().intStream())
          .isSortedAccordingTo(Comparator.reverseOrder());
      assertThat(ranking.valves().toIntArray())
          .containsExactlyInAnyOrder(
              IntStream.range(0, size)
                  .filter(asset -> graph.getRole(asset) == AssetRole.VALVE)
                  .filter(asset -> !graph.isClosed(asset))
                  .toArray());
      int[] openPipes = PlanningNetworks.listOpenPipes(graph);
      for (int rank = 0; rank < ranking.valves().size(); rank++) {
        int valve = ranking.valves().getInt(rank);
        int expected =
            Arrays.stream(openPipes)
                .filter(p -> graph.getFromAsset(p) == valve || graph.getToAsset(p) == valve)
                .map(pipe -> countAddedCustomers(graph, pipe, valve))
                .max()
                .orElse(0);
        int worstPipe = ranking.pipes().getInt(rank);
        assertThat(ranking.addedCustomers().getInt(rank))
            .as("seed %d, valve %s", seed, graph.getAssetId(valve))
            .isEqualTo(expected)
            .isEqualTo(
                worstPipe == Topology.NONE ? 0 : countAddedCustomers(graph, worstPipe, valve));
      }
    }
  }

  private static int countAddedCustomers(GraphSnapshot graph, int pipe, int valve) {
    return countCustomersOut(graph, pipe, valve) - countCustomersOut(graph, pipe);
  }
}
