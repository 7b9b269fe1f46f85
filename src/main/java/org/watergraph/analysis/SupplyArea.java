package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;

/** The {@code assets} that {@code roots} reach in {@code mode} when nothing has failed. */
record SupplyArea(IntList roots, TraversalMode mode, HandleSet assets) {

  /** Finds the assets that have water from a source or a tank. */
  static SupplyArea findWet(GraphSnapshot graph) {
    return traverseFrom(graph, graph.getSupplies(), TraversalMode.FORWARD_SUPPLY);
  }

  /** Finds the assets that have water from a source. */
  static SupplyArea findFed(GraphSnapshot graph) {
    return traverseFrom(graph, listSources(graph), TraversalMode.FORWARD_SUPPLY);
  }

  /** Finds the assets that are connected to a source or a tank, ignoring direction. */
  static SupplyArea findConnected(GraphSnapshot graph) {
    return traverseFrom(graph, graph.getSupplies(), TraversalMode.UNDIRECTED);
  }

  static IntList listSources(GraphSnapshot graph) {
    return HandleLists.filterHandles(
        graph.getSupplies(), asset -> graph.getRole(asset) == AssetRole.SOURCE);
  }

  boolean containsAsset(int asset) {
    return assets.contains(asset);
  }

  private static SupplyArea traverseFrom(GraphSnapshot graph, IntList roots, TraversalMode mode) {
    IntList assets =
        BreadthFirstTraversal.traverseWhile(graph, roots, mode, asset -> true).assets();
    return new SupplyArea(roots, mode, HandleSet.fromList(assets));
  }
}
