package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Where contaminated water can spread from some assets and pipes.
 *
 * @param possible every asset that the water can reach, without the start assets
 * @param normal those that it reaches along the normal flow
 * @param containment the isolation of the starts, whose boundary stops further spread
 * @param notice the assets to notify: {@code possible}, the start assets and the isolated segment
 */
public record Reach(IntList possible, IntList normal, Isolation containment, IntList notice) {

  /** The {@code stuck} valves contain nothing, whatever their status. */
  public static Reach computeReach(Topology topology, Failure starts, List<Element> stuck) {
    IntList possible = findReached(topology, starts, TraversalMode.FORWARD_SUPPLY);
    Isolation containment =
        Isolation.isolateFailure(
            StatusOverlay.withStatuses(topology, stuck, List.of()),
            starts,
            Element.selectHandles(stuck, Element.Kind.ASSET));
    return new Reach(
        possible,
        findReached(topology, starts, TraversalMode.DOWNSTREAM),
        containment,
        HandleLists.filterHandles(
            HandleLists.concatHandles(containment.segment(), possible), new HandleSet()::add));
  }

  private static IntList findReached(Topology topology, Failure starts, TraversalMode mode) {
    IntList firstAssets = new IntArrayList(starts.getAssets());
    for (int pipe : starts.getPipes()) {
      firstAssets.add(topology.getToAsset(pipe));
      if (mode == TraversalMode.FORWARD_SUPPLY && topology.isTwoWay(pipe)) {
        firstAssets.add(topology.getFromAsset(pipe));
      }
    }
    return HandleLists.filterHandles(
        BreadthFirstTraversal.traverseWhile(topology, firstAssets, mode, asset -> true).assets(),
        asset -> !starts.hasAsset(asset));
  }
}
