package org.watergraph.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.model.AssetRole;

/**
 * The connectivity of a network, which is all that a traversal needs. Assets and pipes are handles:
 * small integers in two separate ranges, valid only for the object that returned them. There is no
 * {@code size()}, because a query's time and memory must be proportional to its result.
 */
public interface Topology {
  /** The sentinel for no asset or pipe. */
  int NONE = -1;

  PipeCursor createCursor(TraversalMode mode);

  /**
   * Hints that the pipes of {@code assets} are read next, so that a remote store batches the reads.
   */
  default void prefetchPipes(IntList assets, TraversalMode mode) {}

  AssetRole getRole(int asset);

  boolean isClosed(int asset);

  /** Returns whether the asset is a customer. A {@link GraphView} also considers its demand. */
  default boolean isCustomer(int asset) {
    return getRole(asset) == AssetRole.CUSTOMER;
  }

  int getFromAsset(int pipe);

  int getToAsset(int pipe);

  boolean isTwoWay(int pipe);

  /** Returns the pipe's own status, regardless of the status of its assets. */
  boolean isPipeClosed(int pipe);

  /** Returns whether {@code pipe} and both its assets are open. */
  default boolean canCarryWater(int pipe) {
    return !isPipeClosed(pipe) && !isClosed(getFromAsset(pipe)) && !isClosed(getToAsset(pipe));
  }
}
