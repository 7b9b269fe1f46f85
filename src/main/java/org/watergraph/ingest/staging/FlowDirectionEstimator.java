package org.watergraph.ingest.staging;

import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/** Estimates the flow direction of pipes for which the input gives none. */
public final class FlowDirectionEstimator {
  private FlowDirectionEstimator() {}

  /**
   * Orients two-way pipes without a flow direction away from the sources. Tanks mostly fill from
   * sources, so they are start nodes only for assets that no source reaches.
   */
  public static void estimateDirections(StagedNetwork network) {
    int[] undirectedPipes =
        network
            .getPipes()
            .streamHandles()
            .filter(pipe -> !network.hasFlowDirection(pipe))
            .toArray();
    if (undirectedPipes.length == 0) {
      return;
    }
    StagedTraversal traversal = new StagedTraversal(network);
    traversal.traverseFromAll(
        asset -> network.getRole(asset) == AssetRole.SOURCE, TraversalMode.FORWARD_SUPPLY);
    traversal.traverseFromAll(
        asset -> network.getRole(asset) == AssetRole.TANK, TraversalMode.FORWARD_SUPPLY);
    traversal.resumeTraversal(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int pipe : undirectedPipes) {
      if (traversal.getDepth(network.getFromAsset(pipe))
          > traversal.getDepth(network.getToAsset(pipe))) {
        network.put(
            PipeGeometries.reversePipe(network.getPipes().get(pipe)),
            network.getPipes().getOrigin(pipe),
            true);
      }
    }
  }
}
