package org.watergraph.ingest.connect;

import static org.watergraph.ingest.connect.GeometryConnector.formatMetres;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.watergraph.ingest.connect.SegmentIndex.Projection;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.staging.StagedNetwork;

/**
 * Connects the pumps, tanks and sources that touch no pipe. A GIS draws them at the centre of their
 * site, so their tolerance exceeds the snap distance.
 */
final class FacilityConnector {
  private static final double TOLERANCE_M = 25;

  private final StagedNetwork network;
  private final SegmentIndex segmentIndex;
  private final SnapNodeIndex snapNodes;
  private final PipeSplitter splitter;
  private final HPRtree danglingEnds = new HPRtree();

  FacilityConnector(
      StagedNetwork network,
      SegmentIndex segmentIndex,
      SnapNodeIndex snapNodes,
      PipeSplitter splitter) {
    this.network = network;
    this.segmentIndex = segmentIndex;
    this.snapNodes = snapNodes;
    this.splitter = splitter;
  }

  /** Attaches every unconnected facility, except {@code excludedIds}, which name their pipes. */
  void attachFacilities(Set<String> excludedIds) {
    List<SnapNode> roots = snapNodes.getRoots();
    roots.stream()
        .filter(FacilityConnector::isDanglingEnd)
        .forEach(
            end -> danglingEnds.insert(new Envelope(segmentIndex.toPlanar(end.location)), end));
    for (SnapNode node : roots) {
      if (node.lines.isEmpty() && (!node.named || node.detached)) {
        node.assets
            .intStream()
            .filter(network::isFacility)
            .filter(asset -> !excludedIds.contains(network.getAssets().getId(asset)))
            .findFirst()
            .ifPresent(asset -> attachFacility(node, asset));
      }
    }
  }

  private static boolean isDanglingEnd(SnapNode node) {
    return node.isRoot() && node.lines.size() == 1 && node.assets.isEmpty();
  }

  private void attachFacility(SnapNode node, int asset) {
    Projection nearest = segmentIndex.findProjection(node.location, TOLERANCE_M, line -> true);
    if (nearest == null) {
      return;
    }
    List<SnapNode> ends = findDanglingEnds(node);
    List<String> connections = new ArrayList<>();
    // Pipes that end at the site are its inlets and outlets, unless a main passes much nearer.
    if (!ends.isEmpty() && getDistanceM(node, ends.getFirst()) <= 2 * nearest.distanceM()) {
      for (SnapNode end : ends) {
        if (!(node.inLine && node.lines.size() == 2) && !snapNodes.areNeighbours(node, end)) {
          connections.add(describeConnection(end.lines.getInt(0), getDistanceM(node, end)));
          SnapNode.mergeRoots(node, end);
        }
      }
    } else {
      connections.add(describeConnection(nearest.line(), nearest.distanceM()));
      attachToMain(node, nearest);
    }
    String message =
        quoteValue(network.getAssets().getId(asset))
            + " is attached to "
            + String.join(" and ", connections);
    network.getIssues().addIssue(network.createIssue(Kind.ATTACHED, asset, message));
  }

  /** A pump is inserted in the main. A tank or source gets a branch, so that it cannot block it. */
  private void attachToMain(SnapNode node, Projection projection) {
    if (node.inLine) {
      snapNodes.addStop(projection.line(), projection.offset(), node);
      return;
    }
    SnapNode tap =
        snapNodes.addNode(segmentIndex.getLocation(projection.line(), projection.offset()));
    snapNodes.addStop(projection.line(), projection.offset(), tap);
    node.assets.intStream().forEach(asset -> splitter.attachAsset(asset, tap));
    node.assets.clear();
  }

  /** Returns the dangling ends within the tolerance, nearest first. */
  private List<SnapNode> findDanglingEnds(SnapNode node) {
    Envelope searchArea = new Envelope(segmentIndex.toPlanar(node.location));
    searchArea.expandBy(TOLERANCE_M);
    List<SnapNode> ends = new ArrayList<>();
    danglingEnds.query(searchArea, end -> ends.add((SnapNode) end));
    ends.removeIf(end -> !isDanglingEnd(end) || getDistanceM(node, end) > TOLERANCE_M);
    ends.sort(Comparator.comparingDouble(end -> getDistanceM(node, end)));
    return ends;
  }

  private double getDistanceM(SnapNode one, SnapNode other) {
    return segmentIndex.toPlanar(one.location).distance(segmentIndex.toPlanar(other.location));
  }

  private String describeConnection(int line, double distanceM) {
    return quoteValue(network.getPipes().getId(segmentIndex.getPipe(line)))
        + " ("
        + formatMetres(distanceM)
        + " away)";
  }
}
