package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.IntConsumer;
import org.watergraph.common.Deadline;

/**
 * Computes exactly what each of many shutdowns disconnects. A shutdown removes some segments and
 * their boundary valves from a {@link FlowGraph}.
 *
 * <p>If one removed node dominates all the others, the loss is that node's dominator subtree. The
 * other shutdowns can disconnect nodes that no removed node dominates, and are solved by offline
 * divide and conquer: each batch gets a graph reduced to what its own shutdowns can change. With
 * two-way pipes that takes O(n log n) time. One-way meshes may reduce less, which costs only time.
 */
final class ShutdownSolver {
  private static final int BATCH_FAN_OUT = 4;
  private static final int MAX_LEAF_SIZE = 8;

  /** Shutdowns numbered from 0. Those with close numbers should be close in the network. */
  interface Shutdowns {
    int getCount();

    void forEachSegment(int shutdown, IntConsumer consumer);

    /** Visits the segments that {@link #acceptLoss} passes to {@link Loss#isReachable}. */
    default void forEachProbe(int shutdown, IntConsumer consumer) {}

    /** Receives the result, which is valid only during the call. */
    void acceptLoss(int shutdown, Loss loss);
  }

  /** The result of one shutdown. */
  interface Loss {
    /** Returns the weight of the removed and the disconnected nodes. */
    long getWeight(int column);

    /** Requires a graph with one node per segment. */
    boolean isReachable(int probeSegment);
  }

  private record Batch(FlowGraph parentGraph, IntList shutdowns) {}

  private final SegmentPartition partition;
  private final Shutdowns shutdowns;

  // A segment is in one of these sets while its entry equals the current epoch.
  private final int[] markEpochs;
  private final int[] reachEpochs;
  private int epoch;
  private final IntConsumer markSegment;

  private ShutdownSolver(SegmentPartition partition, Shutdowns shutdowns) {
    this.partition = partition;
    this.shutdowns = shutdowns;
    markEpochs = new int[partition.getSegmentCount()];
    reachEpochs = new int[partition.getSegmentCount()];
    markSegment = segment -> markEpochs[segment] = epoch;
  }

  static void solveAll(FlowGraph graph, SegmentPartition partition, Shutdowns shutdowns) {
    ShutdownSolver solver = new ShutdownSolver(partition, shutdowns);
    solver.solveInBatches(graph, solver.solveByDominators(graph));
  }

  /** Returns the shutdowns that remain unsolved. */
  private IntList solveByDominators(FlowGraph graph) {
    SubtreeLoss loss = new SubtreeLoss(graph, partition);
    IntConsumer addSegment = loss::addSegment;
    IntList unsolved = new IntArrayList();
    for (int shutdown = 0; shutdown < shutdowns.getCount(); shutdown++) {
      loss.clearSegments();
      shutdowns.forEachSegment(shutdown, addSegment);
      if (loss.isExact()) {
        shutdowns.acceptLoss(shutdown, loss);
      } else {
        unsolved.add(shutdown);
      }
    }
    return unsolved;
  }

  private void solveInBatches(FlowGraph graph, IntList unsolved) {
    Deque<Batch> stack = new ArrayDeque<>();
    if (!unsolved.isEmpty()) {
      stack.push(new Batch(graph, unsolved));
    }
    while (!stack.isEmpty()) {
      Deadline.checkCurrent();
      Batch batch = stack.pop();
      int size = batch.shutdowns.size();
      epoch++;
      for (int i = 0; i < size; i++) {
        shutdowns.forEachSegment(batch.shutdowns.getInt(i), markSegment);
        shutdowns.forEachProbe(batch.shutdowns.getInt(i), markSegment);
      }
      FlowGraph reduced = FlowGraphReducer.reduceGraph(batch.parentGraph, this::isMarked);
      if (size <= MAX_LEAF_SIZE) {
        batch.shutdowns.forEach((int shutdown) -> solveByTraversal(reduced, shutdown));
        continue;
      }
      int step = Math.max(MAX_LEAF_SIZE, Math.ceilDiv(size, BATCH_FAN_OUT));
      for (int start = 0; start < size; start += step) {
        stack.push(
            new Batch(reduced, batch.shutdowns.subList(start, Math.min(size, start + step))));
      }
    }
  }

