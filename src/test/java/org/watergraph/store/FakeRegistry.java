package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

/** A random network with random changes, which substitutes for the registry of a replica. */
final class FakeRegistry {
  private static final List<String> TYPES =
      List.of("Junction", "Junction", "Valve", "Tank", "Well", "ServiceConnection");

  private final Map<String, Asset> assets = new LinkedHashMap<>();
  private final Map<String, Pipe> pipes = new LinkedHashMap<>();
  private final AtomicInteger readCount = new AtomicInteger();
  private final Random random;
  private final int size;
  private ReplicationPosition position;

  FakeRegistry(String registry, long seed, int size) {
    this.random = new Random(seed);
    this.size = size;
    this.position = new ReplicationPosition(registry, 1, 1);
    for (int i = 0; i < size; i++) {
      assets.put(formatAssetId(i), createRandomAsset(formatAssetId(i)));
    }
    for (int i = 0; i < size; i++) {
      pipes.put("P" + i, createRandomPipe("P" + i));
    }
  }

  /** Returns an id with characters that need escaping in statements and files. */
  static String formatAssetId(int index) {
    return List.of("A", "Año '", "\"0,\\\n", " ; DROP $$ ").get(index % 4) + index;
  }

  /** Returns how many times a seed has read the assets. */
  int getReadCount() {
    return readCount.get();
  }

  /** Simulates an import: a new generation with different contents. */
  void startNewGeneration() {
    applyRandomChanges(size / 2);
    position =
        new ReplicationPosition(position.registry(), position.generation() + 1, position.version());
  }

  ChangeBatch applyRandomChanges(int count) {
    Set<String> assetIds = new LinkedHashSet<>();
    Set<String> pipeIds = new LinkedHashSet<>();
    for (int i = 0; i < count; i++) {
      int index = random.nextInt(size + 10);
      boolean removed = random.nextInt(4) == 0;
      if (random.nextBoolean()) {
        assetIds.add(formatAssetId(index));
        assets.compute(formatAssetId(index), (id, old) -> removed ? null : createRandomAsset(id));
      } else {
        pipeIds.add("P" + index);
        pipes.compute("P" + index, (id, old) -> removed ? null : createRandomPipe(id));
      }
    }
    position =
        new ReplicationPosition(position.registry(), position.generation(), position.version() + 1);
    return createBatch(assetIds, pipeIds);
  }

  /**
   * Returns the batch for a replica that missed {@code first}: the current rows of both batches.
   */
  ChangeBatch mergeBatches(ChangeBatch first, ChangeBatch second) {
    Set<String> assetIds = new LinkedHashSet<>();
    Set<String> pipeIds = new LinkedHashSet<>();
    for (ChangeBatch batch : List.of(first, second)) {
      batch.assets().forEach(asset -> assetIds.add(asset.id()));
      assetIds.addAll(batch.removedAssets());
      batch.pipes().forEach(pipe -> pipeIds.add(pipe.id()));
      pipeIds.addAll(batch.removedPipes());
    }
    return createBatch(assetIds, pipeIds);
  }

  GraphProjection createProjection() {
    return createProjection(() -> {});
  }

  /** {@code midpointHook} runs between the assets and the pipes. */
  GraphProjection createProjection(Runnable midpointHook) {
    ReplicationPosition currentPosition = position;
    List<Asset> assetRows = List.copyOf(assets.values());
    List<Pipe> pipeRows = List.copyOf(pipes.values());
    return new GraphProjection() {
      @Override
      public ReplicationPosition position() {
        return currentPosition;
      }

      @Override
      public Provenance provenance() {
        return Provenance.SURVEYED;
      }

      @Override
      public void forEachAsset(Consumer<Asset> sink) {
        readCount.incrementAndGet();
        assetRows.forEach(sink);
      }

      @Override
      public void forEachPipe(Consumer<Pipe> sink) {
        midpointHook.run();
        pipeRows.forEach(sink);
      }
    };
  }

