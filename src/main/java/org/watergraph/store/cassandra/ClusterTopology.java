package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;

/**
 * The part of the graph that one query has read. Handles are assigned as rows arrive. A pipe gets a
 * handle only if both its assets have one, which excludes dangling pipes from every result.
 */
class ClusterTopology implements Topology {
  /** A row takes about 250 bytes here, and one query may use a quarter of the heap. */
  private static final long MAX_ROWS = Runtime.getRuntime().maxMemory() / 1000;

  private final ReadContext readContext;
  private final StatusOverrides overrides;
  private final List<Vertex> vertices = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();

  /** {@link #NONE} for an id that was looked up and does not exist. */
  private final Object2IntMap<String> assetHandles = new Object2IntOpenHashMap<>();

  private final Object2IntMap<EdgeRow.Key> pipeHandles = new Object2IntOpenHashMap<>();

  /** An asset, and its pipes on each side once they have been read. */
  private static final class Vertex {
    final Asset asset;
    @Nullable IntList outgoing;
    @Nullable IntList incoming;

    Vertex(Asset asset) {
      this.asset = asset;
    }
  }

  private record Link(Pipe pipe, int from, int to) {}

  ClusterTopology(ReadContext readContext, StatusOverrides overrides) {
    this.overrides = overrides;
    this.readContext = readContext;
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return new Cursor(mode);
  }

  /** Reads the pipes of all {@code assets}, then all the assets at their other ends. */
  @Override
  public void prefetchPipes(IntList assets, TraversalMode mode) {
    Map<String, Vertex> tails = new HashMap<>();
    Map<String, Vertex> heads = new HashMap<>();
    for (int i = 0; i < assets.size(); i++) {
      Vertex vertex = vertices.get(assets.getInt(i));
      boolean open = !vertex.asset.closed();
      if (vertex.outgoing == null && mode.acceptsPipe(true, true, open)) {
        tails.put(vertex.asset.id(), vertex);
      }
      if (vertex.incoming == null && mode.acceptsPipe(false, true, open)) {
        heads.put(vertex.asset.id(), vertex);
      }
    }
    List<Pipe> found = new ArrayList<>();
    readContext.readRows(CqlTable.FEEDS, tails.keySet(), row -> collectPipe(found, row));
    int outgoingCount = found.size();
    readContext.readRows(
        MaterializedView.FEEDS_BY_IN_ID, heads.keySet(), row -> collectPipe(found, row));
    readEndpoints(found);

    tails.values().forEach(vertex -> vertex.outgoing = new IntArrayList());
    heads.values().forEach(vertex -> vertex.incoming = new IntArrayList());
    for (int i = 0; i < found.size(); i++) {
      int pipe = internPipe(found.get(i));
      if (pipe != NONE) {
        Objects.requireNonNull(
                i < outgoingCount
                    ? vertices.get(getFromAsset(pipe)).outgoing
                    : vertices.get(getToAsset(pipe)).incoming)
            .add(pipe);
      }
    }
  }

  @Override
  public AssetRole getRole(int asset) {
    return getAsset(asset).getRole();
  }

  @Override
  public boolean isClosed(int asset) {
    return getAsset(asset).closed();
  }

  @Override
  public int getFromAsset(int pipe) {
    return links.get(pipe).from;
  }

  @Override
  public int getToAsset(int pipe) {
    return links.get(pipe).to;
  }

  @Override
  public boolean isTwoWay(int pipe) {
    return getPipe(pipe).twoWay();
  }

  @Override
  public boolean isPipeClosed(int pipe) {
    return getPipe(pipe).closed();
  }

  public Asset getAsset(int handle) {
    return vertices.get(handle).asset;
  }

  public Pipe getPipe(int handle) {
    return links.get(handle).pipe;
  }

  /** Reads those of {@code ids} that have not been looked up yet. */
  void readAssets(Stream<String> ids) {
    Set<String> unread =
        ids.filter(id -> !assetHandles.containsKey(id)).collect(Collectors.toSet());
    readContext.readRows(CqlTable.ASSET, unread, row -> internAsset(CqlRowMapper.readAsset(row)));
    unread.forEach(id -> assetHandles.putIfAbsent(id, NONE));
  }

  void readEndpoints(List<Pipe> pipes) {
    readAssets(pipes.stream().flatMap(pipe -> Stream.of(pipe.from(), pipe.to())));
  }

  void collectPipe(List<Pipe> pipes, Row row) {
    checkRowLimit(pipes.size());
    pipes.add(CqlRowMapper.readPipe(row));
  }

  int findAssetHandle(String assetId) {
    return assetHandles.getOrDefault(assetId, NONE);
  }

  int internAsset(Asset asset) {
    int handle = findAssetHandle(asset.id());
    if (handle == NONE) {
      checkRowLimit(0);
      handle = vertices.size();
      vertices.add(new Vertex(overrides.applyTo(asset)));
      assetHandles.put(asset.id(), handle);
    }
    return handle;
  }

  /** Returns {@link #NONE} for a dangling pipe. Requires {@link #readEndpoints} first. */
  int internPipe(Pipe pipe) {
    int from = findAssetHandle(pipe.from());
    int to = findAssetHandle(pipe.to());
    if (from == NONE || to == NONE) {
      return NONE;
    }
    return pipeHandles.computeIfAbsent(
        new EdgeRow.Key(pipe.from(), pipe.to(), pipe.id()),
        key -> {
          links.add(new Link(overrides.applyTo(pipe), from, to));
          return links.size() - 1;
        });
  }

  private void checkRowLimit(int pendingRowCount) {
    if (vertices.size() + links.size() + pendingRowCount > MAX_ROWS) {
      throw InvalidRequestException.forTooLarge(
          "The answer needs more than %,d rows from the cluster, which is more than fits this server's heap. Ask for less, or raise -Xmx"
              .formatted(MAX_ROWS));
    }
  }

  private final class Cursor implements PipeCursor {
    private final TraversalMode mode;
    private IntList outgoing = IntList.of();
    private IntList incoming = IntList.of();
    private int index;

    Cursor(TraversalMode mode) {
      this.mode = mode;
    }

    @Override
    public void setAsset(int asset) {
      Vertex vertex = vertices.get(asset);
      if ((vertex.outgoing == null && mode != TraversalMode.UPSTREAM)
          || (vertex.incoming == null && mode != TraversalMode.DOWNSTREAM)) {
        prefetchPipes(IntList.of(asset), mode);
      }
      outgoing = Objects.requireNonNullElse(vertex.outgoing, IntList.of());
      incoming = Objects.requireNonNullElse(vertex.incoming, IntList.of());
      index = -1;
    }

    @Override
    public boolean moveNext() {
      while (++index < outgoing.size() + incoming.size()) {
        int pipe = getPipe();
        if (mode.acceptsPipe(isOutgoing(), isTwoWay(pipe), canCarryWater(pipe))) {
          return true;
        }
      }
      return false;
    }

    @Override
    public int getPipe() {
      return isOutgoing() ? outgoing.getInt(index) : incoming.getInt(index - outgoing.size());
    }

    @Override
    public int getNeighbour() {
      return isOutgoing() ? getToAsset(getPipe()) : getFromAsset(getPipe());
    }

    @Override
    public boolean isOutgoing() {
      return index < outgoing.size();
    }
  }
}
