package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.region.RegionSearch;
import org.watergraph.store.cassandra.CassandraStore;

/** Runs the store contract on Cassandra without a mirror, and tests partition handling. */
class CassandraStoreIT extends StoreContract {
  private static final CassandraStore CASSANDRA =
      LocalCassandra.getShared().openStore(LocalCassandra.createSettings("contract", 5, true));
  private static final ClusterStore STORE = new ClusterStore(CASSANDRA, 0, 0);

  @Override
  protected GraphStore getStore() {
    return STORE;
  }

  @AfterAll
  static void closeStore() {
    STORE.close();
  }

  @Test
  void readsAllPipesOfHighDegreeAsset() {
    TestNetwork star = new TestNetwork().add(new Asset("hub", "Tank", -66, 18));
    IntStream.range(0, 5000).forEach(i -> star.add(new Asset("a" + i, "Junction", -66, 18)));
    IntStream.range(0, 100_000)
        .forEach(i -> star.add(new Pipe("p" + i, "hub", "a" + i % 5000, false)));
    CASSANDRA.getReplica().seedGraph(star);

    int pipes =
        STORE.executeQuery(
            view -> {
              int count = 0;
              PipeCursor cursor = view.createCursor(TraversalMode.DOWNSTREAM);
              for (cursor.setAsset(view.findAsset("hub")); cursor.moveNext(); ) {
                count++;
              }
              return count;
            });
    assertThat(pipes).isEqualTo(100_000);
    assertThat(
            STORE
                .<IntList>executeQuery(
                    view -> RegionSearch.findAssetsInside(view, new Circle(-66, 18, 10)))
                .size())
        .as("one cell of several pages")
        .isEqualTo(5001);
  }

  @Test
  void readsOnlyCoveredAndOccupiedCells() {
    TestNetwork network = new TestNetwork().add(new Asset("here", "Tank", -66, 18));
    IntStream.range(0, 200)
        .forEach(i -> network.add(new Asset("far" + i, "Tank", 20 + i / 10.0, 40)));
    CASSANDRA.getReplica().seedGraph(network);

    assertThat(countRowsRead(new Circle(-66, 18, 1000))).isEqualTo(1);
    // The circle covers millions of cells. It reads two top-level directory entries, one at each
    // lower level, and the asset.
    assertThat(countRowsRead(new Circle(-66, 18, 4e6))).isEqualTo(2 + 4 + 1);
  }

  @Test
  void handlesOversizedRowAndInvalidKey() {
    Line longGeometry = new Line(new Random(1).doubles(20_000, 18, 18.1).toArray());
    Pipe pipe = Pipe.builder("long", "a", "b").geometry(longGeometry).build();
    CASSANDRA.getReplica().seedGraph(TestNetwork.parse("a -> b").add(pipe));

    assertThat(STORE.<Pipe>executeQuery(view -> view.getPipe(view.findPipe("long"))))
        .isEqualTo(pipe);
    for (String id : List.of("", "x".repeat(70_000))) {
      assertThat(
              STORE.<List<Integer>>executeQuery(
                  view -> List.of(view.findAsset(id), view.findPipe(id))))
          .containsOnly(GraphView.NONE);
    }
  }

  private static long countRowsRead(Shape shape) {
    long before = CASSANDRA.getRowsRead();
    assertThat(
            STORE.<List<String>>executeQuery(
                view -> TestNetwork.getAssetIds(view, RegionSearch.findAssetsInside(view, shape))))
        .containsExactly("here");
    return CASSANDRA.getRowsRead() - before;
  }
}
