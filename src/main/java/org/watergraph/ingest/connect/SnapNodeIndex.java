package org.watergraph.ingest.connect;

import static org.watergraph.ingest.staging.StagedRecords.NONE;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.watergraph.ingest.staging.Replacements;
import org.watergraph.ingest.staging.StagedNetwork;

/**
 * The snap nodes of a network, and their offsets along each line. It starts with the exact ones:
 * assets that columns reference, and coincident ends, vertices and assets.
 */
final class SnapNodeIndex {
  /** Keeps the cost of a dense cluster of points linear. */
  private static final int MAX_NEIGHBOURS = 8;

  private final StagedNetwork network;
  private final SegmentIndex segmentIndex;
  private final List<SnapNode> nodes = new ArrayList<>();
  private final Map<Point, SnapNode> nodesByPoint = new HashMap<>();
  private final List<List<Stop>> stops = new ArrayList<>();

  /** A node on a line. The first two stops of a line are its start and its end. */
  record Stop(double offset, SnapNode node) {}

  private record Point(double lng, double lat) {
    Point(Coordinate location) {
      this(location.x + 0.0, location.y + 0.0);
    }
  }

  private record Pair(SnapNode one, SnapNode other, int rank, double distanceM) {}

  SnapNodeIndex(StagedNetwork network, SegmentIndex segmentIndex, Replacements replacements) {
    this.network = network;
    this.segmentIndex = segmentIndex;
    SnapNode[] nodesByAsset = addAssets(replacements);
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      stops.add(new ArrayList<>(2));
      int from = network.getFromAsset(segmentIndex.getPipe(line));
      int to = network.getToAsset(segmentIndex.getPipe(line));
      addStop(
          line,
          0,
          from == NONE ? getOrAddNode(segmentIndex.getLocation(line, 0)) : nodesByAsset[from]);
      int last = segmentIndex.getLastVertex(line);
      addStop(
          line,
          last,
          to == NONE ? getOrAddNode(segmentIndex.getLocation(line, last)) : nodesByAsset[to]);
    }
    addSharedVertices();
  }

  List<SnapNode> getRoots() {
    return nodes.stream().filter(SnapNode::isRoot).toList();
  }

  List<Stop> getStops(int line) {
    return stops.get(line);
  }

  /**
   * Returns whether both ends of {@code line} are named, so that only loose elements can join it.
   */
  boolean isNamed(int line) {
    return network.getFromAsset(segmentIndex.getPipe(line)) != NONE
        && network.getToAsset(segmentIndex.getPipe(line)) != NONE;
  }

  SnapNode addNode(Coordinate location) {
    nodes.add(new SnapNode(location, nodes.size()));
    return nodes.getLast();
  }

  void addStop(int line, double offset, SnapNode node) {
    List<Stop> onLine = stops.get(line);
    node.lines.add(line);
    if (onLine.size() >= 2) {
      node.lines.add(line);
    }
    onLine.add(new Stop(offset, node));
  }

  /** Each named asset gets its own node, even where two coincide. */
  private SnapNode[] addAssets(Replacements replacements) {
    BitSet named = new BitSet();
    for (int pipe : network.getPipes().streamHandles().toArray()) {
      named.set(network.getFromAsset(pipe) + 1);
      named.set(network.getToAsset(pipe) + 1);
    }
    SnapNode[] nodesByAsset = new SnapNode[network.getAssets().getHandleLimit()];
    int[] assets = network.getAssets().listHandlesById();
    for (boolean namedPass : new boolean[] {false, true}) {
      for (int asset : assets) {
        String id = network.getAssets().getId(asset);
        boolean settled = !network.getAssets().isNew(asset) && !replacements.isReleased(id);
        if ((named.get(asset + 1) || settled) == namedPass) {
          Coordinate location = new Coordinate(network.getLng(asset), network.getLat(asset));
          SnapNode node = namedPass ? addNode(location) : getOrAddNode(location);
          nodesByPoint.putIfAbsent(new Point(location), node);
          node.assets.add(asset);
          node.named = namedPass;
          node.detached |= replacements.isDetached(id);
          node.inLine |= GeometryConnector.isInLine(network, asset);
          nodesByAsset[asset] = node;
        }
      }
    }
    return nodesByAsset;
  }

  private SnapNode getOrAddNode(Coordinate location) {
    return nodesByPoint.computeIfAbsent(new Point(location), none -> addNode(location));
  }

  /** Lines with a common vertex are connected there; lines that only cross are not. */
  private void addSharedVertices() {
    Map<Point, Integer> firstLine = new HashMap<>();
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      for (int vertex = 1; vertex < segmentIndex.getLastVertex(line) && !isNamed(line); vertex++) {
        Integer first =
            firstLine.putIfAbsent(new Point(segmentIndex.getLocation(line, vertex)), line);
        if (first != null && first != line) {
          getOrAddNode(segmentIndex.getLocation(line, vertex));
        }
      }
    }
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      int last = segmentIndex.getLastVertex(line);
      while (last > 1
          && segmentIndex
              .getLocation(line, last - 1)
              .equals2D(segmentIndex.getLocation(line, last))) {
        last--;
      }
      for (int vertex = 1; vertex < last && !isNamed(line); vertex++) {
        Coordinate location = segmentIndex.getLocation(line, vertex);
        SnapNode node = nodesByPoint.get(new Point(location));
        if (node != null && !location.equals2D(segmentIndex.getLocation(line, vertex - 1))) {
          addStop(line, vertex, node);
        }
      }
    }
  }

  /** Merges nodes within {@code maxDistanceM}: line ends with assets first, then by distance. */
  void mergeNearbyNodes(double maxDistanceM) {
    HPRtree index = new HPRtree();
    nodes.forEach(node -> index.insert(new Envelope(segmentIndex.toPlanar(node.location)), node));
    List<Pair> pairs = new ArrayList<>();
    for (SnapNode node : nodes) {
      Coordinate point = segmentIndex.toPlanar(node.location);
      Envelope searchArea = new Envelope(point);
      searchArea.expandBy(maxDistanceM);
      List<Pair> near = new ArrayList<>();
      index.query(searchArea, found -> near.add(createPair(node, (SnapNode) found, point)));
      near.removeIf(pair -> pair.distanceM > maxDistanceM || pair.other.index == node.index);
      near.sort(Comparator.comparingDouble(Pair::distanceM));
      pairs.addAll(near.subList(0, Math.min(MAX_NEIGHBOURS, near.size())));
    }
    pairs.sort(Comparator.comparingInt(Pair::rank).thenComparingDouble(Pair::distanceM));
    for (Pair pair : pairs) {
      if (mayMerge(pair.one.findRoot(), pair.other.findRoot())) {
        SnapNode.mergeRoots(pair.one.findRoot(), pair.other.findRoot());
      }
    }
  }

  private Pair createPair(SnapNode one, SnapNode other, Coordinate point) {
    int withAssets = (one.assets.isEmpty() ? 0 : 1) + (other.assets.isEmpty() ? 0 : 1);
    return new Pair(
        one,
        other,
        withAssets == 1 ? 0 : withAssets + 1,
        segmentIndex.toPlanar(other.location).distance(point));
  }

  private boolean mayMerge(SnapNode one, SnapNode other) {
    if (one.isSameAs(other) || (one.named && other.named) || areNeighbours(one, other)) {
      return false;
    }
    if (isServiceEnd(one, other) || isServiceEnd(other, one)) {
      return false;
    }
    // A valve beside a tee belongs on one of its arms, and a named node keeps its identity.
    if (!acceptsMerge(one, other) || !acceptsMerge(other, one)) {
      return false;
    }
    boolean dangling = Math.min(one.lines.size(), other.lines.size()) <= 1;
    return dangling || one.assets.isEmpty() || other.assets.isEmpty();
  }

  /** Whether only a generated service pipe would connect {@code dangling}, which has no line. */
  private boolean isServiceEnd(SnapNode node, SnapNode dangling) {
    return dangling.lines.isEmpty()
        && node.lines.size() == 1
        && network.getPipes().getId(segmentIndex.getPipe(node.lines.getInt(0))).startsWith("link:");
  }

  private static boolean acceptsMerge(SnapNode valve, SnapNode other) {
    return !valve.inLine
        || (valve.lines.size() + other.lines.size() <= 2
            && !(other.named && valve.lines.isEmpty())
            && !(other.inLine && valve.lines.isEmpty()));
  }

  /** Returns whether one line, however short, already has a stop at both nodes. */
  boolean areNeighbours(SnapNode one, SnapNode other) {
    IntList fewer = one.lines.size() < other.lines.size() ? one.lines : other.lines;
    IntList more = one.lines.size() < other.lines.size() ? other.lines : one.lines;
    return fewer.intStream().anyMatch(more::contains);
  }
}
