package org.watergraph.bench;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.watergraph.analysis.Criticality;
import org.watergraph.analysis.CriticalityRanking;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.geo.Polygon;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.Route;
import org.watergraph.trace.ShortestPathSearch;

/** Samples query parameters with a given result size from a generated network. */
final class QuerySampler {
  record Disc(double lng, double lat, double radiusM) {
    /** Returns the closed ring of a twelve-vertex star inscribed in the disc. */
    List<double[]> getStarVertices() {
      return IntStream.rangeClosed(0, 12)
          .mapToObj(
              vertex -> {
                double radiusDegrees =
                    (vertex % 2 == 0 ? 1 : 0.7) * radiusM / Earth.METRES_PER_DEGREE;
                double angle = vertex % 12 * Math.PI / 6;
                return new double[] {
                  roundDegrees(
                      lng + radiusDegrees * Math.cos(angle) / Math.cos(Math.toRadians(lat))),
                  roundDegrees(lat + radiusDegrees * Math.sin(angle))
                };
              })
          .toList();
    }

    Shape toShape(boolean star) {
      return star
          ? new Polygon(
              List.of(
                  new Line(getStarVertices().stream().flatMapToDouble(Arrays::stream).toArray())))
          : new Circle(lng, lat, radiusM);
    }

    String toGeoJson() {
      return getStarVertices().stream()
          .map(Arrays::toString)
          .collect(Collectors.joining(",", "{\"type\":\"Polygon\",\"coordinates\":[[", "]]}"));
    }

    MinimalHttpClient.Request toRequest(boolean star) {
      return star
          ? new MinimalHttpClient.Request("/api/polygon", toGeoJson())
          : new MinimalHttpClient.Request(
              "/api/circle?lng=" + lng + "&lat=" + lat + "&radius_m=" + radiusM);
    }

    private static double roundDegrees(double degrees) {
      return Math.rint(degrees * 1e8) / 1e8;
    }
  }

  record Endpoints(String from, String to) {}

  final GraphSnapshot graph;
  private final Random random = new Random(7);

  QuerySampler(NetworkGenerator generator) {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(new GeneratorProjection(generator));
    graph = store.getSnapshot();
  }

  /** Returns assets with about {@code size} assets downstream. */
  List<String> sampleByImpactSize(int size, int count) {
    return sampleAssets(
        count, asset -> Math.abs(countDownstream(asset, 2 * size) - size) <= size / 10);
  }

  /** Returns the source with the most assets downstream. */
  String findLargestSource() {
    return graph.getAssetId(
        graph
            .getSupplies()
            .intStream()
            .filter(asset -> graph.getRole(asset) == AssetRole.SOURCE)
            .boxed()
            .max(Comparator.comparingInt(asset -> countDownstream(asset, Integer.MAX_VALUE)))
            .orElseThrow());
  }

  /** Returns valves whose failure cuts off about {@code size} assets. */
  List<String> findValvesByOutageSize(int size, int count) {
    CriticalityRanking ranking = Criticality.rankFailures(graph).assets();
    return IntStream.range(0, ranking.getHandles().size())
        .filter(rank -> Math.abs(ranking.getLostCount(rank) - size) <= size / 10)
        .map(ranking.getHandles()::getInt)
        .filter(asset -> graph.getRole(asset) == AssetRole.VALVE)
        .limit(count)
        .mapToObj(graph::getAssetId)
        .toList();
  }

  List<String> samplePassageAssets(int count) {
    return sampleAssets(count, asset -> graph.getRole(asset) == AssetRole.PASSAGE);
  }

  /** Returns discs whose circle, or star, contains about {@code hitCount} assets. */
  List<Disc> sampleDiscs(int hitCount, boolean star, int count) {
    List<Disc> discs = new ArrayList<>();
    while (discs.size() < count) {
      int center = random.nextInt(graph.getAssetHandleLimit());
      Disc disc = new Disc(graph.getLng(center), graph.getLat(center), 0);
      for (int step = 1 << 19; step > 0; step /= 2) {
        Disc wider = new Disc(disc.lng, disc.lat, disc.radiusM + step + 0.001);
        disc =
            step < 40 * Math.sqrt(hitCount) * 8
                    && RegionSearch.findAssetsInside(graph, wider.toShape(star)).size() <= hitCount
                ? wider
                : disc;
      }
      discs.add(disc);
    }
    return discs;
  }

  /** Returns pairs whose shortest path by length has about {@code pipeCount} pipes. */
  List<Endpoints> samplePaths(int pipeCount, int count) {
    List<Endpoints> paths = new ArrayList<>();
    while (paths.size() < count) {
      int from = random.nextInt(graph.getAssetHandleLimit());
      AtomicInteger visitedCount = new AtomicInteger();
      IntList reachable =
          BreadthFirstTraversal.traverseWhile(
                  graph,
                  IntList.of(from),
                  TraversalMode.FORWARD_SUPPLY,
                  asset -> visitedCount.incrementAndGet() < 20_000)
              .assets();
      int to = reachable.getInt(random.nextInt(reachable.size()));
      Route route =
          new ShortestPathSearch(graph, from, ShortestPathSearch.Weight.LENGTH, true)
              .findRoute(to)
              .getFirst();
      if (route.pipes().size() >= pipeCount) {
        paths.add(
            new Endpoints(
                graph.getAssetId(from), graph.getAssetId(route.assets().getInt(pipeCount))));
      }
    }
    return paths;
  }

  private List<String> sampleAssets(int count, IntPredicate filter) {
    return random
        .ints(1_000_000, 0, graph.getAssetHandleLimit())
        .filter(filter)
        .limit(count)
        .mapToObj(graph::getAssetId)
        .toList();
  }

  private int countDownstream(int start, int maxCount) {
    AtomicInteger visitedCount = new AtomicInteger();
    return BreadthFirstTraversal.traverseWhile(
                graph,
                IntList.of(start),
                TraversalMode.DOWNSTREAM,
                asset -> visitedCount.incrementAndGet() <= maxCount)
            .assets()
            .size()
        - 1;
  }

  private record GeneratorProjection(NetworkGenerator generator) implements GraphProjection {
    @Override
    public ReplicationPosition position() {
      return new ReplicationPosition("towns", 1, 1);
    }

    @Override
    public Provenance provenance() {
      return generator.provenance();
    }

    @Override
    public void forEachAsset(Consumer<Asset> sink) {
      generator.forEachAsset(record -> sink.accept(record.asset()));
    }

    @Override
    public void forEachPipe(Consumer<Pipe> sink) {
      generator.forEachPipe(record -> sink.accept(record.pipe()));
    }
  }
}
