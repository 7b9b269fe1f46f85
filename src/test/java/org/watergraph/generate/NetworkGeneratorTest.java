package org.watergraph.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.analysis.ConnectedComponents;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;

class NetworkGeneratorTest {
  @Test
  void generatesExactAssetCountInOneSuppliedComponent() {
    for (int size : new int[] {1, 2, 40, 3000, 45_000}) {
      TestNetwork network = TestNetwork.fromGenerator(new NetworkGenerator(size, size));
      assertThat(network.assets).hasSize(size);
      GraphSnapshot graph = network.toSnapshot();
      assertThat(IntStream.range(0, graph.getPipeHandleLimit())).allMatch(graph::hasPipe);
      assertThat(ConnectedComponents.findComponents(graph).components()).hasSize(1);
      assertThat(ConnectedComponents.findComponents(graph).unfed().size()).isZero();
    }
  }

  @Test
  void generatesLoopsDeterministicallyFromSeed() {
    TestNetwork network = TestNetwork.fromGenerator(new NetworkGenerator(3000, 1));
    assertThat(network.pipes).hasSizeGreaterThan(3150);
    assertThat(TestNetwork.fromGenerator(new NetworkGenerator(3000, 1)).assets)
        .isEqualTo(network.assets);
    assertThat(TestNetwork.fromGenerator(new NetworkGenerator(3000, 2)).assets)
        .isNotEqualTo(network.assets);
  }
}
