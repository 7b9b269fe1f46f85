package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Failure;
import org.watergraph.trace.Outage;

class CriticalityTest {
  @Test
  void omitsParallelPipesFromRanking() {
    GraphSnapshot graph = TestNetwork.parse("source -> a -> b; a -> b").toSnapshot();
    assertThat(TestNetwork.getPipeIds(graph, Criticality.rankFailures(graph).pipes().getHandles()))
        .containsExactly("source>a");
  }

  @Test
  void agreesWithFailingEachElementSeparately() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(50));
      GraphSnapshot graph = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      Criticality criticality = Criticality.rankFailures(graph);
      assertRanks(
          seed,
          criticality.assets(),
          graph::getAssetId,
          reference,
          network.assets.keySet(),
          id -> reference.findLost(Set.of(id), Set.of()));
      assertRanks(
          seed,
          criticality.pipes(),
          graph::getPipeId,
          reference,
          network.pipes.keySet(),
          id -> reference.findLost(Set.of(), Set.of(id)));
    }
  }

  @Test
  void separatesDryCustomersFromThoseOnStorage() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      GraphSnapshot graph = PlanningNetworks.createRandom(random, 30).toSnapshot();
      Criticality criticality = Criticality.rankFailures(graph);
      assertMatchesOutages(
          graph, criticality.assets(), asset -> new Failure(IntList.of(asset), IntList.of()), seed);
      assertMatchesOutages(
          graph, criticality.pipes(), pipe -> new Failure(IntList.of(), IntList.of(pipe)), seed);
    }
  }

  private static void assertMatchesOutages(
      GraphSnapshot graph, CriticalityRanking ranking, IntFunction<Failure> toFailure, int seed) {
    for (int rank = 0; rank < ranking.getHandles().size(); rank++) {
      Outage outage =
          Outage.computeOutage(graph, toFailure.apply(ranking.getHandles().getInt(rank)));
      assertThat(
              List.of(ranking.getDryCustomerCount(rank), ranking.getOnStorageCustomerCount(rank)))
          .as("seed %d", seed)
          .containsExactly(
              new AssetTotals(graph, outage.dry()).getCustomerCount(),
              new AssetTotals(graph, outage.onStorage()).getCustomerCount());
    }
  }

  private static void assertRanks(
      int seed,
      CriticalityRanking ranking,
      IntFunction<String> ids,
      ReferenceAlgorithms reference,
      Set<String> allIds,
      Function<String, Set<String>> findLost) {
    List<Integer> ranks = IntStream.range(0, ranking.getHandles().size()).boxed().toList();
    assertThat(ranks).map(ranking::getLostCount).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(ranks)
        .as("seed %d", seed)
        .map(
            rank ->
                ids.apply(ranking.getHandles().getInt(rank))
                    + " "
                    + ranking.getLostCount(rank)
                    + " "
                    + ranking.getCustomerCount(rank))
        .containsExactlyInAnyOrderElementsOf(
            allIds.stream()
                .filter(id -> !findLost.apply(id).isEmpty())
                .map(
                    id ->
                        id
                            + " "
                            + findLost.apply(id).size()
                            + " "
                            + reference.countCustomers(findLost.apply(id)))
                .toList());
  }
}
