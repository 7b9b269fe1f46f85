package org.watergraph.bench;

import static org.awaitility.Awaitility.await;

import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.Circle;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.store.LocalCassandra;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.memory.MemoryStore;
import org.watergraph.trace.BreadthFirstTraversal;

/**
 * Three local nodes, replication factor 3, no mirror. Four clients run queries during a stream of
 * changes; one node is killed, and later restarted. Every result is compared with the memory
 * store's for the same version. Exits with 1 if a result differs, or if too few queries succeeded
 * while the node was down.
 */
public final class NodeLoss {
  private static final int CLIENT_COUNT = 4;

  private final TestNetwork network = TestNetwork.fromGenerator(new NetworkGenerator(500, 1));
  private final List<Asset> assets = List.copyOf(network.assets.values());
  private final MemoryStore oracle = new MemoryStore(5);
  private final Map<Long, GraphSnapshot> versions = new ConcurrentHashMap<>();
  private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
  private final CassandraStore store;
  private volatile String phase = "1. three nodes";
  private volatile boolean running = true;

  private record QueryResult(long version, Set<Asset> assets) {}

  private NodeLoss(CassandraStore store) {
    this.store = store;
  }

  public static void main(String[] args) throws Exception {
    boolean passed;
    try (LocalCassandra nodes =
            new LocalCassandra(
                3, Map.of("CASSANDRA_HEAP", "512m", "CASSANDRA_OPTS", "-XX:TieredStopAtLevel=1"));
        CassandraStore store = nodes.openStore(LocalCassandra.createSettings("loss", 6, true))) {
      passed = new NodeLoss(store).runScenario(nodes);
    }
    System.exit(passed ? 0 : 1);
  }

  private boolean runScenario(LocalCassandra nodes) throws Exception {
    // Retry as replication does: a newly formed cluster may reject the first requests.
    await()
        .atMost(Duration.ofMinutes(3))
        .ignoreException(ServiceUnavailableException.class)
        .untilAsserted(() -> store.getReplica().seedGraph(network));
    oracle.seedGraph(network);
    versions.put(network.position().version(), oracle.getSnapshot());
    List<Future<?>> tasks = new ArrayList<>();
    try (ExecutorService executor = Executors.newCachedThreadPool()) {
      try {
        tasks.add(executor.submit(this::streamChanges));
        IntStream.range(0, CLIENT_COUNT)
            .forEach(client -> tasks.add(executor.submit(() -> runClient(new Random(client)))));
        Thread.sleep(Duration.ofSeconds(10));
        phase = "2. one killed";
        nodes.killNode(2);
        Thread.sleep(Duration.ofSeconds(35));
        phase = "3. it returns";
        nodes.startNodes();
        Thread.sleep(Duration.ofSeconds(10));
      } finally {
        running = false;
      }
      for (Future<?> task : tasks) {
        task.get();
      }
    }
    List<String> drift = store.openScan().findIndexDrift();
    new TreeMap<>(outcomes)
        .forEach((outcome, count) -> System.out.printf("%-40s %,7d%n", outcome, count.sum()));
    System.out.println("Drift between tables and views at the end: " + drift);
    return drift.isEmpty()
        && outcomes.keySet().stream().noneMatch(outcome -> outcome.endsWith("WRONG"))
        && outcomes.getOrDefault("2. one killed: right", new LongAdder()).sum() >= 100;
  }

  /** Opens or closes an asset, and moves it, twice a second. */
  private Void streamChanges() throws InterruptedException {
    Random random = new Random(CLIENT_COUNT);
    while (running) {
      Asset old = assets.get(random.nextInt(assets.size()));
      Asset asset =
          Asset.builder(old.id(), old.type(), old.lng() + random.nextDouble(0.01), old.lat())
              .criticality(old.criticality())
              .cost(old.cost())
              .health(random.nextDouble())
              .demandLps(old.demandLps())
              .closed(random.nextBoolean())
              .build();
      ChangeBatch changes =
          new ChangeBatch(
              network.getNextPosition(), List.of(asset), List.of(), List.of(), List.of());
      network.applyChanges(changes);
      oracle.applyChanges(changes);
      versions.put(changes.position().version(), oracle.getSnapshot());
      while (!tryApplyChanges(changes)) {
        Thread.sleep(500);
      }
      Thread.sleep(500);
    }
    return null;
  }

  private boolean tryApplyChanges(ChangeBatch changes) {
    try {
      store.getReplica().applyChanges(changes);
      recordOutcome("batches applied");
      return true;
    } catch (ServiceUnavailableException e) {
      recordOutcome("batches put off");
      return false;
    }
  }

  private void runClient(Random random) {
    while (running) {
      Asset origin = assets.get(random.nextInt(assets.size()));
      int kind = random.nextInt(3);
      Function<GraphView, QueryResult> query = view -> executeQuery(view, origin, kind);
      try {
        QueryResult result = store.executeQuery(query);
        recordOutcome(result.equals(query.apply(versions.get(result.version))) ? "right" : "WRONG");
      } catch (ServiceUnavailableException e) {
        recordOutcome("refused with 503");
      }
    }
  }

  private static QueryResult executeQuery(GraphView view, Asset origin, int kind) {
    IntList found =
        kind == 0
            ? RegionSearch.findAssetsInside(view, new Circle(origin.lng(), origin.lat(), 300))
            : BreadthFirstTraversal.traverseFrom(
                    view,
                    view.findAsset(origin.id()),
                    kind == 1 ? TraversalMode.DOWNSTREAM : TraversalMode.UPSTREAM)
                .assets();
    return new QueryResult(
        view.getSummary().version(),
        found.intStream().mapToObj(view::getAsset).collect(Collectors.toSet()));
  }

  private void recordOutcome(String outcome) {
    outcomes.computeIfAbsent(phase + ": " + outcome, key -> new LongAdder()).increment();
  }
}
