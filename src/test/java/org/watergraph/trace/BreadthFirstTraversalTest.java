package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.analysis.ConnectedComponents;
import org.watergraph.analysis.Criticality;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

class BreadthFirstTraversalTest {
  @Test
  void visitsEachAssetOnceAcrossThirtyDiamonds() {
    GraphView view =
        TestNetwork.parse(
                IntStream.range(0, 30)
                    .mapToObj(
                        i ->
                            "j%1$d -> up%1$d -> j%2$d; j%1$d -> down%1$d -> j%2$d"
                                .formatted(i, i + 1))
                    .collect(Collectors.joining(";")))
            .toSnapshot();
    BreadthFirstTraversal traversal =
        BreadthFirstTraversal.traverseFrom(view, view.findAsset("j0"), TraversalMode.DOWNSTREAM);
    assertThat(traversal.getAssetsAfterStarts().size()).isEqualTo(90);
    assertThat(traversal.waveSizes().size()).isEqualTo(61);
  }

  @Test
  void followsNormalFlowAndStopsAtClosedElements() {
    GraphView view =
        TestNetwork.parse("a - b - c1; c1 -> a; b -! d; b - V1! - e; f - b").toSnapshot();
    assertThat(
            TestNetwork.getAssetIds(
                view,
                BreadthFirstTraversal.traverseFrom(
                        view, view.findAsset("a"), TraversalMode.DOWNSTREAM)
                    .getAssetsAfterStarts()))
        .containsExactly("b", "c1");
  }

  @Test
  void handlesMillionAssetChainWithoutStackOverflow() {
    int length = 1_000_000;
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(new Chain(length));
    GraphSnapshot view = store.getSnapshot();
    int source = view.findAsset("0");
    int last = view.findAsset(Integer.toString(length - 1));
    assertThat(
            BreadthFirstTraversal.traverseFrom(view, last, TraversalMode.UPSTREAM)
                .waveSizes()
                .size())
        .isEqualTo(length);
    Failure middle = new Failure(IntList.of(view.findAsset("500000")), IntList.of());
    assertThat(Outage.computeOutage(view, middle).dry().size()).isEqualTo(499_999);
    assertThat(Isolation.isolateFailure(view, middle, IntList.of()).segment().size())
        .isEqualTo(length);
    assertThat(
            new ShortestPathSearch(view, source, ShortestPathSearch.Weight.HOPS, true)
                .findAllRoutes(last, 1)
                .getFirst()
                .pipes()
                .size())
        .isEqualTo(length - 1);
    assertThat(Criticality.rankFailures(view).pipes().getLostCount(0)).isEqualTo(length - 1);
    assertThat(ConnectedComponents.findComponents(view).components()).hasSize(1);
  }

  private record Chain(int length) implements GraphProjection {
    @Override
    public ReplicationPosition position() {
      return new ReplicationPosition("chain", 1, 1);
    }

    @Override
    public Provenance provenance() {
      return Provenance.SURVEYED;
    }

    @Override
    public void forEachAsset(Consumer<Asset> sink) {
      for (int i = 0; i < length; i++) {
        sink.accept(new Asset(Integer.toString(i), i == 0 ? "Well" : "Junction", i * 1e-5, 0));
      }
    }

    @Override
    public void forEachPipe(Consumer<Pipe> sink) {
      for (int i = 1; i < length; i++) {
        sink.accept(new Pipe("p" + i, Integer.toString(i - 1), Integer.toString(i), true));
      }
    }
  }
}
