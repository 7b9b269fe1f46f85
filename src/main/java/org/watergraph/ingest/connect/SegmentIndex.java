package org.watergraph.ingest.connect;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.ingest.staging.StagedNetwork;

/**
 * The staged pipes as planar lines in metres, with a spatial index of their segments. Lines are
 * indexed in id order, so that ties do not depend on the order of the files.
 */
final class SegmentIndex {
  private final int[] pipes;
  private final Line[] lines;
  private final double middleLng;
  private final double metresPerLng;
  private final STRtree segments = new STRtree();

  /**
   * The point of a line that is nearest to a location.
   *
   * @param offset the index of the preceding vertex, plus the fraction of the segment
   */
  record Projection(int line, double offset, double distanceM) {}

  private record Segment(int line, int start) {}

  SegmentIndex(StagedNetwork network) {
    pipes = network.getPipes().listHandlesById();
    lines = new Line[pipes.length];
    BoundingBoxBuilder extent = new BoundingBoxBuilder();
    for (int line = 0; line < lines.length; line++) {
      lines[line] = network.getGeometry(network.getPipes().get(pipes[line]).pipe());
      extent.addPoint(Earth.normalizeLng(lines[line].getLng(0)), lines[line].getLat(0));
    }
    BoundingBox box = extent.buildBox().isEmpty() ? BoundingBox.WORLD : extent.buildBox();
    middleLng = (box.west() + box.east()) / 2;
    metresPerLng =
        Earth.METRES_PER_DEGREE * Math.cos(Math.toRadians((box.south() + box.north()) / 2));
    for (int line = 0; line < lines.length; line++) {
      // Nothing joins the service pipes of an earlier import, which nobody drew.
      if (network.getPipes().getId(pipes[line]).startsWith("link:")
          && lines[line].getPointCount() == 2) {
        continue;
      }
      for (int start = 0; start < lines[line].getPointCount() - 1; start++) {
        segments.insert(
            new Envelope(getPlanarVertex(line, start), getPlanarVertex(line, start + 1)),
            new Segment(line, start));
      }
    }
  }

  int getLineCount() {
    return lines.length;
  }

  int getPipe(int line) {
    return pipes[line];
  }

  Line getLine(int line) {
    return lines[line];
  }

  /** Returns the index of a line's last vertex. */
  int getLastVertex(int line) {
    return lines[line].getPointCount() - 1;
  }

  Coordinate toPlanar(Coordinate location) {
    return new Coordinate(
        (Earth.unwrapLng(location.x, middleLng) - middleLng) * metresPerLng,
        location.y * Earth.METRES_PER_DEGREE);
  }

  /** Returns the longitude and latitude at {@code offset} along {@code line}. */
  Coordinate getLocation(int line, double offset) {
    Line geometry = lines[line];
    int start = (int) offset;
    double fraction = offset - start;
    double lng = geometry.getLng(start);
    double lat = geometry.getLat(start);
    return fraction == 0
        ? new Coordinate(lng, lat)
        : new Coordinate(
            Earth.normalizeLng(
                lng + fraction * (Earth.unwrapLng(geometry.getLng(start + 1), lng) - lng)),
            lat + fraction * (geometry.getLat(start + 1) - lat));
  }

  /**
   * Returns the nearest projection within {@code maxDistanceM} on a line that matches the filter.
   */
  @Nullable Projection findProjection(
      Coordinate location, double maxDistanceM, IntPredicate expected) {
    Coordinate point = toPlanar(location);
    Envelope searchArea = new Envelope(point);
    searchArea.expandBy(maxDistanceM);
    @Nullable Projection[] nearest = new Projection[1];
    segments.query(
        searchArea,
        segment -> {
          Projection projection = projectPoint(point, (Segment) segment);
          Projection best = nearest[0];
          boolean nearer =
              best == null
                  ? projection.distanceM <= maxDistanceM
                  : projection.distanceM < best.distanceM;
          if (nearer && expected.test(projection.line)) {
            nearest[0] = projection;
          }
        });
    return nearest[0];
  }

  /** The nearest foot on any line, however far. */
  @Nullable Projection findNearestProjection(Coordinate location) {
    if (segments.isEmpty()) {
      return null;
    }
    Coordinate point = toPlanar(location);
    // The tree passes its own item first, and the query item second.
    ItemDistance distance =
        (segment, target) -> projectPoint(point, (Segment) segment.getItem()).distanceM;
    return projectPoint(
        point, (Segment) segments.nearestNeighbour(new Envelope(point), point, distance));
  }

  /** Returns the nearest projection on {@code line}. */
  Projection projectPoint(Coordinate location, int line) {
    Coordinate point = toPlanar(location);
    Projection nearest = projectPoint(point, new Segment(line, 0));
    for (int start = 1; start < getLastVertex(line); start++) {
      Projection projection = projectPoint(point, new Segment(line, start));
      nearest = projection.distanceM < nearest.distanceM ? projection : nearest;
    }
    return nearest;
  }

  private Projection projectPoint(Coordinate point, Segment segment) {
    LineSegment straight =
        new LineSegment(
            getPlanarVertex(segment.line, segment.start),
            getPlanarVertex(segment.line, segment.start + 1));
    double fraction = straight.p0.equals2D(straight.p1) ? 0 : straight.segmentFraction(point);
    return new Projection(
        segment.line, segment.start + fraction, straight.pointAlong(fraction).distance(point));
  }

  private Coordinate getPlanarVertex(int line, int vertex) {
    return toPlanar(getLocation(line, vertex));
  }
}
