package org.watergraph.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

/**
 * A test network, parsed from a notation such as {@code "source -> V1 - a; a - tank"}. {@code ->}
 * is a one-way pipe and {@code -} a two-way pipe, with the id {@code from>to}; a {@code !} after
 * either, or after an asset, closes it. An asset's id determines its type: source, well, tank,
 * pump, V (valve), c (customer).
 */
public final class TestNetwork implements GraphProjection {
  public final Map<String, Asset> assets = new LinkedHashMap<>();
  public final Map<String, Pipe> pipes = new LinkedHashMap<>();
  private ReplicationPosition position = new ReplicationPosition("sketch", 1, 1);

  public static TestNetwork parse(String notation) {
    TestNetwork network = new TestNetwork();
    for (String chain : notation.split(";", -1)) {
      String[] tokens = chain.strip().split(" +", -1);
      String from = network.declareAsset(tokens[0]);
      for (int i = 1; i < tokens.length; i += 2) {
        String to = network.declareAsset(tokens[i + 1]);
        String id = from + ">" + to;
        while (network.pipes.containsKey(id)) {
          id += "'";
        }
        network.add(
            Pipe.builder(id, from, to)
                .twoWay(!tokens[i].contains(">"))
                .closed(tokens[i].endsWith("!"))
                .lengthM(1.0)
                .build());
        from = to;
      }
    }
    return network;
  }

  public static TestNetwork fromGenerator(NetworkGenerator generator) {
    TestNetwork network = new TestNetwork();
    generator.forEachAsset(record -> network.add(record.asset()));
    generator.forEachPipe(record -> network.add(record.pipe()));
    return network;
  }

  /**
   * Creates a network with loops, parallel pipes, closed valves, and several sources and
   * components, within 0.2 degrees.
   */
  public static TestNetwork createRandom(Random random, int size) {
    TestNetwork network = new TestNetwork();
    for (int i = 0; i < size; i++) {
      network.add(createRandomAsset(random, "a" + i));
    }
    int pipeCount = size + random.nextInt(size);
    for (int i = 0; i < pipeCount; i++) {
      network.add(createRandomPipe(random, "p" + i, size));
    }
    return network;
  }

  public static Asset createRandomAsset(Random random, String id) {
    String[] types = {
      "Reservoir",
      "Tank",
      "Valve",
      "Valve",
      "Valve",
      "Pump",
      "ServiceConnection",
      "ServiceConnection"
    };
    int typeIndex = random.nextInt(20);
    return Asset.builder(
            id,
            typeIndex < types.length ? types[typeIndex] : "Junction",
            -66.2 + random.nextDouble(0.2),
            18.3 + random.nextDouble(0.2))
        .criticality(random.nextBoolean() ? null : 1 + random.nextInt(5))
        .cost(random.nextBoolean() ? null : (double) random.nextInt(9000))
        .health(random.nextBoolean() ? null : random.nextDouble())
        .demandLps(random.nextBoolean() ? null : random.nextInt(5) - 1.0)
        .closed(random.nextInt(12) == 0)
        // Derived from the id, which leaves the seeded sequence unchanged.
        .properties(id.hashCode() % 3 == 0 ? null : Math.floorMod(id.hashCode(), 50))
        .build();
  }

  /**
   * Creates a pipe between two of the assets {@code a0}, {@code a1}, ..., usually with close
   * indexes.
   */
  public static Pipe createRandomPipe(Random random, String id, int assetCount) {
    int from = random.nextInt(assetCount);
    int to = (from + random.nextInt(random.nextInt(5) == 0 ? assetCount : 4)) % assetCount;
    Line polyline =
        new Line(
            -66.1,
            18.4,
            -66.2 + random.nextDouble(0.2),
            18.3 + random.nextDouble(0.2),
            -66.1,
            18.41);
    return Pipe.builder(id, "a" + from, "a" + to)
        .twoWay(random.nextInt(3) > 0)
        .closed(random.nextInt(12) == 0)
        .lengthM(random.nextInt(8) == 0 ? null : (double) random.nextInt(4))
        .diameterMm(random.nextBoolean() ? null : 100.0 * (1 + random.nextInt(6)))
        .geometry(random.nextInt(10) == 0 ? polyline : null)
        .build();
  }

  public TestNetwork add(Asset asset) {
    assets.put(asset.id(), asset);
    return this;
  }

  public TestNetwork add(Pipe pipe) {
    pipes.put(pipe.id(), pipe);
    return this;
  }

  /** Applies {@code changes} as the registry would. */
  public void applyChanges(ChangeBatch changes) {
    changes.assets().forEach(this::add);
    changes.pipes().forEach(this::add);
    changes.removedAssets().forEach(assets::remove);
    changes.removedPipes().forEach(pipes::remove);
    position = changes.position();
  }

  /** Sets the position to that of a later import into the same registry. */
  public TestNetwork setGeneration(long generation) {
    position = new ReplicationPosition(position.registry(), generation, 1000 * generation);
    return this;
  }

  public ReplicationPosition getNextPosition() {
    return new ReplicationPosition(
        position.registry(), position.generation(), position.version() + 1);
  }

  /** Returns the records that an import would write to the registry. */
  public RecordStream toRecords() {
    return new RecordStream() {
      @Override
      public Provenance provenance() {
        return Provenance.SURVEYED;
      }

      @Override
      public void writeTo(Sink sink) {
        forEachAsset(asset -> sink.acceptAsset(new AssetRecord(asset)));
        forEachPipe(pipe -> sink.acceptPipe(new PipeRecord(pipe)));
      }
    };
  }

  /** Seeds a memory store with this network and returns its snapshot. */
  public GraphSnapshot toSnapshot() {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(this);
    return store.getSnapshot();
  }

  public static IntList findAssets(GraphView view, Collection<String> ids) {
    return IntArrayList.toList(ids.stream().mapToInt(view::findAsset));
  }

  public static IntList findPipes(GraphView view, Collection<String> ids) {
    return IntArrayList.toList(ids.stream().mapToInt(view::findPipe));
  }

  public static List<String> getAssetIds(GraphView view, IntList assets) {
    return assets.intStream().mapToObj(view::getAssetId).toList();
  }

  public static List<String> getPipeIds(GraphView view, IntList pipes) {
    return pipes.intStream().mapToObj(view::getPipeId).toList();
  }

  @Override
  public ReplicationPosition position() {
    return position;
  }

  @Override
  public Provenance provenance() {
    return Provenance.SURVEYED;
  }

  @Override
  public void forEachAsset(Consumer<Asset> sink) {
    assets.values().forEach(sink);
  }

  @Override
  public void forEachPipe(Consumer<Pipe> sink) {
    pipes.values().forEach(sink);
  }

  private String declareAsset(String token) {
    String id = token.replace("!", "");
    if (token.endsWith("!") || !assets.containsKey(id)) {
      add(
          Asset.builder(id, inferType(id), -66 + assets.size() * 1e-3, 18)
              .closed(token.endsWith("!"))
              .build());
    }
    return id;
  }

  private static String inferType(String id) {
    return switch (id.replaceAll("\\d", "")) {
      case "source" -> "Reservoir";
      case "well" -> "Well";
      case "tank" -> "Tank";
      case "pump" -> "Pump";
      case "V" -> "Valve";
      case "c" -> "ServiceConnection";
      default -> "Junction";
    };
  }
}
