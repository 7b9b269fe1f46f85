package org.watergraph.ingest.connect;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.watergraph.geo.Line;
import org.watergraph.ingest.connect.SnapNodeIndex.Stop;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.PipeGeometries;
import org.watergraph.ingest.staging.Replacements;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * Writes the snap nodes into the staged network. The pipes at a node connect to one asset, which is
 * a new junction if none is eligible, and the node's other assets connect to it by their own pipes.
 */
final class PipeSplitter {
  private static final int INELIGIBLE = Integer.MAX_VALUE;

  private final StagedNetwork network;
  private final SegmentIndex segmentIndex;
  private final SnapNodeIndex snapNodes;
  private final Replacements replacements;
  private final List<Attachment> attachments = new ArrayList<>();

  private record Attachment(int asset, SnapNode node) {}

  PipeSplitter(
      StagedNetwork network,
      SegmentIndex segmentIndex,
      SnapNodeIndex snapNodes,
      Replacements replacements) {
    this.replacements = replacements;
    this.network = network;
    this.segmentIndex = segmentIndex;
    this.snapNodes = snapNodes;
  }

  /** Connects {@code asset} to {@code node} by a pipe of its own. */
  void attachAsset(int asset, SnapNode node) {
    attachments.add(new Attachment(asset, node));
  }