  /**
   * Compares the rows, views and query results of {@code store} with a freshly seeded memory store.
   */
  void assertReplicatedIn(ClusterStore store) {
    List<Object> rows = new ArrayList<>();
    store.openAudit().getProjection().forEachAsset(rows::add);
    store.openAudit().getProjection().forEachPipe(rows::add);
    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(assets.values().stream(), pipes.values().stream())
                .map(Object.class::cast)
                .toList());
    List<String> findings = new ArrayList<>();
    assertThat(store.openAudit().checkConsistency(findings::add)).as("%s", findings).isTrue();
    assertThat(store.executeQuery(FakeRegistry::describeGraph)).isEqualTo(describeExpectedGraph());
  }

  /** Describes the graph of a freshly seeded memory store. */
  List<String> describeExpectedGraph() {
    MemoryStore memory = new MemoryStore(5);
    memory.seedGraph(createProjection());
    readCount.decrementAndGet();
    return memory.executeQuery(FakeRegistry::describeGraph);
  }

  /** Lists the results of every read operation of {@code view}. */
  static List<String> describeGraph(GraphView view) {
    List<String> lines = new ArrayList<>();
    GraphSummary summary = view.getSummary();
    lines.add(summary.assets() + " assets, " + summary.pipes() + " pipes in " + summary.extent());
    IntList allAssets = RegionSearch.findAssetsInside(view, BoundingBox.WORLD);
    view.prefetchPipes(allAssets, TraversalMode.UNDIRECTED_WITH_CLOSED);
    PipeCursor cursor = view.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int asset : allAssets) {
      lines.add(view.getAsset(asset).toString());
      for (cursor.setAsset(asset); cursor.moveNext(); ) {
        lines.add(view.getAssetId(asset) + " has " + view.getPipe(cursor.getPipe()));
      }
    }
    view.getSupplies().forEach(asset -> lines.add("supply " + view.getAssetId(asset)));
    for (BoundingBox box :
        List.of(BoundingBox.WORLD, new BoundingBox(-66.06, 18.42, -66.05, 18.43))) {
      view.forEachPipeIn(box, 0, pipe -> lines.add(box + " shows " + view.getPipeId(pipe)));
      view.forEachPipeIn(
          box, 300, pipe -> lines.add(box + " shows the main " + view.getPipeId(pipe)));
      for (int bits : List.of(0, 22, 25, 32)) {
        view.countAssetsByCell(
            box, bits, (cell, count) -> lines.add(box + " has " + count + " in " + cell));
      }
    }
    Collections.sort(lines);
    return lines;
  }

  private ChangeBatch createBatch(Set<String> assetIds, Set<String> pipeIds) {
    return new ChangeBatch(
        position,
        assetIds.stream().filter(assets::containsKey).map(assets::get).toList(),
        assetIds.stream().filter(id -> !assets.containsKey(id)).toList(),
        pipeIds.stream().filter(pipes::containsKey).map(pipes::get).toList(),
        pipeIds.stream().filter(id -> !pipes.containsKey(id)).toList());
  }

  private Asset createRandomAsset(String id) {
    return Asset.builder(id, TYPES.get(random.nextInt(TYPES.size())), pickLng(), pickLat())
        .criticality(pickValueOrNull(1 + random.nextInt(5)))
        .cost(pickValueOrNull(random.nextDouble(1e6)))
        .health(pickValueOrNull(random.nextDouble()))
        .demandLps(pickValueOrNull(random.nextDouble(9)))
        .closed(random.nextInt(12) == 0)
        // Derived from the id, which leaves the seeded sequence unchanged.
        .properties(id.hashCode() % 3 == 0 ? null : Math.floorMod(id.hashCode(), 50))
        .build();
  }

  /** Some pipes reference a missing asset. */
  private Pipe createRandomPipe(String id) {
    return Pipe.builder(
            id, formatAssetId(random.nextInt(size + 3)), formatAssetId(random.nextInt(size + 3)))
        .twoWay(random.nextBoolean())
        .closed(random.nextInt(12) == 0)
        .lengthM(pickValueOrNull(random.nextDouble(900)))
        .diameterMm(pickValueOrNull(100.0 * random.nextInt(1, 6)))
        .geometry(
            random.nextInt(4) == 0
                ? new Line(pickLng(), pickLat(), pickLng(), pickLat(), pickLng(), pickLat())
                : null)
        .build();
  }

  private double pickLng() {
    return random.nextDouble(-66.3, -65.8);
  }

  private double pickLat() {
    return random.nextDouble(18.2, 18.6);
  }

  private <T> T pickValueOrNull(T value) {
    return random.nextBoolean() ? value : null;
  }
}
