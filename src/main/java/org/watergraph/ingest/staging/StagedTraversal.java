package org.watergraph.ingest.staging;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.watergraph.graph.TraversalMode;

/**
 * Breadth-first traversals of a staged network along the pipes that have both their assets. Each
 * traversal continues the previous one, until {@link #resetTraversal}.
 */
final class StagedTraversal {
  static final int UNREACHED = Integer.MAX_VALUE;

  private final StagedNetwork network;
  private final int[] endOffsets;

  /** The incident pipes of each asset in turn: twice the handle, plus one for an incoming pipe. */
  private final int[] ends;

  private final int[] depths;
  private final IntArrayList reached = new IntArrayList();
  private int nextDepth;

  StagedTraversal(StagedNetwork network) {
    this.network = network;
    int limit = network.getAssets().getHandleLimit();
    endOffsets = new int[limit + 1];
    network
        .getPipes()
        .streamHandles()
        .filter(this::hasEnds)
        .forEach(
            pipe -> {
              endOffsets[network.getFromAsset(pipe)]++;
              endOffsets[network.getToAsset(pipe)]++;
            });
    for (int asset = 0; asset < limit; asset++) {
      endOffsets[asset + 1] += endOffsets[asset];
    }
    ends = new int[endOffsets[limit]];
    network
        .getPipes()
        .streamHandles()
        .filter(this::hasEnds)
        .forEach(
            pipe -> {
              ends[--endOffsets[network.getFromAsset(pipe)]] = 2 * pipe;
              ends[--endOffsets[network.getToAsset(pipe)]] = 2 * pipe + 1;
            });
    depths = new int[limit];
    resetTraversal();
  }

  private boolean hasEnds(int pipe) {
    return network.getAssets().isPresent(network.getFromAsset(pipe))
        && network.getAssets().isPresent(network.getToAsset(pipe));
  }

  void visitPipes(int asset, IntConsumer visitor) {
    for (int end = endOffsets[asset]; end < endOffsets[asset + 1]; end++) {
      visitor.accept(ends[end] / 2);
    }
  }

  void resetTraversal() {
    Arrays.fill(depths, UNREACHED);
    reached.clear();
    nextDepth = 0;
  }

  /** Returns the depth at which {@code asset} was reached; later traversals have greater depths. */
  int getDepth(int asset) {
    return depths[asset];
  }

  boolean hasReached(int asset) {
    return depths[asset] != UNREACHED;
  }

  /** Returns the assets reached so far, in order. */
  IntArrayList getReachedAssets() {
    return reached;
  }

  /** Traverses from all assets that match {@code isStart}, and returns the number newly reached. */
  int traverseFromAll(IntPredicate isStart, TraversalMode mode) {
    int previousCount = reached.size();
    network
        .getAssets()
        .streamHandles()
        .filter(isStart)
        .forEach(asset -> enqueueAsset(asset, nextDepth));
    return expandQueue(previousCount, mode) - previousCount;
  }

  /** Traverses from {@code start}, and returns the number of assets newly reached. */
  int traverseFrom(int start, TraversalMode mode) {
    int previousCount = reached.size();
    enqueueAsset(start, nextDepth);
    return expandQueue(previousCount, mode) - previousCount;
  }

  /** Continues from all reached assets, with a less restrictive {@code mode}. */
  void resumeTraversal(TraversalMode mode) {
    expandQueue(0, mode);
  }

  private int expandQueue(int startIndex, TraversalMode mode) {
    int minDepth = nextDepth;
    for (int i = startIndex; i < reached.size(); i++) {
      int asset = reached.getInt(i);
      for (int end = endOffsets[asset]; end < endOffsets[asset + 1]; end++) {
        int pipe = ends[end] / 2;
        boolean outgoing = ends[end] % 2 == 0;
        int neighbour = outgoing ? network.getToAsset(pipe) : network.getFromAsset(pipe);
        if (!hasReached(neighbour)
            && mode.acceptsPipe(outgoing, network.isTwoWay(pipe), network.canCarryWater(pipe))) {
          enqueueAsset(neighbour, Math.max(minDepth, depths[asset] + 1));
        }
      }
    }
    if (!reached.isEmpty()) {
      nextDepth = depths[reached.getInt(reached.size() - 1)] + 1;
    }
    return reached.size();
  }

  private void enqueueAsset(int asset, int depth) {
    if (!hasReached(asset)) {
      depths[asset] = depth;
      reached.add(asset);
    }
  }
}
