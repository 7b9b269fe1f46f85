package org.watergraph.replication;

/**
 * How much of a registry a graph reflects.
 *
 * @param registry the identity that the registry was given when it was created
 * @param generation changes whenever a new seed is needed, as after an import; it has no order
 * @param version the last change batch applied; it never decreases, across generations too
 */
public record ReplicationPosition(String registry, long generation, long version) {

  /** Returns whether change batches can lead from one of the two positions to the other. */
  public boolean isSameGeneration(ReplicationPosition other) {
    return registry.equals(other.registry) && generation == other.generation;
  }
}
