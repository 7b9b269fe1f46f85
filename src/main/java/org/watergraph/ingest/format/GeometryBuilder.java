package org.watergraph.ingest.format;

import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKTReader;
import org.watergraph.ingest.report.InvalidRowException;

/** Creates geometries, and throws {@link InvalidRowException} for invalid ones. */
public final class GeometryBuilder {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  private GeometryBuilder() {}

  public static Geometry createPoints(Coordinate... points) {
    return points.length == 1
        ? FACTORY.createPoint(points[0])
        : FACTORY.createMultiPointFromCoords(points);
  }

  static Geometry createLines(List<Coordinate[]> parts) {
    if (parts.stream().anyMatch(part -> part.length < 2)) {
      throw new InvalidRowException("its line has fewer than two points");
    }
    return parts.size() == 1
        ? FACTORY.createLineString(parts.getFirst())
        : FACTORY.createMultiLineString(
            parts.stream().map(FACTORY::createLineString).toArray(LineString[]::new));
  }

  /** Returns the bounding box of an outline, which is all that an asset's footprint is used for. */
  static Geometry createEnvelope(Coordinate[] outline) {
    return createPoints(outline).getEnvelope();
  }

  /** Parses well-known text, or the hexadecimal binary that PostGIS exports. */
  public static Geometry parseText(String text) {
    try {
      return Character.isDigit(text.charAt(0))
          ? parseBinary(WKBReader.hexToBytes(text))
          : new WKTReader()
              .read(text.startsWith("SRID=") ? text.substring(text.indexOf(';') + 1) : text);
    } catch (ParseException | IllegalArgumentException | StackOverflowError e) {
      throw new InvalidRowException(
          InvalidRowException.quoteValue(text) + " is not a geometry: " + e.getMessage());
    }
  }

  static Geometry parseBinary(byte[] wkb) {
    try {
      Geometry curve = CurvedWkbReader.readCurves(wkb);
      return curve == null ? new WKBReader().read(wkb) : curve;
    } catch (ParseException | IllegalArgumentException | StackOverflowError e) {
      throw new InvalidRowException("its geometry cannot be read: " + e.getMessage());
    }
  }
}