  void splitAllLines() {
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      splitLine(line);
    }
    for (Attachment attachment : attachments) {
      String id = network.getAssets().getId(attachment.asset);
      String from = String.valueOf(attachment.node.findRoot().id);
      Pipe pipe = new Pipe(network.getPipes().findUnusedId("link:" + id), from, id, true);
      network.put(new PipeRecord(pipe), network.getAssets().getOrigin(attachment.asset), false);
    }
  }

  private void splitLine(int line) {
    List<Stop> stops = getSortedStops(line);
    if (stops.size() == 2 && snapNodes.isNamed(line)) {
      stops.forEach(stop -> assignAssetId(stop.node().findRoot(), "", RowLocation.REGISTRY));
      return;
    }
    int handle = segmentIndex.getPipe(line);
    PipeRecord original = network.getPipes().get(handle);
    String id = original.pipe().id();
    RowLocation origin =
        network.getPipes().isNew(handle)
            ? network.getPipes().getOrigin(handle)
            : RowLocation.forFile("the merge");
    List<String> ends = new ArrayList<>();
    List<Line> geometries = new ArrayList<>();
    for (Stop stop : stops) {
      ends.add(assignAssetId(stop.node().findRoot(), "node:" + id + ":" + ends.size(), origin));
      if (ends.size() > 1) {
        geometries.add(extractGeometry(line, stops.get(ends.size() - 2), stop, ends));
      }
    }
    double drawnM = geometries.stream().mapToDouble(Line::getLengthM).sum();
    Double lengthM = original.pipe().lengthM();
    PipeRecord template = geometries.size() == 1 ? original : createPartRecord(original);
    boolean hasFlowDirection = network.hasFlowDirection(handle);
    List<String> partIds = assignPartIds(id, ends, geometries);
    for (int i = 0; i < geometries.size(); i++) {
      Line geometry = geometries.get(i);
      double fraction = drawnM == 0 ? 1.0 / geometries.size() : geometry.getLengthM() / drawnM;
      PipeRecord part =
          PipeGeometries.withRoute(
              template,
              partIds.get(i),
              ends.get(i),
              ends.get(i + 1),
              lengthM == null ? geometry.getLengthM() : lengthM * fraction,
              geometry);
      network.put(part, origin, hasFlowDirection);
    }
    if (!partIds.contains(id)) {
      network.getPipes().rejectId(id);
    }
    replacements.recordParts(id, partIds);
  }

  /**
   * A part between the same assets as a stored one keeps that one's id, and the first other part of
   * a stored pipe keeps the pipe's.
   */
  private List<String> assignPartIds(String id, List<String> ends, List<Line> geometries) {
    if (geometries.size() == 1) {
      return List.of(id);
    }
    Map<Integer, String> storedIds = new HashMap<>();
    for (int i = 0; i < geometries.size(); i++) {
      String storedId =
          replacements.claimPartId(id, ends.get(i), ends.get(i + 1), geometries.get(i));
      if (storedId != null) {
        storedIds.put(i, storedId);
      }
    }
    Set<String> usedIds = new HashSet<>(storedIds.values());
    List<String> partIds = new ArrayList<>();
    int number = 0;
    for (int i = 0; i < geometries.size(); i++) {
      String partId = storedIds.get(i);
      if (partId == null && replacements.isStoredPipe(id) && usedIds.add(id)) {
        partId = id;
      }
      while (partId == null) {
        number = Math.max(number, i) + 1;
        String candidate = network.getPipes().findUnusedId(id + ":" + number);
        partId = usedIds.add(candidate) ? candidate : null;
      }
      partIds.add(partId);
    }
    return partIds;
  }

  /** Returns a line's stops from start to end. A bare junction merges into a coincident stop. */
  private List<Stop> getSortedStops(int line) {
    List<Stop> unsorted = snapNodes.getStops(line);
    List<Stop> sorted = new ArrayList<>(unsorted.subList(2, unsorted.size()));
    sorted.sort(Comparator.comparingDouble(Stop::offset));
    sorted.add(unsorted.get(1));
    List<Stop> stops = new ArrayList<>(List.of(unsorted.get(0)));
    for (Stop stop : sorted) {
      SnapNode last = stops.getLast().node().findRoot();
      SnapNode next = stop.node().findRoot();
      boolean coincident =
          segmentIndex.toPlanar(last.location).distance(segmentIndex.toPlanar(next.location))
              < 1e-3;
      boolean wholeLine = stops.size() == 1 && stop.equals(unsorted.get(1));
      if (coincident
          && !wholeLine
          && !last.isSameAs(next)
          && (isBareSplitPoint(next, last) || isBareSplitPoint(last, next))) {
        SnapNode.mergeRoots(last, next);
        if (stop.equals(unsorted.get(1))) {
          stops.set(stops.size() - 1, stop);
        }
      } else {
        stops.add(stop);
      }
    }
    return stops;
  }

  private static boolean isBareSplitPoint(SnapNode node, SnapNode neighbour) {
    return node.assets.isEmpty()
        && node.id == null
        && node.lines.size() == 2
        && node.lines.getInt(0) == node.lines.getInt(1)
        && !neighbour.inLine;
  }

  /** Chooses the asset that the pipes at {@code node} connect to. */
  private String assignAssetId(SnapNode node, String newJunctionId, RowLocation origin) {
    if (node.id != null) {
      return node.id;
    }
    int primary =
        node.named
            ? node.assets.getInt(0)
            : node.assets
                .intStream()
                .boxed()
                .filter(asset -> getInLinePriority(asset, node) != INELIGIBLE)
                .min(Comparator.comparingInt(asset -> getInLinePriority(asset, node)))
                .orElse(-1);
    String id =
        primary < 0 ? addJunction(node, newJunctionId, origin) : network.getAssets().getId(primary);
    node.id = id;
    node.assets
        .intStream()
        .filter(asset -> asset != primary)
        .forEach(asset -> attachAsset(asset, node));
    return id;
  }

  private String addJunction(SnapNode node, String preferredId, RowLocation origin) {
    AssetRecord junction =
        replacements.claimJunction(node.location.x, node.location.y, preferredId);
    if (junction == null) {
      Asset asset =
          new Asset(
              network.getAssets().findUnusedId(preferredId),
              "Junction",
              node.location.x,
              node.location.y);
      junction = new AssetRecord(asset);
    }
    network.put(junction, origin);
    return junction.asset().id();
  }

  /** Lower is preferred. A customer or a closed washout must not block a main. */
  private int getInLinePriority(int asset, SnapNode node) {
    if (GeometryConnector.isInLine(network, asset)) {
      return network.getRole(asset) == AssetRole.VALVE ? 0 : 1;
    } else if (network.getRole(asset).isSupply()) {
      return 2;
    }
    boolean offLine =
        network.getRole(asset) == AssetRole.CUSTOMER
            || (network.isClosed(asset)
                && !replacements.wasClosedInline(
                    network.getAssets().getId(asset), Math.max(1, node.lines.size())));
    if (!offLine) {
      return 3;
    }
    return node.lines.size() == 1 && node.assets.size() == 1 ? 4 : INELIGIBLE;
  }

  /** Returns the line between two stops, which starts and ends exactly at their assets. */
  private Line extractGeometry(int line, Stop from, Stop to, List<String> ends) {
    DoubleArrayList coordinates = new DoubleArrayList();
    addAssetLocation(ends.get(ends.size() - 2), coordinates);
    for (int vertex = (int) from.offset() + 1; vertex < to.offset(); vertex++) {
      coordinates.add(segmentIndex.getLine(line).getLng(vertex));
      coordinates.add(segmentIndex.getLine(line).getLat(vertex));
    }
    addAssetLocation(ends.getLast(), coordinates);
    return new Line(coordinates.toDoubleArray());
  }

  private void addAssetLocation(String id, DoubleArrayList coordinates) {
    int asset = network.getAssets().findHandle(id);
    coordinates.add(network.getLng(asset));
    coordinates.add(network.getLat(asset));
  }

  private static PipeRecord createPartRecord(PipeRecord original) {
    Map<String, String> specs = new LinkedHashMap<>(original.specs());
    specs.putIfAbsent("part_of", original.pipe().id());
    return original.toBuilder().specs(specs).build();
  }
}
