package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** A directed graph with node weights, in compressed sparse row form. Nodes count from 0. */
final class WeightedGraph {
  private final IntList weights = new IntArrayList();
  private final IntList edgeOffsets = new IntArrayList();
  private final IntList edgeTargets = new IntArrayList();

  void addNode(int weight) {
    weights.add(weight);
    edgeOffsets.add(edgeTargets.size());
  }

  /** Adds an edge from the most recently added node. */
  void addEdge(int target) {
    edgeTargets.add(target);
  }

  int getNodeCount() {
    return weights.size();
  }

  int getWeight(int node) {
    return weights.getInt(node);
  }

  IntList getSuccessors(int node) {
    int end = node + 1 < weights.size() ? edgeOffsets.getInt(node + 1) : edgeTargets.size();
    return edgeTargets.subList(edgeOffsets.getInt(node), end);
  }
}
