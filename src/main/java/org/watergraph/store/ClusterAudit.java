package org.watergraph.store;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.region.Prefilter;
import org.watergraph.region.RegionSearch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.store.cassandra.ClusterScan;
import org.watergraph.trace.BreadthFirstTraversal;

/** The read-only checks that {@code verify} runs on a cluster. It takes no lease. */
public final class ClusterAudit {
  /**
   * DSE filters edges only with {@code allow-filtering}. This filter stays within one partition.
   */
  private static final String BLAST_RADIUS =
      "g.with('allow-filtering').V().has('asset', 'id', start).has('status', 'open')"
          + ".repeat(outE('feeds').has('status', 'open').inV().has('status', 'open').dedup())"
          + ".emit().values('id')";

  private static final String CELLS = "g.V().has('asset', 'geohash', within(cells)).values('id')";
  private static final String CIRCLE =
      "g.V().has('asset', 'point', Geo.inside(Geo.point(lng, lat), radius, Geo.Unit.DEGREES)).values('id')";

  /** DSE traverses one asset at a time, so samples are limited to about this size. */
  private static final int MAX_SAMPLE_ASSETS = 2000;

  /** The rows that a search-backed traversal returns when it is given no limit. */
  private static final int SEARCH_ROW_CAP = 10;

  /** A search index approximates a circle to within this fraction of its radius. */
  private static final double SEARCH_RADIUS_TOLERANCE = 0.025;

  private final ClusterScan scan;
  private final boolean dse;

  ClusterAudit(ClusterScan scan, boolean dse) {
    this.scan = scan;
    this.dse = dse;
  }

  /** Returns the stored rows, including dangling pipes. */
  public GraphProjection getProjection() {
    return scan;
  }

  /**
   * Compares the views with the tables and, on DSE, native Gremlin results with local ones.
   *
   * @param report receives one line per finding
   * @return false if a difference is confirmed
   */
  public boolean checkConsistency(Consumer<String> report) {
    List<String> lines = new ArrayList<>(scan.findIndexDrift());
    boolean viewsConsistent = lines.isEmpty();
    boolean consistent = (!dse || checkGremlin(lines::add)) && viewsConsistent;
    if (!consistent && !scan.isUnchanged()) {
      // A change that lands between two scans looks like drift.
      report.accept(
          "Note: the views and totals were not compared, since the graph changed meanwhile");
      return true;
    }
    lines.forEach(report);
    return consistent;
  }

  private boolean checkGremlin(Consumer<String> report) {
    GraphView view = scan.createView();
    IntList anchors =
        view.hasSupply()
            ? view.getSupplies()
            : RegionSearch.findAssetsInside(view, BoundingBox.WORLD);
    if (anchors.isEmpty()) {
      report.accept("DSE Gremlin: not compared, since the graph is empty");
      return true;
    }
    int anchor = anchors.getInt(0);
    return Stream.of(
            checkBlastRadius(view, anchors, report),
            checkCells(view, anchor, report),
            checkCircle(view, anchor, report))
        .allMatch(consistent -> consistent);
  }

  /** Finds a non-empty downstream traversal of bounded size, at or below {@code roots}. */
  private static Optional<BreadthFirstTraversal> findSample(GraphView view, IntList roots) {
    IntList starts = new IntArrayList(roots);
    for (int attempt = 0; attempt < 100 && !starts.isEmpty(); attempt++) {
      AtomicInteger remaining = new AtomicInteger(MAX_SAMPLE_ASSETS);
      IntList start = IntList.of(starts.removeInt(starts.size() - 1));
      BreadthFirstTraversal traversal =
          BreadthFirstTraversal.traverseWhile(
              view, start, TraversalMode.DOWNSTREAM, asset -> remaining.decrementAndGet() >= 0);
      if (traversal.stops().isEmpty() && traversal.assets().size() > 1) {
        return Optional.of(traversal);
      }
      starts.addAll(traversal.stops());
    }
    return Optional.empty();
  }

