package org.watergraph.geo;

import java.math.BigDecimal;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Converts pipe geometry to and from well-known text, its format in files and in the registry. */
public final class Wkt {
  private Wkt() {}

  /** Throws {@link IllegalArgumentException}, with the reason, if {@code text} is not a line. */
  public static Line parseLine(String text) {
    Geometry geometry;
    try {
      geometry = new WKTReader().read(text);
    } catch (ParseException e) {
      throw new IllegalArgumentException("not well-known text: " + e.getMessage(), e);
    }
    if (!(geometry instanceof Lineal)) {
      throw new IllegalArgumentException("a " + geometry.getGeometryType() + " is not a line");
    }
    Coordinate[] points = geometry.getCoordinates();
    double[] coordinates = new double[2 * points.length];
    for (int i = 0; i < points.length; i++) {
      coordinates[2 * i] = points[i].x;
      coordinates[2 * i + 1] = points[i].y;
    }
    return new Line(coordinates);
  }

  /** Writes every digit, which JTS's writer does not, so that parsing gives the same line. */
  public static String formatLine(Line line) {
    StringBuilder text = new StringBuilder("LINESTRING (");
    for (int i = 0; i < line.getPointCount(); i++) {
      text.append(i == 0 ? "" : ", ");
      appendCoordinate(text, line.getLng(i));
      appendCoordinate(text.append(' '), line.getLat(i));
    }
    return text.append(')').toString();
  }

  /** Avoids the exponent that Java writes below 0.001, which some WKT readers reject. */
  private static void appendCoordinate(StringBuilder text, double degrees) {
    if (degrees != 0 && Math.abs(degrees) < 1e-3) {
      text.append(BigDecimal.valueOf(degrees).stripTrailingZeros().toPlainString());
    } else {
      text.append(degrees);
    }
  }
}
