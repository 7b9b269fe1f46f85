package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * The assets that lose supply when some assets and pipes fail. In a looped network these are far
 * fewer than all downstream assets. Neither list contains the failed assets.
 *
 * @param dry had water from a source or tank, and now has none
 * @param onStorage had a source, and now has only a tank
 */
public record Outage(IntList dry, IntList onStorage) {

  public static Outage computeOutage(Topology topology, Failure failure) {
    IntList adjacent = findAdjacentAssets(topology, failure);
    SupplySearch water = SupplySearch.forWater(topology, failure);
    IntList dry = findLostAssets(topology, adjacent, water);
    IntList unfed = findLostAssets(topology, adjacent, SupplySearch.forSource(topology, failure));
    return new Outage(dry, HandleLists.filterHandles(unfed, water::isSupplied));
  }

  /** Those of {@code assets} that are open and have water when nothing has failed. */
  public static IntList filterSupplied(Topology topology, IntList assets) {
    SupplySearch water = SupplySearch.forWater(topology, Failure.NONE);
    topology.prefetchPipes(assets, TraversalMode.REVERSE_SUPPLY);
    return HandleLists.filterHandles(
        assets, asset -> !topology.isClosed(asset) && water.isSupplied(asset));
  }

  /** Every loss starts adjacent to the failure and is connected to it, so the search is local. */
  private static IntList findLostAssets(Topology topology, IntList adjacent, SupplySearch after) {
    SupplySearch before = after.withoutFailure();
    IntList firstLost =
        HandleLists.filterHandles(
            adjacent, asset -> after.isCutOff(asset) && before.isSupplied(asset));
    return BreadthFirstTraversal.traverseWhile(
            topology, firstLost, TraversalMode.FORWARD_SUPPLY, after::isCutOff)
        .assets();
  }

  private static IntList findAdjacentAssets(Topology topology, Failure failure) {
    IntList adjacent = new IntArrayList();
    topology.prefetchPipes(failure.getAssets(), TraversalMode.FORWARD_SUPPLY);
    PipeCursor cursor = topology.createCursor(TraversalMode.FORWARD_SUPPLY);
    for (int asset : failure.getAssets()) {
      cursor.setAsset(asset);
      while (cursor.moveNext()) {
        adjacent.add(cursor.getNeighbour());
      }
    }
    for (int pipe : failure.getPipes()) {
      adjacent.add(topology.getFromAsset(pipe));
      adjacent.add(topology.getToAsset(pipe));
    }
    return adjacent;
  }
}
