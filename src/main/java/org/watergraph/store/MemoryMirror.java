package org.watergraph.store;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.store.memory.MemoryStore;

/**
 * An in-memory copy of the cluster's graph, updated by the same changes. If a network does not fit,
 * the mirror is empty and only tracks its position until the next seed.
 */
final class MemoryMirror implements Replica {
  private static final Logger LOG = LoggerFactory.getLogger(MemoryMirror.class);

  private final int precision;
  private final long maxBytes;
  private volatile @Nullable MemoryStore memory;
  private @Nullable ReplicationPosition position;

  MemoryMirror(int precision, long maxBytes) {
    this.precision = precision;
    this.maxBytes = maxBytes;
  }

  @Nullable MemoryStore findMemory() {
    return memory;
  }

  @Override
  public @Nullable ReplicationPosition getPosition() {
    return position;
  }

  @Override
  public void seedGraph(GraphProjection projection) {
    // The old copy serves queries while the new one loads, if both fit.
    if (memory != null
        && SizeLimitedProjection.estimateBytes(memory.getSnapshot().getSummary()) > maxBytes / 2) {
      memory = null;
      position = null;
    }
    memory = SizeLimitedProjection.loadIfFits(projection, precision, maxBytes).orElse(null);
    position = projection.position();
    if (memory == null) {
      LOG.warn(
          "The network does not fit in the heap, so there is no mirror and every query goes to the cluster");
    }
  }

  @Override
  public void applyChanges(ChangeBatch changes) {
    MemoryStore copy = memory;
    if (copy != null) {
      copy.applyChanges(changes);
    }
    position = changes.position();
  }
}
