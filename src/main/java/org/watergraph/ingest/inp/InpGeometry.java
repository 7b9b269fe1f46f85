package org.watergraph.ingest.inp;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.ingest.crs.Crs;
import org.watergraph.ingest.inp.InpIndex.Entry;
import org.watergraph.ingest.inp.model.InpDocument.Point;

/**
 * The coordinates of a model's nodes and links. Without a coordinate system, they are scaled to the
 * pipes' lengths and translated to near the equator, where a degree has the same length on both
 * axes.
 */
final class InpGeometry {
  private static final double CORNER_DEGREES = 0.01;
  private static final double MAX_SPAN_DEGREES = 20;

  /** The layout length of a pump, a valve or a pipe that has no length. */
  private static final double DEFAULT_LENGTH_M = 10;

  private final InpIndex model;
  private final double[] x;
  private final double[] y;
  private final BitSet located = new BitSet();
  private final @Nullable Crs crs;
  private final double west;
  private final double south;
  private final double unitsPerDegree;

  InpGeometry(InpIndex model, @Nullable Crs requestedCrs) {
    this.model = model;
    x = new double[model.nodes.size()];
    y = new double[x.length];
    Arrays.fill(x, Double.NaN);
    Arrays.fill(y, Double.NaN);
    for (int node = 0; node < x.length; node++) {
      for (Point point : model.nodes.get(node).annotation().points()) {
        // In a georeferenced model, 0, 0 is the placeholder for missing coordinates.
        if (requestedCrs == null || point.x() != 0 || point.y() != 0) {
          x[node] = point.x();
          y[node] = point.y();
          located.set(node);
        }
      }
    }
    crs = located.isEmpty() ? null : requestedCrs;
    double unitsPerMetre = computeUnitsPerMetre();
    if (countUnlocatedNodes() > 0) {
      layOutNodes(unitsPerMetre);
    }
    DoubleSummaryStatistics xs = Arrays.stream(x).summaryStatistics();
    DoubleSummaryStatistics ys = Arrays.stream(y).summaryStatistics();
    west = xs.getMin();
    south = ys.getMin();
    double span = Math.max(xs.getMax() - west, ys.getMax() - south);
    unitsPerDegree = Math.max(unitsPerMetre * Earth.METRES_PER_DEGREE, span / MAX_SPAN_DEGREES);
  }

  /** Returns null if the model is schematic. */
  @Nullable Crs getCrs() {
    return crs;
  }

  int countUnlocatedNodes() {
    return x.length - located.cardinality();
  }

  Coordinate getLocation(int node) {
    return toLngLat(x[node], y[node]);
  }

  /** Both nodes of {@code link} must exist. */
  Line getGeometry(Entry<Link> link) {
    int from = model.findNodeIndex(link.element().fromId());
    int to = model.findNodeIndex(link.element().toId());
    List<Coordinate> points = new ArrayList<>(List.of(getLocation(from)));
    if (located.get(from) && located.get(to)) {
      link.annotation().points().forEach(vertex -> points.add(toLngLat(vertex.x(), vertex.y())));
    }
    points.add(getLocation(to));
    DoubleArrayList coordinates = new DoubleArrayList();
    points.forEach(
        point -> coordinates.addElements(coordinates.size(), new double[] {point.x, point.y}));
    return new Line(coordinates.toDoubleArray());
  }

  private Coordinate toLngLat(double east, double north) {
    if (crs != null) {
      return crs.toLngLat(east, north);
    }
    return new Coordinate(toDegrees(east - west), toDegrees(north - south));
  }

  /** Clamps an outlying vertex to valid degrees. */
  private double toDegrees(double units) {
    return CORNER_DEGREES
        + Math.clamp(units / unitsPerDegree, -MAX_SPAN_DEGREES, 2 * MAX_SPAN_DEGREES);
  }

  /** Returns the median ratio of coordinate distance to pipe length. */
  private double computeUnitsPerMetre() {
    DoubleArrayList scales = new DoubleArrayList();
    for (Entry<Link> link : model.links) {
      Double length = InpIndex.findLengthM(link);
      if (length != null && model.isConnected(link.element())) {
        int from = model.findNodeIndex(link.element().fromId());
        int to = model.findNodeIndex(link.element().toId());
        scales.add(Math.hypot(x[from] - x[to], y[from] - y[to]) / length);
      }
    }
    double[] sorted =
        scales.doubleStream().filter(s -> s > 0 && Double.isFinite(s)).sorted().toArray();
    if (sorted.length > 0) {
      return sorted[sorted.length / 2];
    }
    return crs != null && crs.isGeographic() ? 1 / Earth.METRES_PER_DEGREE : 1;
  }

  private void layOutNodes(double unitsPerMetre) {
    NodeLayout layout = new NodeLayout(x, y);
    for (Entry<Link> link : model.links) {
      Double length = InpIndex.findLengthM(link);
      if (model.isConnected(link.element())) {
        layout.addLink(
            model.findNodeIndex(link.element().fromId()),
            model.findNodeIndex(link.element().toId()),
            unitsPerMetre * (length == null || length == 0 ? DEFAULT_LENGTH_M : length));
      }
    }
    layout.fillCoordinates(unitsPerMetre * DEFAULT_LENGTH_M);
  }
}
