package org.watergraph.graph;

/**
 * Iterates without allocation over the pipes at one asset that a {@link TraversalMode} follows. One
 * thread reuses it from asset to asset. A self-loop is returned once for each end.
 */
public interface PipeCursor {
  /** Positions the cursor before the first pipe of {@code asset}. */
  void setAsset(int asset);

  boolean moveNext();

  int getPipe();

  /** Returns the asset at the other end of the current pipe. */
  int getNeighbour();

  /** Returns whether the current pipe's normal flow leaves the cursor's asset. */
  boolean isOutgoing();
}
