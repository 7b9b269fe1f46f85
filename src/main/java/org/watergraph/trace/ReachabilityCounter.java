package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Counts the assets that water would reach from each of many start sets, reading each asset once.
 *
 * <p>The reachable subgraph is condensed, so a looped zone is one node. A node reaches all that its
 * successors reach, so each node extends the search of its heaviest successor instead of starting
 * its own. The cost is linear on zones and one-way mains, and O(n log n) on trees. No linear method
 * is known for arbitrary acyclic graphs; there the cost is at most one search per start set.
 */
final class ReachabilityCounter {
  private static final int NO_NODE = -1;

  private final WeightedGraph graph;
  private final int[] reachableWeights;
  private final boolean[] visited;
  private final IntArrayList visitedNodes = new IntArrayList();

  // The forest in which a node's parent is its heaviest successor, as linked lists of children.
  private final int[] parents;
  private final int[] firstChildren;
  private final int[] nextSiblings;

  private ReachabilityCounter(WeightedGraph acyclicGraph) {
    graph = acyclicGraph;
    int nodeCount = graph.getNodeCount();
    reachableWeights = new int[nodeCount];
    visited = new boolean[nodeCount];
    parents = findHeaviestSuccessors(graph);
    firstChildren = new int[nodeCount];
    nextSiblings = new int[nodeCount];
    Arrays.fill(firstChildren, NO_NODE);
  }

  /**
   * For each start set, the number of {@code isCounted} assets reachable from it, itself included.
   *
   * @param isTraversable whether to follow the pipe at which a {@link TraversalMode#FORWARD_SUPPLY}
   *     cursor stands
   */
  static int[] countReachable(
      Topology topology,
      List<IntList> startSets,
      Predicate<PipeCursor> isTraversable,
      IntPredicate isCounted) {
    Condensation condensation =
        new Condensation(readSubgraph(topology, startSets, isTraversable, isCounted));
    int[] queries = new int[startSets.size()];
    Arrays.setAll(queries, condensation::getComponent);
    return new ReachabilityCounter(condensation.getComponentGraph()).sumWeights(queries);
  }

  /** The first nodes stand for the start sets; the assets follow in breadth-first order. */
  private static WeightedGraph readSubgraph(
      Topology topology,
      List<IntList> startSets,
      Predicate<PipeCursor> isTraversable,
      IntPredicate isCounted) {
    WeightedGraph graph = new WeightedGraph();
    IntList assets = new IntArrayList();
    Int2IntMap nodesByAsset = new Int2IntOpenHashMap();
    IntUnaryOperator allocateNode =
        asset -> {
          assets.add(asset);
          return startSets.size() + assets.size() - 1;
        };
    for (IntList starts : startSets) {
      graph.addNode(0);
      for (int start : starts) {
        graph.addEdge(nodesByAsset.computeIfAbsent(start, allocateNode));
      }
    }
    PipeCursor cursor = topology.createCursor(TraversalMode.FORWARD_SUPPLY);
    for (int i = 0; i < assets.size(); i++) {
      Deadline.checkPeriodically(i);
      graph.addNode(isCounted.test(assets.getInt(i)) ? 1 : 0);
      cursor.setAsset(assets.getInt(i));
      while (cursor.moveNext()) {
        if (isTraversable.test(cursor)) {
          graph.addEdge(nodesByAsset.computeIfAbsent(cursor.getNeighbour(), allocateNode));
        }
      }
    }
    return graph;
  }

  /** Ranks by the number of paths from a node, as a logarithm because it grows exponentially. */
  private static int[] findHeaviestSuccessors(WeightedGraph graph) {
    int[] heaviest = new int[graph.getNodeCount()];
    double[] logPathCounts = new double[heaviest.length];
    for (int node = 0; node < heaviest.length; node++) {
      heaviest[node] = NO_NODE;
      double logSum = 0;
      for (int successor : graph.getSuccessors(node)) {
        double logCount = logPathCounts[successor];
        if (heaviest[node] == NO_NODE || logCount > logPathCounts[heaviest[node]]) {
          heaviest[node] = successor;
        }
        logSum = Math.max(logSum, logCount) + Math.log1p(Math.exp(-Math.abs(logSum - logCount)));
      }
      logPathCounts[node] = logSum;
    }
    return heaviest;
  }

  /** Traverses the part of the forest that holds the queries, depth first. */
  private int[] sumWeights(int[] queries) {
    // An entry is a node to enter, or ~size: the size to which visitedNodes is rolled back.
    IntArrayList pending = linkAncestors(queries);
    while (!pending.isEmpty()) {
      int node = pending.popInt();
      if (node < 0) {
        while (visitedNodes.size() > ~node) {
          visited[visitedNodes.popInt()] = false;
        }
      } else {
        pending.push(~visitedNodes.size());
        int inherited = parents[node] == NO_NODE ? 0 : reachableWeights[parents[node]];
        reachableWeights[node] = inherited + extendSearch(node);
        for (int child = firstChildren[node]; child != NO_NODE; child = nextSiblings[child]) {
          pending.push(child);
        }
      }
    }
    return Arrays.stream(queries).map(node -> reachableWeights[node]).toArray();
  }

  /** Links the queries and their ancestors into the child lists, and returns the roots. */
  private IntArrayList linkAncestors(int[] queries) {
    IntArrayList roots = new IntArrayList();
    boolean[] linked = new boolean[parents.length];
    for (int query : queries) {
      for (int node = query; node != NO_NODE && !linked[node]; node = parents[node]) {
        linked[node] = true;
        if (parents[node] == NO_NODE) {
          roots.add(node);
        } else {
          nextSiblings[node] = firstChildren[parents[node]];
          firstChildren[parents[node]] = node;
        }
      }
    }
    return roots;
  }

  /** Visits the unvisited nodes that are reachable from {@code start}, and sums their weights. */
  private int extendSearch(int start) {
    int weight = 0;
    visited[start] = true;
    visitedNodes.push(start);
    for (int i = visitedNodes.size() - 1; i < visitedNodes.size(); i++) {
      Deadline.checkPeriodically(i);
      int node = visitedNodes.getInt(i);
      weight += graph.getWeight(node);
      for (int successor : graph.getSuccessors(node)) {
        if (!visited[successor]) {
          visited[successor] = true;
          visitedNodes.push(successor);
        }
      }
    }
    return weight;
  }
}
