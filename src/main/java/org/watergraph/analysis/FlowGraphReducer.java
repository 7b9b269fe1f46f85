package org.watergraph.analysis;

import static org.watergraph.analysis.FlowGraph.PERMANENT;
import static org.watergraph.analysis.FlowGraph.ROOT;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Merges nodes of a {@link FlowGraph} that are reachable under exactly the same failures, in linear
 * time. The lost weight is unchanged for every failure of the labels that can still fail.
 *
 * <p>Strongly connected nodes with one label form a component. In topological order, a component
 * then joins the class of a predecessor that implies all its other predecessors, unless it can fail
 * while that class does not.
 */
final class FlowGraphReducer {
  private static final int NONE = -1;

  /** In {@link #secondFeeders}: the component joins no other class. */
  private static final int DISTINCT = -2;

  private final FlowGraph graph;
  private final IntGroups successors;
  private final int[] labels;

  /** The first visited node of each node's component, which identifies the component. */
  private final int[] components;

  /** The nodes in topological order of components, with each component's first node first. */
  private final int[] order;

  /** The class of each component, identified by a component; NONE if it has no predecessor. */
  private final int[] classes;

  // Up to two distinct classes that feed each component.
  private final int[] firstFeeders;
  private final int[] secondFeeders;

  private FlowGraphReducer(FlowGraph graph, IntPredicate canFail) {
    this.graph = graph;
    successors = graph.successors;
    int nodeCount = graph.getNodeCount();
    labels = new int[nodeCount];
    for (int node = 0; node < nodeCount; node++) {
      int label = graph.labels[node];
      labels[node] = label != PERMANENT && canFail.test(label) ? label : PERMANENT;
    }
    components = createEmptyArray(nodeCount);
    order = new int[nodeCount];
    classes = new int[nodeCount];
    firstFeeders = createEmptyArray(nodeCount);
    secondFeeders = createEmptyArray(nodeCount);
  }

  /** Reduces {@code graph}; labels that {@code canFail} rejects become permanent. */
  static FlowGraph reduceGraph(FlowGraph graph, IntPredicate canFail) {
    FlowGraphReducer reducer = new FlowGraphReducer(graph, canFail);
    reducer.findComponents();
    reducer.assignClasses();
    return reducer.buildQuotient();
  }

  /** Tarjan's algorithm on the arcs between equal labels. */
  private void findComponents() {
    int nodeCount = labels.length;
    int[] lowLinks = new int[nodeCount];
    int[] nextArcs = new int[nodeCount];
    int[] path = new int[nodeCount];
    // The unfinished nodes grow from the start of order, and the finished ones from its end.
    int unfinishedCount = 0;
    int finishedStart = nodeCount;
    for (int start = 0; start < nodeCount; start++) {
      int depth = lowLinks[start] == 0 ? 0 : -1;
      path[0] = start;
      while (depth >= 0) {
        int node = path[depth];
        if (lowLinks[node] == 0) {
          order[unfinishedCount++] = node;
          lowLinks[node] = unfinishedCount;
          nextArcs[node] = successors.getStart(node);
        }
        int arc = nextArcs[node];
        int arcEnd = successors.getEnd(node);
        for (; arc < arcEnd; arc++) {
          int target = successors.getValue(arc);
          if (labels[target] == labels[node] && components[target] == NONE) {
            if (lowLinks[target] == 0) {
              break;
            }
            lowLinks[node] = Math.min(lowLinks[node], lowLinks[target]);
          }
        }
        if (arc < arcEnd) {
          nextArcs[node] = arc;
          path[++depth] = successors.getValue(arc);
          continue;
        }
        depth--;
        if (order[lowLinks[node] - 1] == node) {
          while (unfinishedCount >= lowLinks[node]) {
            int member = order[--unfinishedCount];
            components[member] = node;
            order[--finishedStart] = member;
          }
        }
      }
    }
  }