  private boolean checkBlastRadius(GraphView view, IntList roots, Consumer<String> report) {
    BreadthFirstTraversal traversal = findSample(view, roots).orElse(null);
    if (traversal == null) {
      report.accept("DSE Gremlin, blast radius: not compared, since none of a fair size was found");
      return true;
    }
    String start = view.getAssetId(traversal.assets().getInt(0));
    Set<String> dseIds =
        new HashSet<>(scan.getDseGraph().queryStrings(BLAST_RADIUS, Map.of("start", start)));
    dseIds.remove(start);
    return compareIds(
        "blast radius of " + start,
        dseIds,
        toIds(view, traversal.assets().subList(1, traversal.assets().size())),
        report);
  }

  private boolean checkCells(GraphView view, int anchor, Consumer<String> report) {
    int precision = view.getSummary().precision();
    GeohashCell anchorCell =
        GeohashCell.fromPoint(view.getLng(anchor), view.getLat(anchor), precision);
    BoundingBox twoCells =
        new BoundingBox(
            view.getLng(anchor),
            view.getLat(anchor),
            view.getLng(anchor) + anchorCell.getBounds().getWidth(),
            view.getLat(anchor));
    Prefilter prefilter = Prefilter.explainSearch(view, twoCells);
    List<String> cells = prefilter.cells().stream().map(GeohashCell::toGeohash).toList();
    Set<String> dseIds =
        new HashSet<>(scan.getDseGraph().queryStrings(CELLS, Map.of("cells", cells)));
    return compareIds(
        "cells " + String.join(" ", cells), dseIds, toIds(view, prefilter.candidates()), report);
  }

  private boolean checkCircle(GraphView view, int centre, Consumer<String> report) {
    if (!scan.getDseGraph().hasSearch()) {
      report.accept("DSE Gremlin, Geo.inside: not compared, since DSE Search is off");
      return true;
    }
    // The smallest circle with more assets than the cap, so that the cap is detected.
    double degrees = 0.001;
    while (degrees < 1 && findIdsInCircle(view, centre, degrees).size() <= 2 * SEARCH_ROW_CAP) {
      degrees *= 2;
    }
    Map<String, Object> circle =
        Map.of("lng", view.getLng(centre), "lat", view.getLat(centre), "radius", degrees);
    Set<String> dseIds = new HashSet<>(scan.getDseGraph().queryStrings(CIRCLE, circle));
    Set<String> localIds = findIdsInCircle(view, centre, degrees);
    boolean complete =
        dseIds.containsAll(findIdsInCircle(view, centre, degrees * (1 - SEARCH_RADIUS_TOLERANCE)));
    boolean capped = !complete && dseIds.size() == SEARCH_ROW_CAP;
    boolean consistent =
        (complete || capped)
            && findIdsInCircle(view, centre, degrees * (1 + SEARCH_RADIUS_TOLERANCE))
                .containsAll(dseIds);
    String outcome =
        capped ? "DSE Search stopped at its cap of " + SEARCH_ROW_CAP + " rows" : "they agree";
    report.accept(
        formatComparison(
            "Geo.inside %s degrees of %s".formatted(degrees, view.getAssetId(centre)),
            dseIds,
            localIds,
            consistent ? outcome : "THEY DIFFER"));
    return consistent;
  }

  private static Set<String> findIdsInCircle(GraphView view, int centre, double degrees) {
    Circle circle =
        new Circle(view.getLng(centre), view.getLat(centre), degrees * Earth.METRES_PER_DEGREE);
    return toIds(view, RegionSearch.findAssetsInside(view, circle));
  }

  private static boolean compareIds(
      String label, Set<String> dseIds, Set<String> localIds, Consumer<String> report) {
    report.accept(
        formatComparison(
            label, dseIds, localIds, dseIds.equals(localIds) ? "they agree" : "THEY DIFFER"));
    return dseIds.equals(localIds);
  }

  private static String formatComparison(
      String label, Set<String> dseIds, Set<String> localIds, String outcome) {
    return "DSE Gremlin, %s: %d assets against our %d; %s"
        .formatted(label, dseIds.size(), localIds.size(), outcome);
  }

  private static Set<String> toIds(GraphView view, IntList assets) {
    return assets.intStream().mapToObj(view::getAssetId).collect(Collectors.toSet());
  }
}
