package org.watergraph.ingest.format;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Angle;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Triangle;
import org.watergraph.ingest.report.InvalidRowException;

/**
 * Reads the curves of ISO well-known binary, which JTS does not, as lines. GDAL uses curve types
 * for an entire geodatabase layer if one of its pipes has an arc.
 */
final class CurvedWkbReader {
  private static final int LINE_STRING = 2;
  private static final int CIRCULAR_STRING = 8;
  private static final int COMPOUND_CURVE = 9;
  private static final int MULTI_CURVE = 11;

  /** A chord is then within 4 mm of an arc of 100 m radius, so a valve on the arc still snaps. */
  private static final double ARC_STEP_RADIANS = Math.toRadians(1);

  private final ByteBuffer bytes;
  private int dimensions;

  private CurvedWkbReader(byte[] wkb) {
    bytes = ByteBuffer.wrap(wkb);
  }

  /** Returns null for a geometry of another type. */
  static @Nullable Geometry readCurves(byte[] wkb) {
    try {
      CurvedWkbReader reader = new CurvedWkbReader(wkb);
      int type = reader.readType();
      if (type != CIRCULAR_STRING && type != COMPOUND_CURVE && type != MULTI_CURVE) {
        return null;
      }
      List<Coordinate[]> parts = new ArrayList<>();
      for (int remaining = type == MULTI_CURVE ? reader.bytes.getInt() : 1;
          remaining > 0;
          remaining--) {
        Coordinate[] part = reader.readCurve(type == MULTI_CURVE ? reader.readType() : type);
        if (part.length > 0) {
          parts.add(part);
        }
      }
      return GeometryBuilder.createLines(parts);
    } catch (BufferUnderflowException e) {
      throw new InvalidRowException("its geometry is cut short");
    }
  }

  /** The thousands digit of a type says whether points have Z, M or both. */
  private int readType() {
    bytes.order(bytes.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int type = bytes.getInt();
    dimensions = type >= 3000 ? 4 : type >= 1000 ? 3 : 2;
    return type < 4000 ? type % 1000 : 0;
  }

  private Coordinate[] readCurve(int type) {
    CoordinateList points = new CoordinateList();
    for (int remaining = type == COMPOUND_CURVE ? bytes.getInt() : 1; remaining > 0; remaining--) {
      addCurveSegment(type == COMPOUND_CURVE ? readType() : type, points);
    }
    return points.toCoordinateArray();
  }

  /** Each arc is given by its start, which is the end of the one before, its middle and its end. */
  private void addCurveSegment(int type, CoordinateList points) {
    if (type != LINE_STRING && type != CIRCULAR_STRING) {
      throw new InvalidRowException("its curve has a part that is neither straight nor an arc");
    }
    int count = bytes.getInt();
    for (int i = 0; i < count; i++) {
      Coordinate next = readPoint();
      if (type == CIRCULAR_STRING && i % 2 == 1) {
        Coordinate start = points.getLast();
        Coordinate end = readPoint();
        i++;
        addArc(start, next, end, points);
        next = end;
      }
      // Parts share their ends, but a line of no length keeps both its points.
      points.add(next, points.size() == 1);
    }
  }

  private static void addArc(
      Coordinate start, Coordinate middle, Coordinate end, CoordinateList points) {
    int orientation = Orientation.index(start, middle, end);
    if (orientation == Orientation.COLLINEAR) {
      points.add(middle, false);
      return;
    }
    Coordinate centre = Triangle.circumcentre(start, middle, end);
    double radius = centre.distance(start);
    double from = Angle.angle(centre, start);
    double sweep = Angle.normalizePositive(orientation * (Angle.angle(centre, end) - from));
    int steps = (int) Math.ceil(sweep / ARC_STEP_RADIANS);
    for (int step = 1; step < steps; step++) {
      double angle = from + orientation * sweep * step / steps;
      points.add(
          new Coordinate(centre.x + radius * Math.cos(angle), centre.y + radius * Math.sin(angle)));
    }
  }

  private Coordinate readPoint() {
    Coordinate point = new Coordinate(bytes.getDouble(), bytes.getDouble());
    for (int extra = 2; extra < dimensions; extra++) {
      bytes.getDouble();
    }
    if (!point.isValid()) {
      throw new InvalidRowException("its curve has coordinates that are not numbers");
    }
    return point;
  }
}
