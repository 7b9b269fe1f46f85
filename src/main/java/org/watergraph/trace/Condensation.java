package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.watergraph.common.Deadline;

/**
 * The acyclic graph of a directed graph's strongly connected components (Gabow, "Path-based
 * depth-first search for strong and biconnected components", 2000). Components are numbered in
 * reverse topological order: every edge leads to a lower number.
 */
final class Condensation {
  private static final int UNASSIGNED = -1;

  private final WeightedGraph graph;
  private final WeightedGraph componentGraph = new WeightedGraph();
  private final int[] components;

  /** For each node, its 1-based position in {@link #nodeStack}; 0 until it is visited. */
  private final int[] stackPositions;

  private final IntArrayList nodeStack = new IntArrayList();
  private final IntArrayList componentStarts = new IntArrayList();

  Condensation(WeightedGraph graph) {
    this.graph = graph;
    components = new int[graph.getNodeCount()];
    stackPositions = new int[graph.getNodeCount()];
    Arrays.fill(components, UNASSIGNED);
    // An entry is a node to visit, or ~node once all successors of that node have been visited.
    IntArrayList pending = new IntArrayList();
    for (int node = 0; node < components.length; node++) {
      pending.push(node);
    }
    for (int step = 0; !pending.isEmpty(); step++) {
      Deadline.checkPeriodically(step);
      int node = pending.popInt();
      if (node < 0) {
        finishNode(~node);
      } else if (stackPositions[node] == 0) {
        nodeStack.push(node);
        stackPositions[node] = nodeStack.size();
        componentStarts.push(nodeStack.size());
        pending.push(~node);
        pending.addAll(graph.getSuccessors(node));
      } else if (components[node] == UNASSIGNED) {
        while (componentStarts.topInt() > stackPositions[node]) {
          componentStarts.popInt();
        }
      }
    }
  }

  /** One node for each component, whose weight is the sum of its members' weights. */
  WeightedGraph getComponentGraph() {
    return componentGraph;
  }

  int getComponent(int node) {
    return components[node];
  }

  private void finishNode(int node) {
    if (componentStarts.topInt() != stackPositions[node]) {
      return;
    }
    IntList members = nodeStack.subList(componentStarts.popInt() - 1, nodeStack.size());
    int component = componentGraph.getNodeCount();
    int weight = 0;
    for (int member : members) {
      components[member] = component;
      weight += graph.getWeight(member);
    }
    componentGraph.addNode(weight);
    for (int member : members) {
      for (int successor : graph.getSuccessors(member)) {
        if (components[successor] != component) {
          componentGraph.addEdge(components[successor]);
        }
      }
    }
    members.clear();
  }
}
