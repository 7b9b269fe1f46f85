package org.watergraph.ingest.connect;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;
import static org.watergraph.ingest.staging.StagedNetwork.MAX_CONNECTION_DISTANCE_M;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.ingest.connect.SegmentIndex.Projection;
import org.watergraph.ingest.connect.SnapNodeIndex.Stop;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.staging.Replacements;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.AssetRole;

/**
 * Connects by geometry what no column connects. Ends, shared vertices and assets within the snap
 * distance become one {@link SnapNode}; a node that touches another line splits it; and a customer
 * that touches nothing gets a service pipe. Lines that only cross stay unconnected.
 */
public final class GeometryConnector {
  /** A gap that exceeds the snap distance by up to this much gets a warning. */
  private static final double NEAR_MISS_M = 2;

  /** How much farther than a transmission main a customer's distribution main may be. */
  private static final double MAX_SERVICE_DETOUR_M = 100;

  private final StagedNetwork network;
  private final TransmissionMains transmissionMains;
  private final double snapM;
  private final SegmentIndex segmentIndex;
  private final SnapNodeIndex snapNodes;
  private final PipeSplitter splitter;
  private final Replacements replacements;

  private GeometryConnector(StagedNetwork network, Replacements replacements, double snapM) {
    this.network = network;
    this.replacements = replacements;
    // A minimum tolerance covers the rounding of coordinates.
    this.snapM = Math.max(snapM, 1e-4);
    segmentIndex = new SegmentIndex(network);
    transmissionMains = new TransmissionMains(network, segmentIndex);
    snapNodes = new SnapNodeIndex(network, segmentIndex, replacements);
    splitter = new PipeSplitter(network, segmentIndex, snapNodes, replacements);
  }

  /**
   * Sets the assets at every pipe's ends, adding junctions and splitting pipes as needed.
   *
   * @param pipeIdByCustomer the pipe that each customer names
   * @param joinByGeometry false to attach only those customers
   */
  public static void connectNetwork(
      StagedNetwork network,
      Replacements replacements,
      double snapM,
      Map<String, String> pipeIdByCustomer,
      boolean joinByGeometry) {
    GeometryConnector connector = new GeometryConnector(network, replacements, snapM);
    if (joinByGeometry) {
      connector.warnOfFarEnds();
      connector.snapNodes.mergeNearbyNodes(connector.snapM);
      connector.splitLinesAtNodes(pipeIdByCustomer);
      connector.moveValvesOntoBranches();
      new FacilityConnector(
              network, connector.segmentIndex, connector.snapNodes, connector.splitter)
          .attachFacilities(pipeIdByCustomer.keySet());
    }
    connector.attachCustomers(pipeIdByCustomer, joinByGeometry);
    if (joinByGeometry) {
      connector.warnOfNearMisses();
      new SnapAdvisor(network, connector.segmentIndex, connector.snapNodes)
          .suggestDistance(connector.snapM);
    }
    connector.splitter.splitAllLines();
  }

  /** Returns whether water passes through {@code asset} from one side to the other. */
  static boolean isInLine(StagedNetwork network, int asset) {
    return List.of("Valve", "ControlValve", "OtherValve", "InoperableValve", "Pump")
        .contains(network.getType(asset));
  }

  /** Splits each line where a node touches it. */
  private void splitLinesAtNodes(Map<String, String> pipeIdByCustomer) {
    for (SnapNode node : snapNodes.getRoots()) {
      boolean hasNamedPipe =
          node.lines.isEmpty()
              && node.assets
                  .intStream()
                  .mapToObj(network.getAssets()::getId)
                  .allMatch(pipeIdByCustomer::containsKey);
      boolean bothSidesConnected = node.inLine && node.lines.size() >= 2;
      Projection projection =
          hasNamedPipe || bothSidesConnected ? null : findProjection(node, snapM);
      if (projection != null) {
        snapNodes.addStop(projection.line(), projection.offset(), node);
      }
    }
  }

