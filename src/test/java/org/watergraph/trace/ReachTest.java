package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.graph.TestNetwork.findAssets;
import static org.watergraph.graph.TestNetwork.findPipes;
import static org.watergraph.graph.TestNetwork.getAssetIds;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;

class ReachTest {
  private final GraphSnapshot graph =
      TestNetwork.parse("source - V1 - c0 -> c1 - V2 - a - tank; a - V3! - c2").toSnapshot();

  @Test
  void spreadsAgainstTheNormalFlowOfTwoWayPipes() {
    Reach reach = computeReach(List.of("tank"), List.of());
    assertThat(reach.normal().toIntArray()).isEmpty();
    assertThat(getAssetIds(graph, reach.possible())).containsExactly("a", "V2", "c1");
    assertThat(getAssetIds(graph, reach.containment().boundary())).containsExactly("V2");
    assertThat(getAssetIds(graph, reach.notice())).containsExactly("tank", "a", "V2", "c1");
  }

  @Test
  void startsAtBothEndsOfATwoWayPipe() {
    Reach reach = computeReach(List.of(), List.of("a>tank"));
    assertThat(getAssetIds(graph, reach.normal())).containsExactly("tank");
    assertThat(getAssetIds(graph, reach.possible())).containsExactly("tank", "a", "V2", "c1");
  }

  @Test
  void notifiesTheSegmentUpstreamOfAOneWayPipe() {
    Reach reach = computeReach(List.of(), List.of("c0>c1"));
    assertThat(getAssetIds(graph, reach.possible())).containsExactly("c1", "V2", "a", "tank");
    assertThat(getAssetIds(graph, reach.notice())).containsExactly("c0", "c1", "V2", "a", "tank");
  }

  private Reach computeReach(List<String> assetIds, List<String> pipeIds) {
    return Reach.computeReach(
        graph, new Failure(findAssets(graph, assetIds), findPipes(graph, pipeIds)), List.of());
  }
}
