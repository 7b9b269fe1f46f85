package org.watergraph.graph;

/**
 * Selects which of an asset's pipes a traversal follows. Only {@link #UNDIRECTED_WITH_CLOSED}
 * follows closed ones.
 */
public enum TraversalMode {
  /** With the normal flow. */
  DOWNSTREAM,
  /** Against the normal flow. */
  UPSTREAM,
  /** Where water can flow to: with the normal flow, and in reverse through two-way pipes. */
  FORWARD_SUPPLY,
  /** Where water can come from: the inverse of {@link #FORWARD_SUPPLY}. */
  REVERSE_SUPPLY,
  /** In any direction. */
  UNDIRECTED,
  /** In any direction, open or closed. */
  UNDIRECTED_WITH_CLOSED;

  /**
   * Returns whether to follow a pipe.
   *
   * @param outgoing whether its normal flow leaves the current asset
   * @param carriesWater whether it and both its assets are open
   */
  public boolean acceptsPipe(boolean outgoing, boolean twoWay, boolean carriesWater) {
    return switch (this) {
      case DOWNSTREAM -> carriesWater && outgoing;
      case UPSTREAM -> carriesWater && !outgoing;
      case FORWARD_SUPPLY -> carriesWater && (outgoing || twoWay);
      case REVERSE_SUPPLY -> carriesWater && (!outgoing || twoWay);
      case UNDIRECTED -> carriesWater;
      case UNDIRECTED_WITH_CLOSED -> true;
    };
  }
}
