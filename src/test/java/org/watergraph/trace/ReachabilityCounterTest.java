package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Pipe;

class ReachabilityCounterTest {
  @Test
  void agreesWithOneSearchPerStartSet() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(60));
      network.pipes.replaceAll(
          (id, pipe) -> new Pipe(id, pipe.from(), pipe.to(), random.nextInt(6) == 0));
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      List<Set<String>> startSets =
          Stream.generate(() -> ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 3))
              .limit(20)
              .toList();
      int[] expected =
          startSets.stream()
              .map(
                  starts ->
                      reference
                          .computeDepths(starts, TraversalMode.FORWARD_SUPPLY, Set.of(), Set.of())
                          .keySet())
              .mapToInt(reference::countCustomers)
              .toArray();
      assertThat(
              ReachabilityCounter.countReachable(
                  view,
                  startSets.stream().map(starts -> TestNetwork.findAssets(view, starts)).toList(),
                  cursor -> true,
                  view::isCustomer))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }
}
