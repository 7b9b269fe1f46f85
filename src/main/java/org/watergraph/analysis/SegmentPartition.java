package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.Topology;
import org.watergraph.model.AssetRole;

/**
 * The partition of the pipes that carry water into segments: those that share one isolation. A pipe
 * between two valves is a segment with no assets. Segments are numbered in pipe handle order, so
 * close numbers are usually close on the map.
 *
 * <p>A <em>pipe end</em> is {@code 2 * pipe} at the pipe's {@code from} asset, and {@code 2 * pipe
 * + 1} at its {@code to} asset.
 */
final class SegmentPartition {
  private final int[] assetSegments;
  private final int[] pipeSegments;
  private final IntArrayList firstPipes = new IntArrayList();
  private final IntArrayList valves = new IntArrayList();
  private final IntGroups valveEnds;
  private final IntGroups boundaries;

  SegmentPartition(GraphSnapshot graph) {
    assetSegments = new int[graph.getAssetHandleLimit()];
    pipeSegments = new int[graph.getPipeHandleLimit()];
    Arrays.fill(assetSegments, Topology.NONE);
    int[] parents = new int[assetSegments.length];
    Arrays.setAll(parents, asset -> asset);
    // The asset through which each pipe joins a segment, if it has one that is not a valve.
    int[] memberAssets = new int[pipeSegments.length];
    IntGroups.Builder ends = new IntGroups.Builder(16);
    for (int pipe = 0; pipe < pipeSegments.length; pipe++) {
      boolean open = graph.hasPipe(pipe) && graph.canCarryWater(pipe);
      pipeSegments[pipe] = open ? 0 : Topology.NONE;
      memberAssets[pipe] = Topology.NONE;
      for (int end = 2 * pipe; open && end < 2 * pipe + 2; end++) {
        int asset = getEndAsset(graph, end);
        if (graph.getRole(asset) == AssetRole.VALVE) {
          ends.addEntry(asset, end);
        } else if (memberAssets[pipe] == Topology.NONE) {
          memberAssets[pipe] = asset;
        } else {
          parents[findRoot(parents, asset)] = findRoot(parents, memberAssets[pipe]);
        }
      }
    }
    numberSegments(parents, memberAssets);
    valveEnds = ends.buildGroups(assetSegments.length);
    boundaries = findBoundaries();
  }

  static int getEndAsset(Topology topology, int end) {
    return end % 2 == 0 ? topology.getFromAsset(end / 2) : topology.getToAsset(end / 2);
  }

  int getSegmentCount() {
    return firstPipes.size();
  }

  /** Returns {@link Topology#NONE} for a valve, and for an asset with no open pipe. */
  int getAssetSegment(int asset) {
    return assetSegments[asset];
  }

  /** Returns {@link Topology#NONE} for a pipe that carries no water. */
  int getPipeSegment(int pipe) {
    return pipeSegments[pipe];
  }

  int getFirstPipe(int segment) {
    return firstPipes.getInt(segment);
  }

  int getValveCount() {
    return valves.size();
  }

  /** Returns the valves that have an open pipe. */
  int[] listValves() {
    return valves.toIntArray();
  }

  /** Returns the ends of open pipes, by valve. */
  IntGroups getValveEnds() {
    return valveEnds;
  }

  /** Returns the distinct boundary valves, by segment. */
  IntGroups getBoundaries() {
    return boundaries;
  }

  /** Visits the segment of each open pipe at {@code valve}, so a segment may repeat. */
  void forEachAdjacentSegment(int valve, IntConsumer consumer) {
    for (int i = valveEnds.getStart(valve); i < valveEnds.getEnd(valve); i++) {
      consumer.accept(pipeSegments[valveEnds.getValue(i) / 2]);
    }
  }

  private void numberSegments(int[] parents, int[] memberAssets) {
    for (int pipe = 0; pipe < pipeSegments.length; pipe++) {
      if (pipeSegments[pipe] == Topology.NONE) {
        continue;
      }
      int root =
          memberAssets[pipe] == Topology.NONE
              ? Topology.NONE
              : findRoot(parents, memberAssets[pipe]);
      if (root != Topology.NONE && assetSegments[root] != Topology.NONE) {
        pipeSegments[pipe] = assetSegments[root];
        continue;
      }
      pipeSegments[pipe] = firstPipes.size();
      firstPipes.add(pipe);
      if (root != Topology.NONE) {
        assetSegments[root] = pipeSegments[pipe];
      }
    }
    for (int asset = 0; asset < parents.length; asset++) {
      assetSegments[asset] = assetSegments[findRoot(parents, asset)];
    }
  }

  private IntGroups findBoundaries() {
    IntGroups.Builder builder = new IntGroups.Builder(16);
    int[] lastValves = new int[getSegmentCount()];
    Arrays.fill(lastValves, Topology.NONE);
    for (int valve = 0; valve < assetSegments.length; valve++) {
      if (valveEnds.getSize(valve) > 0) {
        valves.add(valve);
      }
      for (int i = valveEnds.getStart(valve); i < valveEnds.getEnd(valve); i++) {
        int segment = pipeSegments[valveEnds.getValue(i) / 2];
        if (lastValves[segment] != valve) {
          lastValves[segment] = valve;
          builder.addEntry(segment, valve);
        }
      }
    }
    return builder.buildGroups(getSegmentCount());
  }

  /** The find operation of a disjoint-set forest, with path halving. */
  private static int findRoot(int[] parents, int asset) {
    int current = asset;
    while (parents[current] != current) {
      parents[current] = parents[parents[current]];
      current = parents[current];
    }
    return current;
  }
}
