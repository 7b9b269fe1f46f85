package org.watergraph.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.Circle;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.region.RegionSearch;
import org.watergraph.store.LocalCassandra;
import org.watergraph.store.cassandra.CassandraStore;

/**
 * The cells, candidates and time of circles at precisions 4 to 7, on one local Cassandra node with
 * no mirror. Each figure is the mean over circles around five assets.
 *
 * <p>Argument: the assets in the network (100,000).
 */
public final class PrecisionDial {
  private static final int CIRCLE_COUNT = 5;

  private PrecisionDial() {}

  public static void main(String[] args) {
    TestNetwork network = new TestNetwork();
    new NetworkGenerator(args.length > 0 ? Integer.parseInt(args[0]) : 100_000, 1)
        .forEachAsset(record -> network.add(record.asset()));
    List<Asset> assets = List.copyOf(network.assets.values());
    List<Asset> centers =
        new Random(1).ints(CIRCLE_COUNT, 0, assets.size()).mapToObj(assets::get).toList();
    GraphSnapshot memory = network.toSnapshot();
    List<String> table =
        new ArrayList<>(
            List.of(
                "| Radius | Precision | Cells | Candidates | Hits | Time |",
                "|---|---|---|---|---|---|"));
    try (LocalCassandra node = new LocalCassandra(1, Map.of("CASSANDRA_HEAP", "2g"))) {
      for (int precision = 4; precision <= 7; precision++) {
        try (CassandraStore store =
            node.openStore(LocalCassandra.createSettings("dial", precision, true))) {
          store.getReplica().seedGraph(network);
          for (int radiusM : new int[] {100, 1000, 5000}) {
            table.add(measureRow(store, memory, centers, radiusM, precision));
          }
        }
      }
    }
    table.subList(2, table.size()).sort(null);
    table.forEach(System.out::println);
  }

  private static String measureRow(
      CassandraStore store, GraphSnapshot memory, List<Asset> centers, int radiusM, int precision) {
    double cells = 0;
    double hits = 0;
    double ms = 0;
    AtomicLong candidates = new AtomicLong();
    for (Asset center : centers) {
      Circle circle = new Circle(center.lng(), center.lat(), radiusM);
      int found = store.executeQuery(view -> RegionSearch.findAssetsInside(view, circle).size());
      if (found != RegionSearch.findAssetsInside(memory, circle).size()) {
        throw new IllegalStateException("The cluster and memory disagree around " + center.id());
      }
      store
          .<GraphView>executeQuery(view -> view)
          .forEachCandidate(circle, (asset, certain) -> candidates.incrementAndGet());
      cells += (double) GeohashCell.countCovering(circle.getBounds(), 5 * precision);
      hits += found;
      ms +=
          ClusterSpeed.measureMedianMs(
              3, () -> store.executeQuery(view -> RegionSearch.findAssetsInside(view, circle)));
    }
    return "| %,5d m | %d | %,.0f | %,d | %,.0f | %.1f ms |"
        .formatted(
            radiusM,
            precision,
            cells / CIRCLE_COUNT,
            candidates.get() / CIRCLE_COUNT,
            hits / CIRCLE_COUNT,
            ms / CIRCLE_COUNT);
  }
}
