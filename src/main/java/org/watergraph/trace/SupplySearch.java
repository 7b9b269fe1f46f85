package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Predicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/**
 * Determines whether an asset has supply, by a reverse search to a source or tank. The search is
 * depth-first and prefers going against the normal flow, which reaches a source with few detours,
 * so it needs no index and stays local.
 *
 * <p>It caches every result, and tracks strongly connected components (Gabow, "Path-based
 * depth-first search for strong and biconnected components", 2000). So every visited asset is
 * resolved: a finished component is cut off, and on success all unfinished assets can reach the
 * supply. Any number of queries together take linear time.
 */
final class SupplySearch {
  // An asset's state is one of these, or its 1-based position in the unfinished stack.
  private static final int UNVISITED = 0;
  private static final int SUPPLIED = -1;
  private static final int CUT_OFF = -2;

  private final Topology topology;
  private final PipeCursor cursor;
  private final Predicate<AssetRole> isSupply;
  private final Failure failure;
  private final HandleMap states = new HandleMap();
  private final IntArrayList unfinished = new IntArrayList();
  private final IntArrayList componentStarts = new IntArrayList();

  /** The assets to visit; {@code ~asset} marks the end of that asset's neighbours. */
  private final IntArrayList pending = new IntArrayList();

  private final IntArrayList upstream = new IntArrayList();
  private int iteration;

  SupplySearch(
      Topology topology,
      TraversalMode reverseMode,
      Predicate<AssetRole> isSupply,
      Failure failure) {
    this.topology = topology;
    this.cursor = topology.createCursor(reverseMode);
    this.isSupply = isSupply;
    this.failure = failure;
  }

  /** Returns a search for a source or a tank. */
  static SupplySearch forWater(Topology topology, Failure failure) {
    return new SupplySearch(topology, TraversalMode.REVERSE_SUPPLY, AssetRole::isSupply, failure);
  }

  /** Returns a search for a source. */
  static SupplySearch forSource(Topology topology, Failure failure) {
    return new SupplySearch(
        topology, TraversalMode.REVERSE_SUPPLY, role -> role == AssetRole.SOURCE, failure);
  }

  /** Returns the same search on the network with no failure. */
  SupplySearch withoutFailure() {
    return new SupplySearch(topology, TraversalMode.REVERSE_SUPPLY, isSupply, Failure.NONE);
  }

  boolean isSupply(int asset) {
    return isSupply.test(topology.getRole(asset));
  }

  /** Returns whether {@code asset} is in service and has no supply. */
  boolean isCutOff(int asset) {
    return !failure.hasAsset(asset) && !isSupplied(asset);
  }

  boolean isSupplied(int asset) {
    if (failure.hasAsset(asset)) {
      return false;
    }
    pending.push(asset);
    while (!pending.isEmpty()) {
      Deadline.checkPeriodically(iteration++);
      int next = pending.popInt();
      if (next < 0) {
        leaveAsset(~next);
      } else if (visitAsset(next)) {
        resolveStack(0, SUPPLIED);
        componentStarts.clear();
        pending.clear();
        return true;
      }
    }
    return false;
  }

  /** Returns whether {@code asset} has supply, which ends the search. */
  private boolean visitAsset(int asset) {
    int state = states.get(asset);
    if (state == SUPPLIED || (state == UNVISITED && isSupply(asset))) {
      return true;
    }
    if (state == UNVISITED) {
      enterAsset(asset);
    } else if (state != CUT_OFF) {
      while (componentStarts.topInt() > state) {
        componentStarts.popInt();
      }
    }
    return false;
  }

  private void enterAsset(int asset) {
    unfinished.push(asset);
    states.put(asset, unfinished.size());
    componentStarts.push(unfinished.size());
    pending.push(~asset);
    cursor.setAsset(asset);
    while (cursor.moveNext()) {
      if (!failure.hasPipe(cursor.getPipe()) && !failure.hasAsset(cursor.getNeighbour())) {
        (cursor.isOutgoing() ? pending : upstream).push(cursor.getNeighbour());
      }
    }
    while (!upstream.isEmpty()) {
      pending.push(upstream.popInt());
    }
  }

  private void leaveAsset(int asset) {
    if (componentStarts.topInt() == states.get(asset)) {
      resolveStack(componentStarts.popInt() - 1, CUT_OFF);
    }
  }

  private void resolveStack(int remainingSize, int state) {
    while (unfinished.size() > remainingSize) {
      states.put(unfinished.popInt(), state);
    }
  }
}
