package org.watergraph.ingest.staging;

import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;

/**
 * The position of a point relative to a line.
 *
 * @param distanceM from the point to the nearest point of the line
 * @param offsetM from the start of the line to that nearest point
 */
record LineProximity(double distanceM, double offsetM) {

  static LineProximity measurePoint(Line line, double lng, double lat) {
    Coordinate origin = new Coordinate();
    LineProximity nearest = new LineProximity(Double.POSITIVE_INFINITY, 0);
    double offsetM = 0;
    for (int i = 1; i < line.getPointCount(); i++) {
      LineSegment segment =
          new LineSegment(projectVertex(line, i - 1, lng, lat), projectVertex(line, i, lng, lat));
      Coordinate closest = segment.closestPoint(origin);
      if (closest.distance(origin) < nearest.distanceM) {
        nearest =
            new LineProximity(closest.distance(origin), offsetM + closest.distance(segment.p0));
      }
      offsetM += segment.getLength();
    }
    return nearest;
  }

  /** Measures from the midpoint of {@code other}. */
  static LineProximity measureMidpoint(Line line, Line other) {
    Line half = PipeGeometries.getSecondHalf(other);
    return measurePoint(line, half.getLng(0), half.getLat(0));
  }

  /** Returns a vertex in metres east and north of {@code lng}, {@code lat}. */
  private static Coordinate projectVertex(Line line, int vertex, double lng, double lat) {
    double metresPerLng = Earth.METRES_PER_DEGREE * Math.cos(Math.toRadians(lat));
    return new Coordinate(
        (Earth.unwrapLng(line.getLng(vertex), lng) - lng) * metresPerLng,
        (line.getLat(vertex) - lat) * Earth.METRES_PER_DEGREE);
  }
}
