package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;

class ConnectedComponentsTest {
  @Test
  void agreesWithTraversalFromEveryAsset() {
    for (int seed = 0; seed < 200; seed++) {
      TestNetwork network = TestNetwork.createRandom(new Random(seed), 40);
      network.assets.remove("a7");
      GraphSnapshot graph = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      ConnectedComponents components = ConnectedComponents.findComponents(graph);
      assertThat(components.components())
          .as("seed %d", seed)
          .map(ConnectedComponents.Component::size)
          .isEqualTo(
              network.assets.keySet().stream()
                  .map(
                      id ->
                          reference
                              .computeDepths(
                                  Set.of(id),
                                  TraversalMode.UNDIRECTED_WITH_CLOSED,
                                  Set.of(),
                                  Set.of())
                              .keySet())
                  .distinct()
                  .map(Set::size)
                  .sorted(Comparator.reverseOrder())
                  .toList());
      assertThat(components.detached().size())
          .isEqualTo(39 - components.components().getFirst().size());
      Set<String> unsupplied =
          ReferenceAlgorithms.subtractSet(
              network.assets.keySet(), reference.findSourceSupplied(Set.of(), Set.of()));
      assertThat(TestNetwork.getAssetIds(graph, components.unfed()))
          .containsExactlyInAnyOrderElementsOf(
              unsupplied.stream().filter(id -> !network.assets.get(id).closed()).toList());
    }
  }
}
