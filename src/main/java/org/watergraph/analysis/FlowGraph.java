package org.watergraph.analysis;

import java.util.function.IntConsumer;
import org.watergraph.trace.DominatorTree;

/**
 * A directed graph in which water flows from {@link #ROOT}. Nodes with the same label fail
 * together. Each node has one weight per column, which is lost when the node is unreachable.
 */
final class FlowGraph {
  /** The virtual node that feeds every supply. It has no predecessor. */
  static final int ROOT = 0;

  /** The label of a node that never fails. */
  static final int PERMANENT = -1;

  final int[] labels;
  final IntGroups successors;

  /** The weights, by column and then by node. */
  final long[][] weights;

  FlowGraph(int[] labels, IntGroups successors, long[][] weights) {
    this.labels = labels;
    this.successors = successors;
    this.weights = weights;
  }

  int getNodeCount() {
    return labels.length;
  }

  DominatorTree computeDominators() {
    IntGroups.Builder reversed = new IntGroups.Builder(successors.getStart(labels.length));
    for (int node = 0; node < labels.length; node++) {
      for (int arc = successors.getStart(node); arc < successors.getEnd(node); arc++) {
        reversed.addEntry(successors.getValue(arc), node);
      }
    }
    IntGroups predecessors = reversed.buildGroups(labels.length);
    return new DominatorTree(
        new DominatorTree.Digraph() {
          @Override
          public int getVertexLimit() {
            return labels.length;
          }

          @Override
          public int[] listRoots() {
            return new int[] {ROOT};
          }

          @Override
          public void visitNeighbours(int vertex, boolean forward, IntConsumer visitor) {
            (forward ? successors : predecessors).forEachValue(vertex, visitor);
          }
        });
  }
}
