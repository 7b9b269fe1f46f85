package org.watergraph.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.jsr223.JavaTranslator;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.gremlin.GremlinExecutor;
import org.watergraph.gremlin.GremlinLimits;
import org.watergraph.gremlin.GremlinQuery;
import org.watergraph.gremlin.GremlinScripts;
import org.watergraph.gremlin.TinkerGraphs;
import org.watergraph.store.memory.MemoryStore;

/**
 * Compares Gremlin on the memory store with TinkerGraph, indexed on {@code id}. Both run the same
 * bytecode in this process; WaterGraph's times include validation, thread handoff and memory
 * accounting.
 *
 * <p>Arguments: the network sizes. TinkerGraph needs 3 GB for a million assets.
 */
public final class GremlinRace {
  private static final double SECONDS = 3;
  private static final GremlinLimits LIMITS =
      new GremlinLimits(Duration.ofMinutes(1), 1_000_000, 256 << 20);
  private static final GraphTraversalSource G = EmptyGraph.instance().traversal();

  private GremlinRace() {}

  public static void main(String[] args) {
    System.out.println(
        "| Assets | Query | Results | WaterGraph, ms | TinkerGraph, ms |\n|---|---|---|---|---|");
    for (String size : args.length > 0 ? args : new String[] {"10000", "1000000"}) {
      runBenchmark(Integer.parseInt(size));
    }
  }

  private static void runBenchmark(int size) {
    TestNetwork network = TestNetwork.fromGenerator(new NetworkGenerator(size, 1));
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    GraphSnapshot view = store.getSnapshot();
    GraphTraversalSource tinkerGraph = TinkerGraphs.copyNetwork(network).traversal();
    network.assets.clear();
    network.pipes.clear();
    System.gc();

    List<Bytecode> lookupQueries =
        new Random(1)
            .ints(2000, 0, size)
            .mapToObj(
                asset ->
                    G.V()
                        .has("asset", "id", view.getAssetId(asset))
                        .values("type")
                        .asAdmin()
                        .getBytecode())
            .toList();
    List<Bytecode> blastRadiusQueries =
        view.getSupplies()
            .intStream()
            .limit(8)
            .mapToObj(supply -> buildBlastRadiusQuery(view.getAssetId(supply)))
            .toList();
    try (GremlinExecutor gremlin = new GremlinExecutor(store, LIMITS)) {
      Function<Bytecode, List<?>> runOnWaterGraph =
          bytecode ->
              GremlinScripts.executeQuery(gremlin, new GremlinQuery.DriverBytecode(bytecode));
      Function<Bytecode, List<?>> runOnTinkerGraph =
          bytecode -> JavaTranslator.of(tinkerGraph).translate(bytecode).toList();
      printRow(size, "indexed start", lookupQueries, runOnWaterGraph, runOnTinkerGraph);
      Bytecode largestQuery =
          Collections.max(
              blastRadiusQueries,
              Comparator.comparingInt(bytecode -> runOnWaterGraph.apply(bytecode).size()));
      printRow(size, "blast radius", List.of(largestQuery), runOnWaterGraph, runOnTinkerGraph);
    }
  }

  private static Bytecode buildBlastRadiusQuery(String start) {
    return G.V()
        .has("asset", "id", start)
        .has("status", "open")
        .repeat(__.outE("feeds").has("status", "open").inV().has("status", "open").dedup())
        .emit()
        .values("id")
        .is(P.neq(start))
        .asAdmin()
        .getBytecode();
  }

  private static void printRow(
      int size,
      String name,
      List<Bytecode> queries,
      Function<Bytecode, List<?>> runOnWaterGraph,
      Function<Bytecode, List<?>> runOnTinkerGraph) {
    List<?> result = runOnWaterGraph.apply(queries.getFirst());
    if (!new HashSet<>(result).equals(new HashSet<>(runOnTinkerGraph.apply(queries.getFirst())))) {
      throw new IllegalStateException("The two graphs disagree about the " + name);
    }
    System.out.printf(
        Locale.ROOT,
        "| %,d | %s | %,d | %s | %s |%n",
        size,
        name,
        result.size(),
        measureMedian(queries, runOnWaterGraph),
        measureMedian(queries, runOnTinkerGraph));
  }

  private static String measureMedian(List<Bytecode> queries, Function<Bytecode, List<?>> graph) {
    Consumer<Bytecode> execute = bytecode -> Objects.requireNonNull(graph.apply(bytecode));
    Stopwatch.measureMedian(queries, SECONDS, execute); // Warm-up run.
    return Stopwatch.formatNumber(Stopwatch.measureMedian(queries, SECONDS, execute));
  }
}
