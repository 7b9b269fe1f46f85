package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/**
 * For each asset that a source reaches, the nearest asset that all its supply passes through.
 *
 * <p>This is the simple form of Lengauer and Tarjan, "A fast algorithm for finding dominators in a
 * flowgraph" (1979), with explicit stacks. Assets are <em>nodes</em> numbered in depth-first order;
 * node 1 is a virtual source that feeds all the real ones, and 0 means none.
 */
public final class DominatorTree {
  public static final int ROOT = 1;

  /** A directed graph whose vertices are the numbers below a limit. */
  public interface Digraph {
    int getVertexLimit();

    int[] listRoots();

    /** Visits the successors of {@code vertex}, or else its predecessors. */
    void visitNeighbours(int vertex, boolean successors, IntConsumer visitor);
  }

  private final Digraph graph;
  private final int[] roots;
  private final int[] nodes;
  private final int[] assets;
  private final int[] dominators;
  private int lastNode = ROOT;

  /** Computes the dominators of the supply graph, rooted at the sources. */
  public DominatorTree(GraphSnapshot snapshot) {
    this(
        new SnapshotDigraph(
            snapshot,
            snapshot.createCursor(TraversalMode.FORWARD_SUPPLY),
            snapshot.createCursor(TraversalMode.REVERSE_SUPPLY)));
  }

  /**
   * Computes the dominators of {@code graph}, whose vertices stand for assets and whose roots for
   * sources.
   */
  public DominatorTree(Digraph graph) {
    this.graph = graph;
    roots = graph.listRoots();
    nodes = new int[graph.getVertexLimit()];
    assets = new int[graph.getVertexLimit() + 2];
    // Each node's entry is its depth-first parent until its dominator is known.
    dominators = new int[graph.getVertexLimit() + 2];
    numberDepthFirst();
    computeDominators();
  }

  /** Returns the highest node number. A node's dominator always has a lower number. */
  public int getLastNode() {
    return lastNode;
  }

  public int getAsset(int node) {
    return assets[node];
  }

  /** Returns the node of {@code asset}, or 0 if no source reaches it. */
  public int getNode(int asset) {
    return nodes[asset];
  }

  public int getDominator(int node) {
    return dominators[node];
  }

  private void numberDepthFirst() {
    IntArrayList stack = new IntArrayList();
    for (int root : roots) {
      stack.push(ROOT);
      stack.push(root);
    }
    IntConsumer pushUnvisited =
        successor -> {
          if (nodes[successor] == 0) {
            stack.push(lastNode);
            stack.push(successor);
          }
        };
    while (!stack.isEmpty()) {
      int asset = stack.popInt();
      int parent = stack.popInt();
      if (nodes[asset] == 0) {
        nodes[asset] = ++lastNode;
        assets[lastNode] = asset;
        dominators[lastNode] = parent;
        graph.visitNeighbours(asset, true, pushUnvisited);
      }
    }
  }

  private void computeDominators() {
    LinkEvalForest forest = new LinkEvalForest(lastNode + 1);
    int[] semi = forest.semidominators;
    int[] bucketHeads = new int[lastNode + 1];
    int[] bucketNext = new int[lastNode + 1];
    BitSet rootNodes = new BitSet();
    IntStream.of(roots).forEach(root -> rootNodes.set(nodes[root]));
    IntArrayList predecessors = new IntArrayList();
    IntConsumer addPredecessor = predecessors::add;
    for (int node = lastNode; node > ROOT; node--) {
      if (rootNodes.get(node)) {
        semi[node] = ROOT;
      }
      graph.visitNeighbours(assets[node], false, addPredecessor);
      while (!predecessors.isEmpty()) {
        int supplier = nodes[predecessors.popInt()];
        if (supplier != 0) {
          semi[node] = Math.min(semi[node], semi[forest.evaluateNode(supplier)]);
        }
      }
      bucketNext[node] = bucketHeads[semi[node]];
      bucketHeads[semi[node]] = node;
      int parent = dominators[node];
      forest.ancestors[node] = parent;
      for (int bucketNode = bucketHeads[parent];
          bucketNode != 0;
          bucketNode = bucketNext[bucketNode]) {
        int minNode = forest.evaluateNode(bucketNode);
        dominators[bucketNode] = semi[minNode] < semi[bucketNode] ? minNode : parent;
      }
      bucketHeads[parent] = 0;
    }
    for (int node = ROOT + 1; node <= lastNode; node++) {
      if (dominators[node] != semi[node]) {
        dominators[node] = dominators[dominators[node]];
      }
    }
  }

  private record SnapshotDigraph(GraphSnapshot snapshot, PipeCursor outgoing, PipeCursor incoming)
      implements Digraph {
    @Override
    public int getVertexLimit() {
      return snapshot.getAssetHandleLimit();
    }

    @Override
    public int[] listRoots() {
      IntArrayList sources = new IntArrayList();
      for (int supply : snapshot.getSupplies()) {
        if (snapshot.getRole(supply) == AssetRole.SOURCE) {
          sources.add(supply);
        }
      }
      return sources.toIntArray();
    }

    @Override
    public void visitNeighbours(int vertex, boolean successors, IntConsumer visitor) {
      PipeCursor cursor = successors ? outgoing : incoming;
      cursor.setAsset(vertex);
      while (cursor.moveNext()) {
        visitor.accept(cursor.getNeighbour());
      }
    }
  }

  /** The paper's link and eval, with path compression. */
  private static final class LinkEvalForest {
    final int[] semidominators;
    final int[] ancestors;
    private final int[] labels;
    private final IntArrayList path = new IntArrayList();

    LinkEvalForest(int size) {
      semidominators = IntStream.range(0, size).toArray();
      labels = semidominators.clone();
      ancestors = new int[size];
    }

    /**
     * Returns the node with the minimum semidominator on the path from {@code node} to its tree's
     * root.
     */
    int evaluateNode(int node) {
      for (int current = node; ancestors[ancestors[current]] != 0; current = ancestors[current]) {
        path.push(current);
      }
      while (!path.isEmpty()) {
        int current = path.popInt();
        int ancestor = ancestors[current];
        if (semidominators[labels[ancestor]] < semidominators[labels[current]]) {
          labels[current] = labels[ancestor];
        }
        ancestors[current] = ancestors[ancestor];
      }
      return labels[node];
    }
  }
}
