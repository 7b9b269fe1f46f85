package org.watergraph.ingest.connect;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.watergraph.ingest.connect.SegmentIndex.Projection;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.AssetRole;

/** Suggests a snap distance from the gaps between components, found as in Borůvka's algorithm. */
final class SnapAdvisor {
  private static final double MAX_GAP_M = 25;

  /** A gap of more than this multiple of the 90th percentile is an outlier. */
  private static final double OUTLIER_FACTOR = 4;

  private final StagedNetwork network;
  private final SegmentIndex segmentIndex;
  private final List<SnapNode> nodes;

  /** A union-find forest over the lines, followed by one element for each node. */
  private final int[] parents;

  private record Gap(int element, int line, double distanceM) {}

  SnapAdvisor(StagedNetwork network, SegmentIndex segmentIndex, SnapNodeIndex snapNodes) {
    this.network = network;
    this.segmentIndex = segmentIndex;
    nodes = snapNodes.getRoots();
    parents = IntStream.range(0, segmentIndex.getLineCount() + nodes.size()).toArray();
    for (int index = 0; index < nodes.size(); index++) {
      int element = segmentIndex.getLineCount() + index;
      nodes.get(index).lines.intStream().forEach(line -> mergeComponents(element, line));
    }
  }

  /** Adds a warning if a distance above {@code snapM} would connect components. */
  void suggestDistance(double snapM) {
    // A gap within snapM is a generated link, or one that snapping rejected.
    double[] gapsM = measureGaps().doubleStream().filter(gapM -> gapM > snapM).sorted().toArray();
    if (gapsM.length == 0) {
      return;
    }
    double limitM = OUTLIER_FACTOR * gapsM[(int) (0.9 * (gapsM.length - 1))];
    int gapCount = (int) DoubleList.of(gapsM).doubleStream().filter(gapM -> gapM <= limitM).count();
    double maxGapM = gapsM[gapCount - 1];
    String distance =
        maxGapM < 0.9
            ? String.format(Locale.ROOT, "%.1f", Math.floor(10 * maxGapM + 1) / 10)
            : String.valueOf((int) maxGapM + 1);
    network
        .getIssues()
        .addIssue(
            Kind.SNAP.createIssue(
                ("--snap %s would close %d of the %d gaps under %d m between components. It also joins any"
                        + " other end or asset within %1$s m of a pipe, which may connect separate zones or bypass a valve")
                    .formatted(distance, gapCount, gapsM.length, (int) MAX_GAP_M)));
  }

  /** Returns the lengths of the gaps that connect the components into a spanning forest. */
  private DoubleList measureGaps() {
    DoubleList gapsM = new DoubleArrayList();
    int[] indexes =
        IntStream.range(0, nodes.size()).filter(index -> isDangling(nodes.get(index))).toArray();
    while (indexes.length > 0) {
      List<Gap> gaps = new ArrayList<>();
      for (int index : indexes) {
        int element = segmentIndex.getLineCount() + index;
        Projection nearest =
            segmentIndex.findProjection(
                nodes.get(index).location, MAX_GAP_M, line -> findRoot(line) != findRoot(element));
        if (nearest != null) {
          gaps.add(new Gap(element, nearest.line(), nearest.distanceM()));
        }
      }
      gaps.sort(Comparator.comparingDouble(Gap::distanceM));
      // Only a component's shortest gap is certain to be in the minimum spanning forest.
      BitSet visitedRoots = new BitSet();
      List<Gap> shortestGaps = new ArrayList<>();
      for (Gap gap : gaps) {
        if (!visitedRoots.get(findRoot(gap.element)) || !visitedRoots.get(findRoot(gap.line))) {
          shortestGaps.add(gap);
        }
        visitedRoots.set(findRoot(gap.element));
        visitedRoots.set(findRoot(gap.line));
      }
      for (Gap gap : shortestGaps) {
        if (mergeComponents(gap.element, gap.line)) {
          gapsM.add(gap.distanceM);
        }
      }
      indexes = gaps.stream().mapToInt(gap -> gap.element - segmentIndex.getLineCount()).toArray();
    }
    return gapsM;
  }

  private boolean isDangling(SnapNode node) {
    return !node.named
        && (node.lines.size() == 1 || (node.lines.isEmpty() && !node.assets.isEmpty()))
        && node.assets.intStream().noneMatch(asset -> network.getRole(asset) == AssetRole.CUSTOMER);
  }

  private int findRoot(int element) {
    int root = element;
    while (parents[root] != root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  /** Returns whether the elements were in different components. */
  private boolean mergeComponents(int one, int other) {
    int oneRoot = findRoot(one);
    int otherRoot = findRoot(other);
    parents[oneRoot] = otherRoot;
    return oneRoot != otherRoot;
  }
}
