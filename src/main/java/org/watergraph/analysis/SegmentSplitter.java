package org.watergraph.analysis;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.Consumer;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.ValveOverlay;
import org.watergraph.trace.ValveSite;

/**
 * Lists the sites at which one valve would split a segment, each with an upper bound on its
 * benefit, in O(k log k) time for a segment of k pipes.
 *
 * <p>The nodes of a depth-first tree are the segment's assets and the pipe ends at its boundary.
 * Only a valve on a bridge splits it. Each part then puts out at least the customers that its nodes
 * dominate, and everyone if the other part has no inlet.
 */
final class SegmentSplitter {
  /** A segment: one of its pipes, its length, and the customers that its isolation puts out. */
  record Segment(int pipe, double lengthM, int outCount) {}

  /**
   * A site that splits {@code segment}.
   *
   * @param assetSideLengthM the length of the part that contains the site's asset
   * @param maxBenefit bounds the decrease in length times customers out
   */
  record Split(Segment segment, int pipe, int asset, double assetSideLengthM, double maxBenefit) {
    ValveSite toSite() {
      return new ValveSite(pipe, asset);
    }
  }

  private final GraphSnapshot graph;
  private final DominatorRanges dominators;
  private final long[] dominatedCounts;

  /** The node of each asset of the current segment, plus 1. */
  private final int[] assetNodes;

  // By node, in preorder.
  private final IntArrayList assets = new IntArrayList();
  private final IntArrayList parents = new IntArrayList();
  private final IntArrayList parentPipes = new IntArrayList();
  private final IntArrayList lowLinks = new IntArrayList();
  private final DoubleArrayList lengthsM = new DoubleArrayList();

  /** The asset, parent and pipe of each node to visit. */
  private final IntArrayList stack = new IntArrayList();

  SegmentSplitter(GraphSnapshot graph) {
    this.graph = graph;
    dominators = DominatorRanges.fromRoots(graph, graph.getSupplies());
    dominatedCounts = dominators.sumRanges(asset -> graph.isCustomer(asset) ? 1 : 0);
    assetNodes = new int[graph.getAssetHandleLimit()];
  }

  /** Passes the splits of {@code segment} in {@code network} that may have a benefit. */
  void forEachSplit(ValveOverlay network, Segment segment, Consumer<Split> consumer) {
    buildTree(network, segment.pipe);
    int nodeCount = assets.size();
    int[] lostCounts = new int[nodeCount];
    IntArrayList outerRanges = attributeLosses(network, lostCounts);
    int[] unsuppliedCounts = new int[nodeCount];
    int[] inletCounts = new int[nodeCount];
    PipeCursor inflows = network.createCursor(TraversalMode.REVERSE_SUPPLY);
    for (int node = 0; node < nodeCount; node++) {
      int asset = assets.getInt(node);
      if (isValve(network, asset)) {
        inletCounts[node] = hasInflow(network, inflows, asset, outerRanges) ? 1 : 0;
        continue;
      }
      assetNodes[asset] = 0;
      inletCounts[node] = graph.getRole(asset).isSupply() ? 1 : 0;
      if (dominators.getIndex(asset) == DominatorRanges.UNREACHABLE && graph.isCustomer(asset)) {
        unsuppliedCounts[node] = 1;
        lostCounts[node] = 1;
      }
    }
    for (int node = nodeCount - 1; node > 0; node--) {
      int parent = parents.getInt(node);
      lostCounts[parent] += lostCounts[node];
      unsuppliedCounts[parent] += unsuppliedCounts[node];
      inletCounts[parent] += inletCounts[node];
      lowLinks.set(parent, Math.min(lowLinks.getInt(parent), lowLinks.getInt(node)));
      lengthsM.set(
          parent,
          lengthsM.getDouble(parent)
              + lengthsM.getDouble(node)
              + getLengthM(network, parentPipes.getInt(node)));
    }
    for (int node = 1; node < nodeCount; node++) {
      int pipe = parentPipes.getInt(node);
      if (lowLinks.getInt(node) < node || network.isAdded(pipe)) {
        continue;
      }
      // The most customers that a break in the subtree, or in the rest, no longer puts out.
      int subtreeSaving =
          inletCounts[0] == inletCounts[node]
              ? unsuppliedCounts[0] - unsuppliedCounts[node]
              : segment.outCount - lostCounts[node];
      int restSaving =
          inletCounts[node] == 0
              ? unsuppliedCounts[node]
              : segment.outCount - (lostCounts[0] - lostCounts[node]);
      double subtreeM = lengthsM.getDouble(node);
      double pipeM = graph.getLengthM(pipe);
      double restM = Math.max(0, lengthsM.getDouble(0) - subtreeM - pipeM);
      double benefit = subtreeM * subtreeSaving + restM * restSaving;
      int child = assets.getInt(node);
      int parent = assets.getInt(parents.getInt(node));
      if (!network.isAdded(child) && benefit + pipeM * restSaving > 0) {
        consumer.accept(new Split(segment, pipe, child, subtreeM, benefit + pipeM * restSaving));
      }
      if (!network.isAdded(parent) && benefit + pipeM * subtreeSaving > 0) {
        consumer.accept(new Split(segment, pipe, parent, restM, benefit + pipeM * subtreeSaving));
      }
    }
  }

