package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Coordinate;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Polygon;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;
import org.watergraph.region.NearestMainSearch;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.Isolation;
import org.watergraph.trace.Outage;
import org.watergraph.trace.ValveOverlayView;
import org.watergraph.trace.ValveSite.SiteId;

/** The contract of every store. Each store's test class extends it. */
public abstract class StoreContract {
  private static final AtomicLong GENERATIONS = new AtomicLong(1);

  /**
   * Returns the store under test, at precision 5. It may be a shared instance, because every test
   * seeds it.
   */
  protected abstract GraphStore getStore();

  private GraphStore createSeededStore(TestNetwork network) {
    GraphStore store = getStore();
    network.setGeneration(GENERATIONS.incrementAndGet());
    store.getReplicas().forEach(replica -> replica.seedGraph(network));
    return store;
  }

  @Test
  void agreesWithReferenceAlgorithms() {
    Random random = new Random(1);
    TestNetwork network = TestNetwork.createRandom(random, 300);
    GraphStore store = createSeededStore(network);
    assertStoreMatches(store, network, random);
    ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
    for (int round = 0; round < 10; round++) {
      Set<String> assets = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 20);
      Set<String> pipes = ReferenceAlgorithms.sampleIds(random, network.pipes.keySet(), 20);
      List<String> dry =
          store.executeQuery(
              view ->
                  TestNetwork.getAssetIds(
                      view, Outage.computeOutage(view, createFailure(view, assets, pipes)).dry()));
      assertThat(dry).hasSameElementsAs(reference.findDry(assets, pipes));
      List<String> close =
          store.executeQuery(
              view ->
                  TestNetwork.getAssetIds(
                      view,
                      Isolation.isolateFailure(
                              view, createFailure(view, assets, pipes), IntList.of())
                          .close()));
      assertThat(close)
          .containsExactlyInAnyOrderElementsOf(
              reference.isolateFailure(assets, pipes, Set.of()).close());
    }
  }

  @Test
  void appliesStatusOverridesToOneViewOnly() {
    Random random = new Random(3);
    TestNetwork network = TestNetwork.createRandom(new Random(3), 200);
    GraphStore store = createSeededStore(network);
    Map<String, Boolean> assets = new HashMap<>(Map.of("absent", true));
    Map<String, Boolean> pipes = new HashMap<>();
    for (int i = 0; i < 30; i++) {
      assets.put("a" + random.nextInt(200), random.nextBoolean());
      pipes.put("p" + random.nextInt(200), random.nextBoolean());
    }
    StatusOverrides overrides = new StatusOverrides(assets, pipes);
    TestNetwork expected = new TestNetwork();
    network.assets.values().forEach(asset -> expected.add(overrides.applyTo(asset)));
    network.pipes.values().forEach(pipe -> expected.add(overrides.applyTo(pipe)));
    for (int round = 0; round < 10; round++) {
      Set<String> failed = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 10);
      Function<GraphView, List<String>> findDry =
          view ->
              TestNetwork.getAssetIds(
                  view, Outage.computeOutage(view, createFailure(view, failed, Set.of())).dry());
      assertThat(
              store.<List<String>>executeQuery(view -> findDry.apply(view.withStatuses(overrides))))
          .hasSameElementsAs(new ReferenceAlgorithms(expected).findDry(failed, Set.of()));
      assertThat(store.executeQuery(findDry))
          .hasSameElementsAs(new ReferenceAlgorithms(network).findDry(failed, Set.of()));
    }
  }

  @Test
  void isolatesWithATrialValve() {
    GraphStore store = createSeededStore(TestNetwork.parse("source - V1 - a - b - V2 - c1"));
    List<String> closeIds =
        store.executeQuery(
            base -> {
              GraphView view = ValveOverlayView.addValves(base, List.of(new SiteId("a>b", "a")));
              Failure broken = createFailure(view, Set.of("b"), Set.of());
              return TestNetwork.getAssetIds(
                  view, Isolation.isolateFailure(view, broken, IntList.of()).close());
            });
    assertThat(closeIds).containsExactly("new:a>b:a");
  }

  @Test
  void matchesFreshSeedAfterRandomChanges() {
    Random random = new Random(2);
    TestNetwork network = TestNetwork.createRandom(random, 60);
    GraphStore store = createSeededStore(network);
    for (int batch = 1; batch <= 40; batch++) {
      ChangeBatch changes = createRandomChanges(random, network, 80, 8);
      network.applyChanges(changes);
      for (int times = 1 + random.nextInt(2); times > 0; times--) {
        store.getReplicas().forEach(replica -> replica.applyChanges(changes));
      }
      if (batch % 10 == 0) {
        assertStoreMatches(store, network, random);
      }
    }
  }

  @Test
  void findsAssetsAcrossTheDateLineAndAtThePoles() {
    TestNetwork network =
        new TestNetwork()
            .add(new Asset("taveuni", "Tank", -179.99, -16.8))
            .add(new Asset("meridian", "Tank", 180, -16.8))
            .add(new Asset("north", "Tank", 100, 89.99))
            .add(new Asset("pole", "Tank", 0, 90))
            .add(new Asset("south", "Tank", -180, -90));
    GraphStore store = createSeededStore(network);
    assertThat(findAssetsInside(store, new Circle(179.99, -16.8, 5000)))
        .containsExactlyInAnyOrder("taveuni", "meridian");
    assertThat(findAssetsInside(store, new Circle(-80, 89.99, 5000)))
        .containsExactlyInAnyOrder("north", "pole");
    assertThat(findAssetsInside(store, new Circle(12, 34, 3e7)))
        .containsExactlyInAnyOrderElementsOf(network.assets.keySet());
    assertThat(
            findAssetsInside(
                store, new Polygon(List.of(new Line(-180, -90, 180, -90, 180, 90, -180, 90)))))
        .containsExactlyInAnyOrderElementsOf(network.assets.keySet());
  }

  @Test
  void findsNearestMainAndPartsOfSplitPipe() {
    TestNetwork network = TestNetwork.createRandom(new Random(4), 200);
    network.add(new Pipe("main:1", "a0", "a1", true)).add(new Pipe("main:2", "a1", "a2", true));
    GraphStore store = createSeededStore(network);
    for (Coordinate origin : List.of(new Coordinate(-66.15, 18.35), new Coordinate(120, -40))) {
      Function<GraphView, String> findNearest =
          view -> view.getPipeId(NearestMainSearch.findNearest(view, origin).pipe());
      assertThat(store.executeQuery(findNearest))
          .isEqualTo(findNearest.apply(network.toSnapshot()));
    }
    List<ElementId> parts =
        store.executeQuery(
            view ->
                ElementId.fromElements(
                    view, ElementId.findElements(view, List.of(ElementId.ofPipe("main")))));
    assertThat(parts).extracting(ElementId::id).containsExactly("main:1", "main:2");
  }

  @Test
  void keepsIdsAsText() {
    TestNetwork network = new TestNetwork();
    List<String> ids =
        List.of(
            "0001", "1", "a/b#2", "Año 3", "a", "A", "'); DROP TABLE asset; --", "\"<b>\\", "💧");
    ids.forEach(
        id ->
            network.add(new Asset(id, "Hidrante raro", -66, 18)).add(new Pipe(id, "1", id, false)));
    assertStoreMatches(createSeededStore(network), network, new Random(3));
  }

  @Test
  void acceptsPipeBeforeItsAssets() {
    TestNetwork network = TestNetwork.parse("source -> a").add(new Pipe("early", "a", "b", false));
    GraphStore store = createSeededStore(network);
    assertThat(findDownstream(store, "source")).containsExactly("source", "a");
    ChangeBatch changes =
        new ChangeBatch(
            network.getNextPosition(),
            List.of(new Asset("b", "Tank", -66, 18)),
            List.of(),
            List.of(),
            List.of());
    store.getReplicas().forEach(replica -> replica.applyChanges(changes));
    assertThat(findDownstream(store, "source")).containsExactly("source", "a", "b");
  }

  /** Upserts and removes assets and pipes with ids drawn from a pool of {@code idPoolSize}. */
  protected static ChangeBatch createRandomChanges(
      Random random, TestNetwork network, int idPoolSize, int maxCount) {
    List<String> assets =
        random
            .ints(random.nextInt(maxCount), 0, idPoolSize)
            .distinct()
            .mapToObj(i -> "a" + i)
            .toList();
    List<String> pipes =
        random
            .ints(random.nextInt(maxCount), 0, 2 * idPoolSize)
            .distinct()
            .mapToObj(i -> "p" + i)
            .toList();
    int removedAssetCount = random.nextInt(assets.size() + 1);
    int removedPipeCount = random.nextInt(pipes.size() + 1);
    return new ChangeBatch(
        network.getNextPosition(),
        assets.stream()
            .skip(removedAssetCount)
            .map(id -> TestNetwork.createRandomAsset(random, id))
            .toList(),
        assets.subList(0, removedAssetCount),
        pipes.stream()
            .skip(removedPipeCount)
            .map(id -> TestNetwork.createRandomPipe(random, id, idPoolSize))
            .toList(),
        pipes.subList(0, removedPipeCount));
  }

  /** Checks every read operation of {@code store} against {@code network}. */
  protected static void assertStoreMatches(GraphStore store, TestNetwork network, Random random) {
    TestNetwork actual = new TestNetwork();
    store.getSnapshot().toProjection().forEachAsset(actual::add);
    store.getSnapshot().toProjection().forEachPipe(actual::add);
    assertThat(actual.assets).isEqualTo(network.assets);
    assertThat(actual.pipes).isEqualTo(network.pipes);
    GraphSummary summary = store.executeQuery(GraphView::getSummary);
    assertThat(summary.assets()).isEqualTo(network.assets.size());
    assertThat(summary.pipes()).isEqualTo(network.pipes.size());
    assertThat(summary.version()).isEqualTo(network.position().version());
    assertThat(network.assets.values())
        .allMatch(asset -> summary.extent().containsPoint(asset.lng(), asset.lat()));
    assertThat(
            store.<List<String>>executeQuery(
                view -> TestNetwork.getAssetIds(view, view.getSupplies())))
        .containsExactlyInAnyOrderElementsOf(
            new ReferenceAlgorithms(network).findByRole(AssetRole::isSupply));
    assertThat(store.<Integer>executeQuery(view -> view.findAsset("unknown")))
        .isEqualTo(Topology.NONE);
    assertThat(store.<Integer>executeQuery(view -> view.findPipe("unknown")))
        .isEqualTo(Topology.NONE);
    assertTraversalsMatch(store, network, random);
    assertSpatialQueriesMatch(store, network, random);
  }

  private static void assertTraversalsMatch(GraphStore store, TestNetwork network, Random random) {
    ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
    List<String> ids = List.copyOf(network.assets.keySet());
    for (TraversalMode mode : TraversalMode.values()) {
      String start = ids.get(random.nextInt(ids.size()));
      assertThat(store.<Asset>executeQuery(view -> view.getAsset(view.findAsset(start))))
          .isEqualTo(network.assets.get(start));
      for (Pipe pipe : reference.getIncidentPipes(start)) {
        assertThat(store.<Pipe>executeQuery(view -> view.getPipe(view.findPipe(pipe.id()))))
            .isEqualTo(pipe);
      }
      Map<String, Integer> depths =
          reference.computeDepths(Set.of(start), mode, Set.of(), Set.of());
      List<String> reached =
          store.executeQuery(
              view ->
                  TestNetwork.getAssetIds(
                      view,
                      BreadthFirstTraversal.traverseFrom(view, view.findAsset(start), mode)
                          .assets()));
      assertThat(reached)
          .as("%s from %s", mode, start)
          .containsExactlyInAnyOrderElementsOf(depths.keySet())
          .isSortedAccordingTo(Comparator.comparing(depths::get));
    }
  }

  private static void assertSpatialQueriesMatch(
      GraphStore store, TestNetwork network, Random random) {
    Circle circle =
        new Circle(
            -66.2 + random.nextDouble(0.2), 18.3 + random.nextDouble(0.2), random.nextDouble(9000));
    BoundingBox box = circle.getBounds();
    assertThat(findAssetsInside(store, circle))
        .containsExactlyInAnyOrderElementsOf(
            network.assets.values().stream()
                .filter(asset -> circle.containsPoint(asset.lng(), asset.lat()))
                .map(Asset::id)
                .toList());
    for (int bits : new int[] {18, 25, 29}) {
      Map<GeohashCell, Long> counts =
          network.assets.values().stream()
              .map(
                  asset ->
                      GeohashCell.fromKey(GeohashCell.encodeKey(asset.lng(), asset.lat()), bits))
              .filter(cell -> cell.getBounds().intersects(box))
              .collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
      assertThat(
              store.<Map<GeohashCell, Long>>executeQuery(
                  view -> countAssetsByCell(view, box, bits)))
          .isEqualTo(counts);
    }
    GraphSnapshot fresh = network.toSnapshot();
    for (double minDiameterMm : new double[] {0, 200, 400}) {
      List<String> intersecting =
          IntStream.range(0, fresh.getPipeHandleLimit())
              .filter(
                  pipe ->
                      fresh.hasPipe(pipe) && fresh.getGeometry(pipe).getBounds().intersects(box))
              .filter(pipe -> minDiameterMm == 0 || fresh.getDiameterMm(pipe) >= minDiameterMm)
              .mapToObj(fresh::getPipeId)
              .toList();
      assertThat(store.<List<String>>executeQuery(view -> findPipesIn(view, box, minDiameterMm)))
          .containsExactlyInAnyOrderElementsOf(intersecting);
    }
  }

  private static Map<GeohashCell, Long> countAssetsByCell(
      GraphView view, BoundingBox box, int bits) {
    Map<GeohashCell, Long> counts = new HashMap<>();
    view.countAssetsByCell(box, bits, counts::put);
    return counts;
  }

  private static List<String> findPipesIn(GraphView view, BoundingBox box, double minDiameterMm) {
    IntList pipes = new IntArrayList();
    view.forEachPipeIn(box, minDiameterMm, pipes::add);
    return TestNetwork.getPipeIds(view, pipes);
  }

  private static Failure createFailure(GraphView view, Set<String> assets, Set<String> pipes) {
    return new Failure(TestNetwork.findAssets(view, assets), TestNetwork.findPipes(view, pipes));
  }

  private static List<String> findAssetsInside(GraphStore store, Shape shape) {
    return store.executeQuery(
        view -> TestNetwork.getAssetIds(view, RegionSearch.findAssetsInside(view, shape)));
  }

  private static List<String> findDownstream(GraphStore store, String id) {
    return store.executeQuery(
        view ->
            TestNetwork.getAssetIds(
                view,
                BreadthFirstTraversal.traverseFrom(
                        view, view.findAsset(id), TraversalMode.DOWNSTREAM)
                    .assets()));
  }
}
