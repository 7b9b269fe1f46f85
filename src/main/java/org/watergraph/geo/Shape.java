package org.watergraph.geo;

/** A region of the globe, including its boundary. */
public interface Shape {
  /** How much of a box a shape covers. {@code SOME} is always a safe result. */
  enum Overlap {
    NONE,
    SOME,
    ALL
  }

  /** Returns a box that contains the entire shape. */
  BoundingBox getBounds();

  boolean containsPoint(double lng, double lat);

  /** Relates the shape to a box that lies within -180 to 180, such as a geohash cell. */
  Overlap classifyOverlap(BoundingBox cell);
}
