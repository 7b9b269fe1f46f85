package org.watergraph.geo;

import java.util.Arrays;

/** The geometry of a pipe: an immutable polyline of two or more points. */
public final class Line {
  private final double[] coordinates;

  /** Takes ownership of {@code lng, lat, lng, lat, ...}. */
  public Line(double... coordinates) {
    if (coordinates.length < 4 || coordinates.length % 2 != 0) {
      throw new IllegalArgumentException("a line needs two or more points");
    }
    this.coordinates = coordinates;
  }

  public int getPointCount() {
    return coordinates.length / 2;
  }

  public double getLng(int index) {
    return coordinates[2 * index];
  }

  public double getLat(int index) {
    return coordinates[2 * index + 1];
  }

  public double getLengthM() {
    double length = 0;
    for (int i = 1; i < getPointCount(); i++) {
      length += Earth.getDistanceM(getLng(i - 1), getLat(i - 1), getLng(i), getLat(i));
    }
    return length;
  }

  /** Returns the middle vertex, or the midpoint of the middle segment if there is none. */
  public Coordinate getMidpoint() {
    int before = (getPointCount() - 1) / 2;
    int after = getPointCount() / 2;
    double lng = (getLng(before) + Earth.unwrapLng(getLng(after), getLng(before))) / 2;
    return new Coordinate(Earth.normalizeLng(lng), (getLat(before) + getLat(after)) / 2);
  }

  /** Returns the nearest point on the line, in a plane that is true to scale at {@code origin}. */
  public Coordinate findNearestPoint(Coordinate origin) {
    double scale = Math.cos(Math.toRadians(origin.lat()));
    double minSquaredDistance = Double.POSITIVE_INFINITY;
    double nearestLng = getLng(0);
    double nearestLat = getLat(0);
    for (int i = 1; i < getPointCount(); i++) {
      double startLng = Earth.unwrapLng(getLng(i - 1), origin.lng());
      double endLng = Earth.unwrapLng(getLng(i), startLng);
      double x = (startLng - origin.lng()) * scale;
      double y = getLat(i - 1) - origin.lat();
      double deltaX = (endLng - startLng) * scale;
      double deltaY = getLat(i) - getLat(i - 1);
      double squaredLength = deltaX * deltaX + deltaY * deltaY;
      double fraction =
          squaredLength == 0 ? 0 : Math.clamp(-(x * deltaX + y * deltaY) / squaredLength, 0, 1);
      x += fraction * deltaX;
      y += fraction * deltaY;
      if (x * x + y * y < minSquaredDistance) {
        minSquaredDistance = x * x + y * y;
        // Exact at either end, so that pipes that share a vertex are equally near to it.
        nearestLng = (1 - fraction) * startLng + fraction * endLng;
        nearestLat = (1 - fraction) * getLat(i - 1) + fraction * getLat(i);
      }
    }
    return new Coordinate(Earth.normalizeLng(nearestLng), nearestLat);
  }

  public Line toReversed() {
    double[] reversed = new double[coordinates.length];
    for (int i = 0; i < getPointCount(); i++) {
      System.arraycopy(coordinates, 2 * i, reversed, reversed.length - 2 - 2 * i, 2);
    }
    return new Line(reversed);
  }

  /** Returns the bounding box. Each segment takes the shorter way around the globe. */
  public BoundingBox getBounds() {
    BoundingBox box = BoundingBox.EMPTY;
    double lng = getLng(0);
    for (int i = 0; i < getPointCount(); i++) {
      lng = Earth.unwrapLng(getLng(i), lng);
      box = box.expandToInclude(lng, getLat(i));
    }
    return box;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Line line && Arrays.equals(coordinates, line.coordinates);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(coordinates);
  }

  @Override
  public String toString() {
    return Wkt.formatLine(this);
  }
}
