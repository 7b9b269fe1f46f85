package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.trace.DominatorTree;

/**
 * A dominator tree in preorder: the vertices that a vertex dominates, itself included, have a
 * contiguous range of indexes. Index 0 stands for an unreachable vertex, and its range is empty.
 */
final class DominatorRanges {
  static final int UNREACHABLE = 0;

  private final int[] vertexIndexes;
  private final int[] rangeEnds;

  DominatorRanges(DominatorTree tree, int vertexLimit) {
    int[] subtreeSizes = new int[tree.getLastNode() + 1];
    for (int node = tree.getLastNode(); node > DominatorTree.ROOT; node--) {
      subtreeSizes[node]++;
      subtreeSizes[tree.getDominator(node)] += subtreeSizes[node];
    }
    vertexIndexes = new int[vertexLimit];
    rangeEnds = new int[tree.getLastNode()];
    int[] nextIndexes = new int[subtreeSizes.length];
    nextIndexes[DominatorTree.ROOT] = 1;
    for (int node = DominatorTree.ROOT + 1; node <= tree.getLastNode(); node++) {
      int index = nextIndexes[tree.getDominator(node)];
      nextIndexes[tree.getDominator(node)] += subtreeSizes[node];
      nextIndexes[node] = index + 1;
      vertexIndexes[tree.getAsset(node)] = index;
      rangeEnds[index] = index + subtreeSizes[node];
    }
  }

  /** Computes the dominators of the assets that {@code roots} supply. */
  static DominatorRanges fromRoots(GraphSnapshot graph, IntList roots) {
    PipeCursor outgoing = graph.createCursor(TraversalMode.FORWARD_SUPPLY);
    PipeCursor incoming = graph.createCursor(TraversalMode.REVERSE_SUPPLY);
    DominatorTree.Digraph digraph =
        new DominatorTree.Digraph() {
          @Override
          public int getVertexLimit() {
            return graph.getAssetHandleLimit();
          }

          @Override
          public int[] listRoots() {
            return roots.toIntArray();
          }

          @Override
          public void visitNeighbours(int vertex, boolean successors, IntConsumer visitor) {
            PipeCursor cursor = successors ? outgoing : incoming;
            cursor.setAsset(vertex);
            while (cursor.moveNext()) {
              visitor.accept(cursor.getNeighbour());
            }
          }
        };
    return new DominatorRanges(new DominatorTree(digraph), graph.getAssetHandleLimit());
  }

  int getIndex(int vertex) {
    return vertexIndexes[vertex];
  }

  /** Returns the exclusive end of the range that starts at {@code index}. */
  int getRangeEnd(int index) {
    return rangeEnds[index];
  }

  boolean isInRange(int rangeStart, int index) {
    return index >= rangeStart && index < rangeEnds[rangeStart];
  }

  /** Returns, by index, the sum of {@code vertexWeight} over the range that starts there. */
  long[] sumRanges(IntToLongFunction vertexWeight) {
    long[] sums = new long[rangeEnds.length + 1];
    for (int vertex = 0; vertex < vertexIndexes.length; vertex++) {
      if (vertexIndexes[vertex] != UNREACHABLE) {
        sums[vertexIndexes[vertex]] = vertexWeight.applyAsLong(vertex);
      }
    }
    for (int index = rangeEnds.length - 1; index > UNREACHABLE; index--) {
      sums[index] += sums[index + 1];
    }
    for (int index = UNREACHABLE + 1; index < rangeEnds.length; index++) {
      sums[index] -= sums[rangeEnds[index]];
    }
    return sums;
  }
}
