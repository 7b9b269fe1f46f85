package org.watergraph.store.memory;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;

/** The graph in this process's memory: the default store, and the mirror of a cluster. */
public final class MemoryStore implements GraphStore, Replica {
  private static final AtomicLong TOPOLOGY_VERSIONS = new AtomicLong();

  private final int precision;
  private volatile @Nullable MemorySnapshot snapshot;

  /** {@code precision} is only reported: in memory, cells of every size are indexed at once. */
  public MemoryStore(int precision) {
    this.precision = precision;
  }

  @Override
  public String getName() {
    return "memory";
  }

  @Override
  public boolean isReady() {
    return snapshot != null;
  }

  @Override
  public <T> T executeQuery(Function<GraphView, T> query) {
    return query.apply(requireSnapshot());
  }

  @Override
  public GraphSnapshot getSnapshot() {
    return requireSnapshot();
  }

  @Override
  public List<Replica> getReplicas() {
    return List.of(this);
  }

  @Override
  public @Nullable ReplicationPosition getPosition() {
    MemorySnapshot current = snapshot;
    return current == null ? null : current.getMetadata().position();
  }

  @Override
  public synchronized void seedGraph(GraphProjection projection) {
    snapshot =
        SnapshotBuilder.buildSnapshot(projection, precision, TOPOLOGY_VERSIONS.incrementAndGet());
  }

  @Override
  public synchronized void applyChanges(ChangeBatch changes) {
    snapshot =
        SnapshotUpdater.applyChanges(
            requireSnapshot(), changes, TOPOLOGY_VERSIONS.incrementAndGet());
  }

  private MemorySnapshot requireSnapshot() {
    MemorySnapshot current = snapshot;
    if (current == null) {
      throw new ServiceUnavailableException("The graph is still being seeded from the registry");
    }
    return current;
  }
}
