package org.watergraph.bench;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.region.RegionSearch;
import org.watergraph.store.LocalCassandra;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.trace.BreadthFirstTraversal;

/**
 * On one local Cassandra node with no mirror: the rate of seeding, the time of a 2,000-asset blast
 * radius, and the rows that a fixed circle reads as the network elsewhere grows tenfold.
 *
 * <p>Argument: the assets in the smaller network (20,000).
 */
public final class ClusterSpeed {
  private ClusterSpeed() {}

  public static void main(String[] args) {
    TestNetwork baseNetwork =
        TestNetwork.fromGenerator(
            new NetworkGenerator(args.length > 0 ? Integer.parseInt(args[0]) : 20_000, 1));
    Asset center = List.copyOf(baseNetwork.assets.values()).get(baseNetwork.assets.size() / 2);
    Circle circle = new Circle(center.lng(), center.lat(), 500);
    try (LocalCassandra node = new LocalCassandra(1, Map.of("CASSANDRA_HEAP", "2g"));
        CassandraStore store = node.openStore(LocalCassandra.createSettings("speed", 5, true))) {
      for (TestNetwork network : List.of(baseNetwork, replicateTenTimes(baseNetwork))) {
        long startNanos = System.nanoTime();
        store.getReplica().seedGraph(network);
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        int elementCount = network.assets.size() + network.pipes.size();
        System.out.printf(
            "Seed: %,d assets and pipes in %.1f s, %,.0f a second%n",
            elementCount, seconds, elementCount / seconds);

        long before = store.getRowsRead();
        int hits = store.executeQuery(view -> RegionSearch.findAssetsInside(view, circle).size());
        System.out.printf("Circle: %,d hits from %,d rows%n", hits, store.getRowsRead() - before);
      }
      String start = findAssetWithBlastRadius(baseNetwork.toSnapshot(), 2000);
      Function<GraphView, BreadthFirstTraversal> query =
          view ->
              BreadthFirstTraversal.traverseFrom(
                  view, view.findAsset(start), TraversalMode.DOWNSTREAM);
      BreadthFirstTraversal traversal = store.executeQuery(query);
      System.out.printf(
          "Blast radius: %,d assets in %d waves, median %.0f ms%n",
          traversal.assets().size() - 1,
          traversal.waveSizes().size() - 1,
          measureMedianMs(40, () -> store.executeQuery(query)));
    }
  }

  /** Returns the median of {@code runCount} runs, after as many warm-up runs. */
  static double measureMedianMs(int runCount, Runnable task) {
    double[] times = new double[2 * runCount];
    for (int i = 0; i < times.length; i++) {
      long startNanos = System.nanoTime();
      task.run();
      times[i] = (System.nanoTime() - startNanos) / 1e6;
    }
    Arrays.sort(times, runCount, times.length);
    return times[runCount + runCount / 2];
  }

  /** Returns the asset with the smallest blast radius of at least {@code size}. */
  private static String findAssetWithBlastRadius(GraphSnapshot graph, int size) {
    int[] sizes =
        IntStream.range(0, graph.getAssetHandleLimit())
            .map(
                asset ->
                    BreadthFirstTraversal.traverseFrom(graph, asset, TraversalMode.DOWNSTREAM)
                        .assets()
                        .size())
            .toArray();
    return graph.getAssetId(
        IntStream.range(0, sizes.length)
            .filter(asset -> sizes[asset] > size)
            .boxed()
            .min(Comparator.comparingInt(asset -> sizes[asset]))
            .orElseThrow());
  }

  /** Returns {@code baseNetwork} with nine copies shifted east. */
  private static TestNetwork replicateTenTimes(TestNetwork baseNetwork) {
    TestNetwork combined = new TestNetwork();
    for (int copy = 0; copy < 10; copy++) {
      String prefix = copy == 0 ? "" : copy + ":";
      double offsetDegrees = 5.0 * copy;
      for (Asset asset : baseNetwork.assets.values()) {
        combined.add(
            Asset.builder(
                    prefix + asset.id(), asset.type(), asset.lng() + offsetDegrees, asset.lat())
                .criticality(asset.criticality())
                .cost(asset.cost())
                .health(asset.health())
                .demandLps(asset.demandLps())
                .closed(asset.closed())
                .build());
      }
      for (Pipe pipe : baseNetwork.pipes.values()) {
        combined.add(
            Pipe.builder(prefix + pipe.id(), prefix + pipe.from(), prefix + pipe.to())
                .twoWay(pipe.twoWay())
                .closed(pipe.closed())
                .lengthM(pipe.lengthM())
                .diameterMm(pipe.diameterMm())
                .geometry(
                    pipe.geometry() == null ? null : shiftEast(pipe.geometry(), offsetDegrees))
                .build());
      }
    }
    return combined;
  }

  private static Line shiftEast(Line line, double offsetDegrees) {
    return new Line(
        IntStream.range(0, 2 * line.getPointCount())
            .mapToDouble(i -> i % 2 == 0 ? line.getLng(i / 2) + offsetDegrees : line.getLat(i / 2))
            .toArray());
  }
}
