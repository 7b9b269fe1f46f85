package org.watergraph.geo;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.algorithm.RectangleLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.index.intervalrtree.SortedPackedIntervalRTree;

/**
 * Rings with straight edges in longitude and latitude, filled by the even-odd rule: a hole is
 * another ring, and a ring may self-intersect. Longitudes are not normalized, so a ring crosses the
 * date line by extending past 180.
 */
public final class Polygon implements Shape {
  private final SortedPackedIntervalRTree edgesByLatitude = new SortedPackedIntervalRTree();
  private final BoundingBox bounds;

  /** Each ring may be closed or not. */
  public Polygon(List<Line> rings) {
    BoundingBox box = BoundingBox.EMPTY;
    for (Line ring : rings) {
      for (int i = 0; i < ring.getPointCount(); i++) {
        int j = (i + 1) % ring.getPointCount();
        LineSegment edge =
            new LineSegment(ring.getLng(i), ring.getLat(i), ring.getLng(j), ring.getLat(j));
        edgesByLatitude.insert(edge.minY(), edge.maxY(), edge);
        box = box.expandToInclude(ring.getLng(i), ring.getLat(i));
      }
    }
    bounds = box;
  }

  @Override
  public BoundingBox getBounds() {
    return bounds;
  }

  @Override
  public boolean containsPoint(double lng, double lat) {
    for (double offset = getFirstLngOffset(lng); lng + offset <= bounds.east(); offset += 360) {
      if (containsUnwrapped(lng + offset, lat)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Overlap classifyOverlap(BoundingBox cell) {
    if (!bounds.intersects(cell)) {
      return Overlap.NONE;
    }
    List<LineSegment> edges = new ArrayList<>();
    edgesByLatitude.query(cell.south(), cell.north(), edge -> edges.add((LineSegment) edge));
    Overlap overlap = Overlap.NONE;
    for (double offset = getFirstLngOffset(cell.east());
        cell.west() + offset <= bounds.east();
        offset += 360) {
      Envelope area =
          new Envelope(cell.west() + offset, cell.east() + offset, cell.south(), cell.north());
      if (intersectsAnyEdge(edges, area)) {
        overlap = Overlap.SOME;
      } else if (containsUnwrapped(area.getMinX(), area.getMinY())) {
        return Overlap.ALL;
      }
    }
    return overlap;
  }

  /** Returns the smallest multiple of 360 that moves {@code lng} to or past the western bound. */
  private double getFirstLngOffset(double lng) {
    return 360 * Math.ceil((bounds.west() - lng) / 360 - 1e-12);
  }

  private boolean containsUnwrapped(double lng, double lat) {
    RayCrossingCounter ray = new RayCrossingCounter(new Coordinate(lng, lat));
    edgesByLatitude.query(
        lat, lat, edge -> ray.countSegment(((LineSegment) edge).p0, ((LineSegment) edge).p1));
    return ray.getLocation() != Location.EXTERIOR;
  }

  private static boolean intersectsAnyEdge(List<LineSegment> edges, Envelope area) {
    RectangleLineIntersector rectangle = new RectangleLineIntersector(area);
    for (LineSegment edge : edges) {
      if (rectangle.intersects(edge.p0, edge.p1)) {
        return true;
      }
    }
    return false;
  }
}
