package org.watergraph.graph;

import org.watergraph.replication.GraphProjection;

/**
 * An immutable, thread-safe view of the complete graph in memory. Handles range from 0 to an
 * exclusive limit, with gaps for removed elements.
 */
public interface GraphSnapshot extends GraphView {
  @Override
  GraphSnapshot withStatuses(StatusOverrides overrides);

  int getAssetHandleLimit();

  boolean hasAsset(int handle);

  int getPipeHandleLimit();

  /** Returns false for a removed or dangling pipe. */
  boolean hasPipe(int handle);

  /**
   * Returns a value that is equal for two snapshots only if they have the same handles, pipes,
   * statuses, roles, customers, properties and criticalities, so that whole-network results for one
   * are valid for the other.
   */
  long getTopologyVersion();

  /** Returns all stored elements, including dangling pipes, for verification. */
  GraphProjection toProjection();
}