  private void assignClasses() {
    for (int node = 0; node < labels.length; node++) {
      for (int arc = successors.getStart(node); arc < successors.getEnd(node); arc++) {
        int target = successors.getValue(arc);
        if (labels[target] != labels[node]) {
          addFeeder(components[target], components[node]);
          if (labels[target] != PERMANENT) {
            secondFeeders[components[target]] = DISTINCT;
          }
        }
      }
    }
    for (int node : order) {
      int component = components[node];
      if (node == component) {
        classes[component] = node == ROOT ? ROOT : selectClass(component);
      }
      for (int arc = successors.getStart(node); arc < successors.getEnd(node); arc++) {
        int target = successors.getValue(arc);
        if (labels[target] == labels[node] && components[target] != component) {
          addFeeder(components[target], classes[component]);
        }
      }
    }
  }

  private void addFeeder(int component, int feeder) {
    if (feeder == NONE || feeder == firstFeeders[component]) {
      return;
    }
    if (feeder == ROOT && labels[component] == PERMANENT) {
      firstFeeders[component] = ROOT;
    } else if (firstFeeders[component] == NONE) {
      firstFeeders[component] = feeder;
    } else if (secondFeeders[component] != feeder) {
      secondFeeders[component] = secondFeeders[component] == NONE ? feeder : DISTINCT;
    }
  }

  private int selectClass(int component) {
    int first = firstFeeders[component];
    int second = secondFeeders[component];
    if (second == NONE || (first == ROOT && labels[component] == PERMANENT)) {
      return first;
    }
    if (second != DISTINCT && isImpliedBy(first, second)) {
      return first;
    }
    return second != DISTINCT && isImpliedBy(second, first) ? second : component;
  }

  /** Returns whether {@code component} is known to be reachable whenever {@code feeder} is. */
  private boolean isImpliedBy(int component, int feeder) {
    return (labels[component] == PERMANENT || labels[component] == labels[feeder])
        && (firstFeeders[component] == feeder || secondFeeders[component] == feeder);
  }

  private FlowGraph buildQuotient() {
    int[] newNodes = new int[labels.length];
    int newCount = 0;
    for (int node = 0; node < labels.length; node++) {
      if (components[node] == node && classes[node] == node) {
        newNodes[node] = newCount++;
      }
    }
    int[] newLabels = new int[newCount];
    int[] offsets = new int[newCount + 1];
    for (int node = 0; node < labels.length; node++) {
      // A permanent component may have joined a component that later joined a class.
      int joined = classes[components[node]];
      int representative = joined == NONE ? NONE : classes[joined];
      newNodes[node] = representative == NONE ? NONE : newNodes[representative];
      if (representative != NONE) {
        newLabels[newNodes[node]] = labels[representative];
        offsets[newNodes[node]] += successors.getSize(node);
      }
    }
    return new FlowGraph(newLabels, mergeArcs(newNodes, offsets), mergeWeights(newNodes, newCount));
  }

  /** Drops loops, parallel arcs and arcs into the root. {@code offsets} holds arc counts. */
  private IntGroups mergeArcs(int[] newNodes, int[] offsets) {
    int newCount = offsets.length - 1;
    for (int node = 0; node < newCount; node++) {
      offsets[node + 1] += offsets[node];
    }
    int[] targets = new int[offsets[newCount]];
    for (int node = 0; node < labels.length; node++) {
      if (newNodes[node] != NONE) {
        for (int arc = successors.getStart(node); arc < successors.getEnd(node); arc++) {
          targets[--offsets[newNodes[node]]] = newNodes[successors.getValue(arc)];
        }
      }
    }
    int[] lastSources = createEmptyArray(newCount);
    int arcCount = 0;
    for (int node = 0; node < newCount; node++) {
      int arc = offsets[node];
      offsets[node] = arcCount;
      for (; arc < offsets[node + 1]; arc++) {
        int target = targets[arc];
        if (target > ROOT && target != node && lastSources[target] != node) {
          lastSources[target] = node;
          targets[arcCount++] = target;
        }
      }
    }
    offsets[newCount] = arcCount;
    return new IntGroups(offsets, targets);
  }

  private long[][] mergeWeights(int[] newNodes, int newCount) {
    long[][] weights = new long[graph.weights.length][];
    for (int column = 0; column < weights.length; column++) {
      weights[column] = new long[newCount];
      for (int node = 0; node < newNodes.length; node++) {
        if (newNodes[node] != NONE) {
          weights[column][newNodes[node]] += graph.weights[column][node];
        }
      }
    }
    return weights;
  }

  private static int[] createEmptyArray(int length) {
    int[] array = new int[length];
    Arrays.fill(array, NONE);
    return array;
  }
}
