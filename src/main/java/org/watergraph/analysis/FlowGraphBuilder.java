package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Converts a {@link SupplyArea} to a {@link FlowGraph}. A node's label is its segment, or for a
 * valve the segment count plus its handle. A valve with two pipes and no weight becomes an arc,
 * since it passes nothing once either adjacent segment has failed.
 */
final class FlowGraphBuilder {
  private final GraphSnapshot graph;
  private final SegmentPartition partition;
  private final SupplyArea area;
  private final boolean undirected;
  private final IntArrayList labels = IntArrayList.of(FlowGraph.PERMANENT);
  private final IntGroups.Builder arcs;

  /** The root stands for no node. */
  private final int[] assetNodes;

  private FlowGraphBuilder(GraphSnapshot graph, SegmentPartition partition, SupplyArea area) {
    this.graph = graph;
    this.partition = partition;
    this.area = area;
    undirected = area.mode() == TraversalMode.UNDIRECTED;
    assetNodes = new int[graph.getAssetHandleLimit()];
    arcs = new IntGroups.Builder(graph.getPipeHandleLimit());
  }

  /** Builds the reduced graph, with one column for each of the {@code assetWeights}. */
  static FlowGraph buildGraph(
      GraphSnapshot graph,
      SegmentPartition partition,
      SupplyArea area,
      List<IntUnaryOperator> assetWeights) {
    FlowGraphBuilder builder = new FlowGraphBuilder(graph, partition, area);
    builder.addSegmentNodes();
    builder.addSegmentArcs();
    for (int valve : partition.listValves()) {
      if (area.containsAsset(valve)) {
        builder.addValve(valve, assetWeights);
      }
    }
    FlowGraph unreduced =
        new FlowGraph(
            builder.labels.toIntArray(),
            builder.arcs.buildGroups(builder.labels.size()),
            assetWeights.stream().map(builder::sumWeights).toArray(long[][]::new));
    return builder.undirected ? unreduced : FlowGraphReducer.reduceGraph(unreduced, label -> true);
  }

  /** Node {@code segment + 1} is the segment's first asset, or all of it if undirected. */
  private void addSegmentNodes() {
    for (int segment = 0; segment < partition.getSegmentCount(); segment++) {
      labels.add(segment);
    }
    BitSet usedSegments = new BitSet();
    for (int asset = 0; asset < assetNodes.length; asset++) {
      int segment = partition.getAssetSegment(asset);
      if (segment != Topology.NONE && area.containsAsset(asset)) {
        assetNodes[asset] =
            undirected || !usedSegments.get(segment) ? segment + 1 : addNode(segment);
        usedSegments.set(segment);
      }
    }
  }

  private void addSegmentArcs() {
    for (int root : area.roots()) {
      addArc(FlowGraph.ROOT, assetNodes[root]);
    }
    for (int pipe = 0; !undirected && pipe < graph.getPipeHandleLimit(); pipe++) {
      if (partition.getPipeSegment(pipe) != Topology.NONE) {
        int from = assetNodes[graph.getFromAsset(pipe)];
        int to = assetNodes[graph.getToAsset(pipe)];
        if (from != FlowGraph.ROOT && to != FlowGraph.ROOT) {
          addArc(from, to);
          if (graph.isTwoWay(pipe)) {
            addArc(to, from);
          }
        }
      }
    }
  }

  private void addValve(int valve, List<IntUnaryOperator> assetWeights) {
    IntGroups ends = partition.getValveEnds();
    boolean needsNode = ends.getSize(valve) > 2;
    for (IntUnaryOperator weight : assetWeights) {
      needsNode |= weight.applyAsInt(valve) != 0;
    }
    if (needsNode) {
      assetNodes[valve] = addNode(partition.getSegmentCount() + valve);
      for (int i = ends.getStart(valve); i < ends.getEnd(valve); i++) {
        int end = ends.getValue(i);
        if (canFlowFrom(end ^ 1)) {
          addArc(getOppositeNode(end), assetNodes[valve]);
        }
        if (canFlowFrom(end)) {
          addArc(assetNodes[valve], getOppositeNode(end));
        }
      }
    } else if (ends.getSize(valve) == 2) {
      int first = ends.getValue(ends.getStart(valve));
      int second = ends.getValue(ends.getStart(valve) + 1);
      addValveArc(first, second);
      addValveArc(second, first);
    }
  }

  private void addValveArc(int inletEnd, int outletEnd) {
    if (canFlowFrom(inletEnd ^ 1) && canFlowFrom(outletEnd)) {
      addArc(getOppositeNode(inletEnd), getOppositeNode(outletEnd));
    }
  }

  private boolean canFlowFrom(int end) {
    return undirected
        || ((end % 2 == 0 || graph.isTwoWay(end / 2))
            && area.containsAsset(SegmentPartition.getEndAsset(graph, end)));
  }

  /** Returns the node across the pipe from {@code end}; a pipe between valves is itself a node. */
  private int getOppositeNode(int end) {
    int asset = SegmentPartition.getEndAsset(graph, end ^ 1);
    return partition.getAssetSegment(asset) == Topology.NONE
        ? partition.getPipeSegment(end / 2) + 1
        : assetNodes[asset];
  }

  private int addNode(int label) {
    labels.add(label);
    return labels.size() - 1;
  }

  private void addArc(int from, int to) {
    if (to != FlowGraph.ROOT && to != from) {
      arcs.addEntry(from, to);
    }
  }

  private long[] sumWeights(IntUnaryOperator assetWeight) {
    long[] weights = new long[labels.size()];
    for (int asset = 0; asset < assetNodes.length; asset++) {
      if (assetNodes[asset] != FlowGraph.ROOT) {
        weights[assetNodes[asset]] += assetWeight.applyAsInt(asset);
      }
    }
    return weights;
  }
}
