package org.watergraph.geo;

import java.util.List;

/**
 * The area between two meridians and two parallels. {@code west <= east} always holds: a box across
 * the date line extends past 180 or -180, and contains the points that those longitudes wrap to.
 */
public record BoundingBox(double west, double south, double east, double north) implements Shape {
  public static final BoundingBox WORLD = new BoundingBox(-180, -90, 180, 90);

  /** Contains no point; the identity for {@code expandToInclude}. */
  public static final BoundingBox EMPTY =
      new BoundingBox(
          Double.POSITIVE_INFINITY,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.NEGATIVE_INFINITY);

  public boolean isEmpty() {
    return west > east;
  }

  public double getWidth() {
    return east - west;
  }

  public double getHeight() {
    return north - south;
  }

  public BoundingBox expandToInclude(double lng, double lat) {
    return new BoundingBox(
        Math.min(west, lng), Math.min(south, lat), Math.max(east, lng), Math.max(north, lat));
  }

  public BoundingBox expandToInclude(BoundingBox other) {
    return other.isEmpty()
        ? this
        : expandToInclude(other.west, other.south).expandToInclude(other.east, other.north);
  }

  /** Returns this box expanded by {@code degrees} on every side, clamped at the poles. */
  public BoundingBox expandBy(double degrees) {
    return new BoundingBox(
        west - degrees,
        Math.max(-90, south - degrees),
        east + degrees,
        Math.min(90, north + degrees));
  }

  /** Returns the same area as one or two boxes within -180 to 180. */
  public List<BoundingBox> splitAtDateLine() {
    if (getWidth() >= 360) {
      return List.of(new BoundingBox(-180, south, 180, north));
    }
    // 180 and -180 are the same meridian, so a box that touches one includes the other.
    double offset = 360 * Math.ceil((west - 180) / 360);
    double from = west - offset;
    double to = east - offset;
    return to < 180
        ? List.of(new BoundingBox(from, south, to, north))
        : List.of(
            new BoundingBox(-180, south, to - 360, north),
            new BoundingBox(from, south, 180, north));
  }

  public boolean intersects(BoundingBox other) {
    return south <= other.north
        && other.south <= north
        && Math.ceil((west - other.east) / 360) <= Math.floor((east - other.west) / 360);
  }

  @Override
  public BoundingBox getBounds() {
    return this;
  }

  @Override
  public boolean containsPoint(double lng, double lat) {
    return lat >= south && lat <= north && containsLngRange(lng, lng);
  }

  @Override
  public Overlap classifyOverlap(BoundingBox cell) {
    if (!intersects(cell)) {
      return Overlap.NONE;
    }
    boolean contained =
        south <= cell.south && cell.north <= north && containsLngRange(cell.west, cell.east);
    return contained ? Overlap.ALL : Overlap.SOME;
  }

  private boolean containsLngRange(double from, double to) {
    return (west <= from && to <= east)
        || getWidth() >= 360
        || Math.ceil((west - from) / 360) <= Math.floor((east - to) / 360);
  }
}
