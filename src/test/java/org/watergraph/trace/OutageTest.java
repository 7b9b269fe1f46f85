package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;

class OutageTest {
  @Test
  void keepsSupplyThroughParallelPipe() {
    GraphView view = TestNetwork.parse("source -> a -> b; a -> b").toSnapshot();
    Outage outage = Outage.computeOutage(view, createFailure(view, Set.of(), Set.of("a>b")));
    assertThat(TestNetwork.getAssetIds(view, outage.dry())).isEmpty();
    assertThat(TestNetwork.getAssetIds(view, outage.onStorage())).isEmpty();
  }

  @Test
  void reportsAssetsReachableFromTankAsOnStorage() {
    GraphView view = TestNetwork.parse("source -> pump -> a -> b - tank -> c1").toSnapshot();
    Outage outage = Outage.computeOutage(view, createFailure(view, Set.of("pump"), Set.of()));
    assertThat(TestNetwork.getAssetIds(view, outage.dry())).containsExactly("a");
    assertThat(TestNetwork.getAssetIds(view, outage.onStorage()))
        .containsExactly("b", "tank", "c1");
  }

  @Test
  void agreesWithTraversalFromEverySupply() {
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(60));
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      Set<String> assets = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 4);
      Set<String> pipes = ReferenceAlgorithms.sampleIds(random, network.pipes.keySet(), 4);
      Outage outage = Outage.computeOutage(view, createFailure(view, assets, pipes));
      assertThat(TestNetwork.getAssetIds(view, outage.dry()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(reference.findDry(assets, pipes));
      assertThat(TestNetwork.getAssetIds(view, outage.onStorage()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(reference.findOnStorage(assets, pipes));
    }
  }

  static Failure createFailure(GraphView view, Set<String> assets, Set<String> pipes) {
    return new Failure(TestNetwork.findAssets(view, assets), TestNetwork.findPipes(view, pipes));
  }
}
