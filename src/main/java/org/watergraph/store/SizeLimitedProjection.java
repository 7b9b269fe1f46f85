package org.watergraph.store;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphSummary;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

/** Estimates the memory of a projection's rows, and aborts before the heap is exhausted. */
final class SizeLimitedProjection implements GraphProjection {
  /** Half of the heap that the server leaves free. The rest is for loading and requests. */
  static final long MAX_GRAPH_BYTES =
      Math.max(1 << 20, (Runtime.getRuntime().maxMemory() - (64 << 20)) / 2);

  // The memory store's size of each element, excluding ids.
  private static final int ASSET_BYTES = 90;
  private static final int PIPE_BYTES = 70;
  private static final int LINE_BYTES = 32;
  private static final int POINT_BYTES = 16;

  private final GraphProjection delegate;
  private final AtomicLong remainingBytes;

  private static final class SizeLimitExceededException extends RuntimeException {}

  private SizeLimitedProjection(GraphProjection projection, long maxBytes) {
    this.delegate = projection;
    this.remainingBytes = new AtomicLong(maxBytes);
  }

  /** Returns empty if the graph would exceed {@code maxBytes}. */
  static Optional<MemoryStore> loadIfFits(
      GraphProjection projection, int precision, long maxBytes) {
    MemoryStore memory = new MemoryStore(precision);
    try {
      memory.seedGraph(new SizeLimitedProjection(projection, maxBytes));
      return Optional.of(memory);
    } catch (SizeLimitExceededException e) {
      return Optional.empty();
    }
  }

  static long estimateBytes(GraphSummary graph) {
    return graph.assets() * ASSET_BYTES + graph.pipes() * PIPE_BYTES;
  }

  @Override
  public ReplicationPosition position() {
    return delegate.position();
  }

  @Override
  public Provenance provenance() {
    return delegate.provenance();
  }

  @Override
  public void forEachAsset(Consumer<Asset> consumer) {
    delegate.forEachAsset(
        asset -> {
          reserveBytes(ASSET_BYTES + asset.id().length());
          consumer.accept(asset);
        });
  }

  @Override
  public void forEachPipe(Consumer<Pipe> consumer) {
    delegate.forEachPipe(
        pipe -> {
          Line line = pipe.geometry();
          reserveBytes(
              PIPE_BYTES
                  + pipe.id().length()
                  + (line == null ? 0 : LINE_BYTES + POINT_BYTES * line.getPointCount()));
          consumer.accept(pipe);
        });
  }

  private void reserveBytes(int bytes) {
    if (remainingBytes.addAndGet(-bytes) < 0) {
      throw new SizeLimitExceededException();
    }
  }
}