  private void solveByTraversal(FlowGraph graph, int shutdown) {
    epoch++;
    shutdowns.forEachSegment(shutdown, markSegment);
    boolean[] reached = new boolean[graph.getNodeCount()];
    int[] queue = new int[graph.getNodeCount()];
    reached[FlowGraph.ROOT] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
      int node = queue[head];
      if (graph.labels[node] != FlowGraph.PERMANENT && graph.labels[node] < reachEpochs.length) {
        reachEpochs[graph.labels[node]] = epoch;
      }
      for (int arc = graph.successors.getStart(node); arc < graph.successors.getEnd(node); arc++) {
        int target = graph.successors.getValue(arc);
        if (!reached[target] && !isMarked(graph.labels[target])) {
          reached[target] = true;
          queue[tail++] = target;
        }
      }
    }
    shutdowns.acceptLoss(
        shutdown,
        new Loss() {
          @Override
          public long getWeight(int column) {
            long weight = 0;
            for (int node = 0; node < reached.length; node++) {
              weight += reached[node] ? 0 : graph.weights[column][node];
            }
            return weight;
          }

          @Override
          public boolean isReachable(int probeSegment) {
            return reachEpochs[probeSegment] == epoch;
          }
        });
  }

  /** Returns whether {@code label} is a marked segment, or a valve on the boundary of one. */
  private boolean isMarked(int label) {
    if (label < markEpochs.length) {
      return label != FlowGraph.PERMANENT && markEpochs[label] == epoch;
    }
    IntGroups ends = partition.getValveEnds();
    int valve = label - markEpochs.length;
    for (int i = ends.getStart(valve); i < ends.getEnd(valve); i++) {
      if (markEpochs[partition.getPipeSegment(ends.getValue(i) / 2)] == epoch) {
        return true;
      }
    }
    return false;
  }

  /** The dominator subtree of the removed node that is first in preorder. */
  private static final class SubtreeLoss implements Loss {
    private static final int NO_INDEX = Integer.MAX_VALUE;

    private final DominatorRanges ranges;
    private final long[][] rangeWeights;

    // By segment: the preorder index of one of its nodes, and the extremes that its removal covers.
    private final int[] nodeIndexes;
    private final int[] minIndexes;
    private final int[] maxIndexes;

    private int minIndex;
    private int maxIndex;

    SubtreeLoss(FlowGraph graph, SegmentPartition partition) {
      ranges = new DominatorRanges(graph.computeDominators(), graph.getNodeCount());
      rangeWeights =
          Arrays.stream(graph.weights)
              .map(weights -> ranges.sumRanges(node -> weights[node]))
              .toArray(long[][]::new);
      int segmentCount = partition.getSegmentCount();
      nodeIndexes = new int[segmentCount];
      minIndexes = new int[segmentCount];
      maxIndexes = new int[segmentCount];
      Arrays.fill(minIndexes, NO_INDEX);
      for (int node = FlowGraph.ROOT + 1; node < graph.getNodeCount(); node++) {
        int label = graph.labels[node];
        int nodeIndex = ranges.getIndex(node);
        if (nodeIndex != DominatorRanges.UNREACHABLE && label < segmentCount) {
          nodeIndexes[label] = nodeIndex;
          extendRange(label, nodeIndex);
        } else if (nodeIndex != DominatorRanges.UNREACHABLE) {
          partition.forEachAdjacentSegment(
              label - segmentCount, segment -> extendRange(segment, nodeIndex));
        }
      }
    }

    void clearSegments() {
      minIndex = NO_INDEX;
      maxIndex = DominatorRanges.UNREACHABLE;
    }

    void addSegment(int segment) {
      minIndex = Math.min(minIndex, minIndexes[segment]);
      maxIndex = Math.max(maxIndex, maxIndexes[segment]);
    }

    /** Returns whether the subtree contains every removed node. */
    boolean isExact() {
      return minIndex == NO_INDEX || ranges.isInRange(minIndex, maxIndex);
    }

    @Override
    public long getWeight(int column) {
      return minIndex == NO_INDEX ? 0 : rangeWeights[column][minIndex];
    }

    @Override
    public boolean isReachable(int probeSegment) {
      int nodeIndex = nodeIndexes[probeSegment];
      return nodeIndex != DominatorRanges.UNREACHABLE
          && (minIndex == NO_INDEX || !ranges.isInRange(minIndex, nodeIndex));
    }

    private void extendRange(int segment, int nodeIndex) {
      minIndexes[segment] = Math.min(minIndexes[segment], nodeIndex);
      maxIndexes[segment] = Math.max(maxIndexes[segment], nodeIndex);
    }
  }
}
