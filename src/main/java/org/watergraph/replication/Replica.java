package org.watergraph.replication;

import org.jspecify.annotations.Nullable;

/** The write interface of one copy of the graph. A single thread replicates the registry to it. */
public interface Replica {
  /** Returns the replicated position, or null if this copy needs a seed. */
  @Nullable ReplicationPosition getPosition();

  /** Replaces the complete copy atomically: no reader sees a partial graph. */
  void seedGraph(GraphProjection projection);

  void applyChanges(ChangeBatch changes);
}
