package org.watergraph.geo;

import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** The union of several shapes, which may overlap. */
public final class ShapeUnion implements Shape {
  private final STRtree parts = new STRtree();
  private final BoundingBox bounds;

  private ShapeUnion(List<? extends Shape> shapes) {
    BoundingBox box = BoundingBox.EMPTY;
    for (Shape shape : shapes) {
      box = box.expandToInclude(shape.getBounds());
      // The padding covers the rounding error of normalizing a longitude.
      shape
          .getBounds()
          .expandBy(1e-9)
          .splitAtDateLine()
          .forEach(part -> parts.insert(toEnvelope(part), shape));
    }
    bounds = box;
  }

  /** Returns the union of one or more shapes. */
  public static Shape combineShapes(List<? extends Shape> shapes) {
    return shapes.size() == 1 ? shapes.getFirst() : new ShapeUnion(shapes);
  }

  @Override
  public BoundingBox getBounds() {
    return bounds;
  }

  @Override
  public boolean containsPoint(double lng, double lat) {
    for (Object part : parts.query(new Envelope(lng, lng, lat, lat))) {
      if (((Shape) part).containsPoint(lng, lat)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Overlap classifyOverlap(BoundingBox cell) {
    Overlap maxOverlap = Overlap.NONE;
    for (Object part : parts.query(toEnvelope(cell))) {
      Overlap overlap = ((Shape) part).classifyOverlap(cell);
      maxOverlap = overlap.compareTo(maxOverlap) > 0 ? overlap : maxOverlap;
    }
    return maxOverlap;
  }

  private static Envelope toEnvelope(BoundingBox box) {
    return new Envelope(box.west(), box.east(), box.south(), box.north());
  }
}