  private void buildTree(ValveOverlay network, int startPipe) {
    assets.clear();
    parents.clear();
    parentPipes.clear();
    lowLinks.clear();
    lengthsM.clear();
    int from = network.getFromAsset(startPipe);
    if (isValve(network, from)) {
      addNode(from, Topology.NONE, Topology.NONE);
      pushNode(network.getToAsset(startPipe), 0, startPipe);
    } else {
      pushNode(from, Topology.NONE, Topology.NONE);
    }
    PipeCursor cursor = network.createCursor(TraversalMode.UNDIRECTED);
    while (!stack.isEmpty()) {
      int parentPipe = stack.popInt();
      int parent = stack.popInt();
      int asset = stack.popInt();
      if (isValve(network, asset)) {
        addNode(asset, parent, parentPipe);
      } else if (assetNodes[asset] == 0) {
        addNode(asset, parent, parentPipe);
        assetNodes[asset] = assets.size();
        visitPipes(network, cursor, assets.size() - 1);
      }
    }
  }

  /** A pipe that closes a cycle adds its length to its deeper node. */
  private void visitPipes(ValveOverlay network, PipeCursor cursor, int node) {
    cursor.setAsset(assets.getInt(node));
    while (cursor.moveNext()) {
      int neighbour = cursor.getNeighbour();
      if (cursor.getPipe() == parentPipes.getInt(node)) {
        continue;
      }
      if (isValve(network, neighbour) || assetNodes[neighbour] == 0) {
        pushNode(neighbour, node, cursor.getPipe());
      } else if (neighbour != assets.getInt(node) || cursor.isOutgoing()) {
        lowLinks.set(node, Math.min(lowLinks.getInt(node), assetNodes[neighbour] - 1));
        lengthsM.set(node, lengthsM.getDouble(node) + graph.getLengthM(cursor.getPipe()));
      }
    }
  }

  private void pushNode(int asset, int parent, int pipe) {
    stack.push(asset);
    stack.push(parent);
    stack.push(pipe);
  }

  private void addNode(int asset, int parent, int pipe) {
    lowLinks.add(assets.size());
    assets.add(asset);
    parents.add(parent);
    parentPipes.add(pipe);
    lengthsM.add(0);
  }

  /**
   * Attributes each dominated customer to its nearest dominating node.
   *
   * @return the starts of the outermost dominator ranges, in ascending order
   */
  private IntArrayList attributeLosses(ValveOverlay network, int[] lostCounts) {
    int[] indexes = new int[lostCounts.length];
    int[] nodes = new int[lostCounts.length];
    for (int node = 0; node < nodes.length; node++) {
      nodes[node] = node;
      indexes[node] = getDominatorIndex(network, assets.getInt(node));
    }
    IntArrays.quickSort(indexes, nodes);
    IntArrayList outerRanges = new IntArrayList();
    for (int i = 0; i < nodes.length; i++) {
      if (indexes[i] == (i == 0 ? DominatorRanges.UNREACHABLE : indexes[i - 1])) {
        continue;
      }
      while (!stack.isEmpty() && !dominators.isInRange(indexes[stack.topInt()], indexes[i])) {
        stack.popInt();
      }
      int dominatedCount = (int) dominatedCounts[indexes[i]];
      if (stack.isEmpty()) {
        outerRanges.add(indexes[i]);
      } else {
        lostCounts[nodes[stack.topInt()]] -= dominatedCount;
      }
      int asset = assets.getInt(nodes[i]);
      boolean isBoundaryCustomer = isValve(network, asset) && graph.isCustomer(asset);
      lostCounts[nodes[i]] += dominatedCount - (isBoundaryCustomer ? 1 : 0);
      stack.push(i);
    }
    stack.clear();
    return outerRanges;
  }

  /** Returns false only if no water reaches {@code valve} while the segment is shut down. */
  private boolean hasInflow(
      ValveOverlay network, PipeCursor inflows, int valve, IntArrayList outerRanges) {
    inflows.setAsset(valve);
    while (inflows.moveNext()) {
      if (network.isAdded(inflows.getNeighbour())) {
        return true;
      }
      int index = dominators.getIndex(inflows.getNeighbour());
      int position = -Arrays.binarySearch(outerRanges.elements(), 0, outerRanges.size(), index) - 1;
      if (index != DominatorRanges.UNREACHABLE
          && (position == 0
              || (position > 0
                  && !dominators.isInRange(outerRanges.getInt(position - 1), index)))) {
        return true;
      }
    }
    return false;
  }

  private int getDominatorIndex(ValveOverlay network, int asset) {
    return network.isAdded(asset) ? DominatorRanges.UNREACHABLE : dominators.getIndex(asset);
  }

  private double getLengthM(ValveOverlay network, int pipe) {
    return network.isAdded(pipe) ? 0 : graph.getLengthM(pipe);
  }

  private static boolean isValve(Topology network, int asset) {
    return network.getRole(asset) == AssetRole.VALVE;
  }
}
