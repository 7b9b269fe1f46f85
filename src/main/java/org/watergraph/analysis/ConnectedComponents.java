package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;

/**
 * The connected components of a network, ignoring status and direction.
 *
 * @param components largest first
 * @param detached the assets outside the largest component
 * @param unfed the open assets that no source reaches
 */
public record ConnectedComponents(List<Component> components, IntList detached, IntList unfed) {

  /** One component, identified by one of its assets, the {@code representative}. */
  public record Component(
      int size, int customers, int sources, int representative, BoundingBox extent) {}

  public static ConnectedComponents findComponents(GraphSnapshot graph) {
    IntList allAssets =
        IntArrayList.toList(
            IntStream.range(0, graph.getAssetHandleLimit()).filter(graph::hasAsset));
    int[] representatives = new int[graph.getAssetHandleLimit()];
    Arrays.fill(representatives, Topology.NONE);
    List<Component> components = new ArrayList<>();
    PipeCursor cursor = graph.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int asset : allAssets) {
      if (representatives[asset] == Topology.NONE) {
        components.add(traverseComponent(graph, cursor, asset, representatives));
      }
    }
    components.sort(Comparator.comparingInt(Component::size).reversed());

    IntList sources =
        HandleLists.filterHandles(
            graph.getSupplies(), asset -> graph.getRole(asset) == AssetRole.SOURCE);
    HandleSet fed =
        HandleSet.fromList(
            BreadthFirstTraversal.traverseWhile(
                    graph, sources, TraversalMode.FORWARD_SUPPLY, asset -> true)
                .assets());
    return new ConnectedComponents(
        components,
        HandleLists.filterHandles(
            allAssets, asset -> representatives[asset] != components.getFirst().representative),
        HandleLists.filterHandles(
            allAssets, asset -> !fed.contains(asset) && !graph.isClosed(asset)));
  }

  /**
   * Labels a component in one shared array. {@link BreadthFirstTraversal} would allocate a set per
   * component.
   */
  private static Component traverseComponent(
      GraphSnapshot graph, PipeCursor cursor, int representative, int[] representatives) {
    IntArrayList stack = IntArrayList.of(representative);
    representatives[representative] = representative;
    BoundingBoxBuilder extent = new BoundingBoxBuilder();
    int assetCount = 0;
    int customerCount = 0;
    int sourceCount = 0;
    while (!stack.isEmpty()) {
      int asset = stack.popInt();
      assetCount++;
      customerCount += graph.isCustomer(asset) ? 1 : 0;
      sourceCount += graph.getRole(asset) == AssetRole.SOURCE ? 1 : 0;
      extent.addPoint(graph.getLng(asset), graph.getLat(asset));
      cursor.setAsset(asset);
      while (cursor.moveNext()) {
        if (representatives[cursor.getNeighbour()] == Topology.NONE) {
          representatives[cursor.getNeighbour()] = representative;
          stack.push(cursor.getNeighbour());
        }
      }
    }
    return new Component(assetCount, customerCount, sourceCount, representative, extent.buildBox());
  }
}
