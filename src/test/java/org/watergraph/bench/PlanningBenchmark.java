package org.watergraph.bench;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.watergraph.analysis.SegmentRanking;
import org.watergraph.analysis.ValveRanking;
import org.watergraph.analysis.ValveSitePlanner;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

/**
 * Measures the thread CPU time of the planning algorithms at 100,000 and 1,000,000 assets. Run it
 * with {@code -Xmx1g}. The arguments name the networks to measure; the default is all.
 */
final class PlanningBenchmark {
  private static final int REPETITIONS = 2;

  private interface NetworkWriter {
    void writeNetwork(Consumer<Asset> assets, Consumer<Pipe> pipes);
  }

  private PlanningBenchmark() {}

  public static void main(String[] args) {
    Map<String, IntFunction<NetworkWriter>> networks = new LinkedHashMap<>();
    networks.put("towns", PlanningBenchmark::createTowns);
    networks.put("towns-without-valves", size -> removeValves(createTowns(size)));
    networks.put("chain", size -> createGrid(1, size / 2, true));
    networks.put("ladder", size -> createGrid(2, size / 5, true));
    networks.put("grid", size -> createGrid(getGridSide(size), getGridSide(size), true));
    networks.put("one-way-grid", size -> createGrid(getGridSide(size), getGridSide(size), false));
    System.out.println(
        "| Network | Assets | Segments, ms | Valves, ms | Ten sites, ms | Proven best |");
    System.out.println("|---|--:|--:|--:|--:|--:|");
    for (String name : args.length == 0 ? networks.keySet() : List.of(args)) {
      for (int size : new int[] {100_000, 1_000_000}) {
        measureNetwork(name, buildSnapshot(networks.get(name).apply(size)));
      }
    }
  }

  private static void measureNetwork(String name, GraphSnapshot graph) {
    SegmentRanking segments = SegmentRanking.rankSegments(graph);
    ValveSitePlanner.Plan plan = ValveSitePlanner.planSites(graph, segments, 10);
    System.out.printf(
        "| %s | %,d | %,d | %,d | %,d | %d of %d |%n",
        name,
        graph.getAssetHandleLimit(),
        measureCpuMs(() -> SegmentRanking.rankSegments(graph)),
        measureCpuMs(() -> ValveRanking.rankValves(graph, segments)),
        measureCpuMs(() -> ValveSitePlanner.planSites(graph, segments, 10)),
        Math.min(plan.optimalCount(), plan.sites().size()),
        plan.sites().size());
  }

  private static long measureCpuMs(Runnable task) {
    long minNanos = Long.MAX_VALUE;
    for (int i = 0; i < REPETITIONS; i++) {
      long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      task.run();
      long endNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      minNanos = Math.min(minNanos, endNanos - startNanos);
    }
    return minNanos / 1_000_000;
  }

  private static int getGridSide(int assetCount) {
    return (int) Math.ceil(Math.sqrt(assetCount / 3.0));
  }

  private static NetworkWriter createTowns(int assetCount) {
    NetworkGenerator generator = new NetworkGenerator(assetCount, 1);
    return (assets, pipes) -> {
      generator.forEachAsset(record -> assets.accept(record.asset()));
      generator.forEachPipe(record -> pipes.accept(record.pipe()));
    };
  }

  private static NetworkWriter removeValves(NetworkWriter network) {
    return (assets, pipes) ->
        network.writeNetwork(
            asset ->
                assets.accept(
                    asset.getRole() == AssetRole.VALVE
                        ? Asset.builder(asset.id(), "Junction", asset.lng(), asset.lat()).build()
                        : asset),
            pipes);
  }

  /** Customers with a valve between each two, a source at one corner and a tank at the centre. */
  private static NetworkWriter createGrid(int rowCount, int columnCount, boolean twoWay) {
    double spacing = Math.min(1e-3, 10.0 / columnCount);
    int tankIndex = rowCount / 2 * columnCount + columnCount / 2;
    return (assets, pipes) -> {
      for (int index = 0; index < rowCount * columnCount; index++) {
        int row = index / columnCount;
        int column = index % columnCount;
        String type = index == 0 ? "Reservoir" : index == tankIndex ? "Tank" : "ServiceConnection";
        assets.accept(Asset.builder("n" + index, type, column * spacing, row * spacing).build());
        for (int previous : new int[] {column > 0 ? index - 1 : -1, index - columnCount}) {
          if (previous >= 0) {
            String valve = "v" + previous + "-" + index;
            assets.accept(Asset.builder(valve, "Valve", column * spacing, row * spacing).build());
            pipes.accept(createPipe(valve + "a", "n" + previous, valve, twoWay));
            pipes.accept(createPipe(valve + "b", valve, "n" + index, twoWay));
          }
        }
      }
    };
  }

  private static Pipe createPipe(String id, String from, String to, boolean twoWay) {
    return Pipe.builder(id, from, to).twoWay(twoWay).lengthM(50.0).build();
  }

  private static GraphSnapshot buildSnapshot(NetworkWriter writer) {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(
        new GraphProjection() {
          @Override
          public ReplicationPosition position() {
            return new ReplicationPosition("benchmark", 1, 1);
          }

          @Override
          public Provenance provenance() {
            return Provenance.SURVEYED;
          }

          @Override
          public void forEachAsset(Consumer<Asset> sink) {
            writer.writeNetwork(sink, pipe -> {});
          }

          @Override
          public void forEachPipe(Consumer<Pipe> sink) {
            writer.writeNetwork(asset -> {}, sink);
          }
        });
    return store.getSnapshot();
  }
}
