package org.watergraph.analysis;

import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.trace.DominatorTree;

/** Counts the customers that a single failure leaves with neither a source nor a tank. */
final class DryCounter {
  /** {@code fedCount} of the {@code dryCount} customers had a source before the failure. */
  record DryCustomers(int dryCount, int fedCount) {
    static final DryCustomers NONE = new DryCustomers(0, 0);
  }

  private final GraphSnapshot graph;
  private final PipeCursor inflows;
  private final DominatorRanges ranges;
  private final long[] dryCounts;
  private final long[] fedCounts;

  DryCounter(GraphSnapshot graph, DominatorTree sourceTree) {
    this.graph = graph;
    inflows = graph.createCursor(TraversalMode.REVERSE_SUPPLY);
    ranges = DominatorRanges.fromRoots(graph, graph.getSupplies());
    dryCounts = ranges.sumRanges(asset -> graph.isCustomer(asset) ? 1 : 0);
    fedCounts =
        ranges.sumRanges(
            asset -> graph.isCustomer(asset) && sourceTree.getNode(asset) != 0 ? 1 : 0);
  }

  /** Counts for the failure of {@code asset}, which has a source and is itself excluded. */
  DryCustomers countForAsset(int asset) {
    int index = ranges.getIndex(asset);
    int ownCount = graph.isCustomer(asset) ? 1 : 0;
    return new DryCustomers((int) dryCounts[index] - ownCount, (int) fedCounts[index] - ownCount);
  }

  /**
   * Counts for the failure of {@code pipe}, through which all source water reaches {@code head}.
   */
  DryCustomers countForPipe(int pipe, int head) {
    int index = ranges.getIndex(head);
    boolean supplied = graph.getRole(head).isSupply();
    inflows.setAsset(head);
    while (!supplied && inflows.moveNext()) {
      int supplierIndex = ranges.getIndex(inflows.getNeighbour());
      supplied =
          inflows.getPipe() != pipe
              && supplierIndex != DominatorRanges.UNREACHABLE
              && !ranges.isInRange(index, supplierIndex);
    }
    return supplied
        ? DryCustomers.NONE
        : new DryCustomers((int) dryCounts[index], (int) fedCounts[index]);
  }
}
