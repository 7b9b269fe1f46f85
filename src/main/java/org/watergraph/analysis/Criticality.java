package org.watergraph.analysis;

import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.DominatorTree;

/**
 * Every single point of failure, from one dominator tree: an asset's failure cuts off exactly the
 * assets that it dominates.
 */
public record Criticality(CriticalityRanking assets, CriticalityRanking pipes) {

  public static Criticality rankFailures(GraphSnapshot graph) {
    DominatorTree tree = new DominatorTree(graph);
    int[] subtreeSizes = new int[tree.getLastNode() + 1];
    int[] customers = new int[tree.getLastNode() + 1];
    DryCounter dryCounter = new DryCounter(graph, tree);
    CriticalityRanking assets = new CriticalityRanking();
    for (int node = tree.getLastNode(); node > DominatorTree.ROOT; node--) {
      if (subtreeSizes[node] > 0) {
        int asset = tree.getAsset(node);
        assets.addEntry(
            asset, subtreeSizes[node], customers[node], dryCounter.countForAsset(asset));
      }
      subtreeSizes[node]++;
      customers[node] += graph.isCustomer(tree.getAsset(node)) ? 1 : 0;
      subtreeSizes[tree.getDominator(node)] += subtreeSizes[node];
      customers[tree.getDominator(node)] += customers[node];
    }

    int[] preorderIndexes = computePreorder(tree, subtreeSizes);
    CriticalityRanking pipes = new CriticalityRanking();
    PipeCursor cursor = graph.createCursor(TraversalMode.REVERSE_SUPPLY);
    for (int node = DominatorTree.ROOT + 1; node <= tree.getLastNode(); node++) {
      // A pipe is critical if it is the only inlet from outside the asset's dominator subtree.
      int inletCount = graph.getRole(tree.getAsset(node)) == AssetRole.SOURCE ? 2 : 0;
      int inletPipe = Topology.NONE;
      cursor.setAsset(tree.getAsset(node));
      while (inletCount < 2 && cursor.moveNext()) {
        int supplier = tree.getNode(cursor.getNeighbour());
        int offset = preorderIndexes[supplier] - preorderIndexes[node];
        if (supplier != 0 && (offset < 0 || offset >= subtreeSizes[node])) {
          inletCount++;
          inletPipe = cursor.getPipe();
        }
      }
      if (inletCount == 1) {
        pipes.addEntry(
            inletPipe,
            subtreeSizes[node],
            customers[node],
            dryCounter.countForPipe(inletPipe, tree.getAsset(node)));
      }
    }
    return new Criticality(assets.toSorted(), pipes.toSorted());
  }

  /** Numbers the nodes so that each dominator subtree is a contiguous range. */
  private static int[] computePreorder(DominatorTree tree, int[] subtreeSizes) {
    int[] preorderIndexes = new int[subtreeSizes.length];
    int[] nextIndexes = new int[subtreeSizes.length];
    for (int node = DominatorTree.ROOT + 1; node <= tree.getLastNode(); node++) {
      preorderIndexes[node] = nextIndexes[tree.getDominator(node)];
      nextIndexes[tree.getDominator(node)] += subtreeSizes[node];
      nextIndexes[node] = preorderIndexes[node] + 1;
    }
    return preorderIndexes;
  }
}