  /** A valve drawn where a branch leaves a main closes the branch, not the main. */
  private void moveValvesOntoBranches() {
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      List<Stop> stops = snapNodes.getStops(line);
      for (int i = 2; i < stops.size(); i++) {
        SnapNode valve = stops.get(i).node().findRoot();
        if (valve.inLine && (!valve.named || valve.detached) && valve.lines.size() == 3) {
          SnapNode tee = snapNodes.addNode(valve.location);
          stops.set(i, new Stop(stops.get(i).offset(), tee));
          tee.lines.addAll(List.of(line, line));
          // The valve keeps the branch, and its other side connects to the main.
          valve.lines.rem(line);
          splitter.attachAsset(findInLineAsset(valve), tee);
        }
      }
    }
    for (SnapNode node : snapNodes.getRoots()) {
      if (node.inLine && !node.named && node.lines.size() > 2) {
        addWarning(
            Kind.READING,
            findInLineAsset(node),
            " stands where " + node.lines.size() + " pipes meet, and is taken to shut them all");
      }
    }
  }

  private int findInLineAsset(SnapNode node) {
    return node.assets
        .intStream()
        .filter(asset -> isInLine(network, asset))
        .findFirst()
        .orElseThrow();
  }

  private @Nullable Projection findProjection(SnapNode node, double maxDistanceM) {
    return segmentIndex.findProjection(
        node.location,
        maxDistanceM,
        line ->
            !(node.named && !node.detached && snapNodes.isNamed(line))
                && !isAdjacent(node, line, maxDistanceM));
  }

  /** Returns whether {@code line} reaches {@code node}, directly or through a very short pipe. */
  private boolean isAdjacent(SnapNode node, int line, double maxDistanceM) {
    Coordinate point = segmentIndex.toPlanar(node.location);
    return node.lines.contains(line)
        || node.lines
            .intStream()
            .boxed()
            .flatMap(incidentLine -> snapNodes.getStops(incidentLine).stream())
            .map(stop -> stop.node().findRoot())
            .filter(
                other -> segmentIndex.toPlanar(other.location).distance(point) <= 2 * maxDistanceM)
            .anyMatch(other -> other.lines.contains(line));
  }

  private void attachCustomers(Map<String, String> pipeIdByCustomer, boolean joinByGeometry) {
    Int2IntMap lineOfPipe = new Int2IntOpenHashMap();
    for (int line = 0; line < segmentIndex.getLineCount() && !pipeIdByCustomer.isEmpty(); line++) {
      lineOfPipe.put(segmentIndex.getPipe(line), line);
    }
    for (SnapNode node : snapNodes.getRoots()) {
      if (!node.lines.isEmpty()) {
        continue;
      }
      // The first asset of a named joint is the registry's, and stays as it is.
      for (int asset : node.assets.intStream().skip(node.named ? 1 : 0).toArray()) {
        String pipe = pipeIdByCustomer.get(network.getAssets().getId(asset));
        int line =
            pipe == null ? -1 : lineOfPipe.getOrDefault(network.getPipes().findHandle(pipe), -1);
        if (line >= 0) {
          attachCustomer(node, asset, findServiceFoot(asset, node.location, line));
        } else if (network.getRole(asset) == AssetRole.CUSTOMER
            && (joinByGeometry || pipe != null)) {
          if (pipe != null) {
            String cause =
                " names the pipe "
                    + quoteValue(pipe)
                    + ", which is not there, and gets the nearest";
            addWarning(Kind.READING, asset, cause);
          }
          attachCustomer(node, asset, findServingProjection(asset, node.location));
        }
      }
    }
  }

  /** Returns the projection on the nearest pipe, preferring one that is not a transmission main. */
  private @Nullable Projection findServingProjection(int customer, Coordinate location) {
    Projection nearest = segmentIndex.findNearestProjection(location);
    if (nearest == null || !transmissionMains.containsLine(nearest.line())) {
      return nearest;
    }
    Projection distribution =
        segmentIndex.findProjection(
            location,
            nearest.distanceM() + MAX_SERVICE_DETOUR_M,
            line -> !transmissionMains.containsLine(line));
    if (distribution == null) {
      addWarning(
          Kind.READING,
          customer,
          " is served from the transmission main "
              + quoteValue(getPipeId(nearest.line()))
              + ", since no other pipe is near");
      return nearest;
    }
    return distribution;
  }

  /** Where an inferred pipe ties with the nearest, the nearest is what an import chose. */
  private Projection findServiceFoot(int customer, Coordinate point, int line) {
    Projection projection = segmentIndex.projectPoint(point, line);
    Projection nearest =
        replacements.hasInferredService(network.getAssets().getId(customer))
            ? segmentIndex.findNearestProjection(point)
            : null;
    return nearest != null && projection.distanceM() - nearest.distanceM() < 1e-6
        ? nearest
        : projection;
  }

  private void attachCustomer(
      SnapNode customerNode, int customer, @Nullable Projection projection) {
    if (projection == null) {
      return;
    }
    SnapNode tap =
        snapNodes.addNode(segmentIndex.getLocation(projection.line(), projection.offset()));
    snapNodes.addStop(projection.line(), projection.offset(), tap);
    customerNode.assets.rem(customer);
    splitter.attachAsset(customer, tap);
    if (projection.distanceM() > MAX_CONNECTION_DISTANCE_M) {
      addWarning(
          Kind.FAR_APART,
          customer,
          " is served from "
              + quoteValue(getPipeId(projection.line()))
              + ", "
              + formatMetres(projection.distanceM())
              + " away");
    }
  }

  private void warnOfNearMisses() {
    for (SnapNode node : snapNodes.getRoots()) {
      boolean dangling = node.lines.size() == 1 || (node.lines.isEmpty() && !node.assets.isEmpty());
      Projection projection =
          dangling && !node.named ? findProjection(node, snapM + NEAR_MISS_M) : null;
      boolean customer =
          node.assets.intStream().anyMatch(a -> network.getRole(a) == AssetRole.CUSTOMER);
      if (projection != null && !(customer && node.lines.size() == 1)) {
        String gap =
            " is "
                + formatMetres(projection.distanceM())
                + " from "
                + quoteValue(getPipeId(projection.line()))
                + " and not joined to it; see --snap";
        if (node.lines.isEmpty()) {
          addWarning(Kind.NEAR_MISS, node.assets.getInt(0), gap);
        } else {
          addWarning(Kind.NEAR_MISS, node.lines.getInt(0), node.location, "an end of ", gap);
        }
      }
    }
  }

  /** A pipe whose columns and geometry disagree may reference the ids of the wrong layer. */
  private void warnOfFarEnds() {
    for (int line = 0; line < segmentIndex.getLineCount(); line++) {
      for (Stop end : snapNodes.getStops(line).subList(0, 2)) {
        Coordinate drawnEnd = segmentIndex.getLocation(line, end.offset());
        double gap =
            segmentIndex.toPlanar(drawnEnd).distance(segmentIndex.toPlanar(end.node().location));
        if (gap > MAX_CONNECTION_DISTANCE_M) {
          addWarning(
              Kind.FAR_APART,
              line,
              drawnEnd,
              "",
              " ends "
                  + formatMetres(gap)
                  + " from "
                  + quoteValue(getFirstAssetId(end.node()))
                  + ", which it names");
        }
      }
    }
  }

  private void addWarning(Kind kind, int asset, String message) {
    network
        .getIssues()
        .addIssue(
            network.createIssue(
                kind, asset, quoteValue(network.getAssets().getId(asset)) + message));
  }

  private void addWarning(Kind kind, int line, Coordinate location, String prefix, String suffix) {
    ImportIssue issue =
        kind.createIssue(prefix + quoteValue(getPipeId(line)) + suffix).withId(getPipeId(line));
    network
        .getIssues()
        .addIssue(
            issue
                .withLocation(network.getPipes().getOrigin(segmentIndex.getPipe(line)))
                .withCoordinates(location.x, location.y));
  }

  private String getPipeId(int line) {
    return network.getPipes().getId(segmentIndex.getPipe(line));
  }

  private String getFirstAssetId(SnapNode node) {
    return node.assets.isEmpty() ? "" : network.getAssets().getId(node.assets.getInt(0));
  }

  static String formatMetres(double metres) {
    return String.format(Locale.ROOT, metres < 10 ? "%.2f m" : "%,.0f m", metres);
  }
}
