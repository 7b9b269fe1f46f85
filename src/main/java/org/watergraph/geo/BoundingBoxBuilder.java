package org.watergraph.geo;

/** Computes the narrowest bounding box of a set of points, which may cross the date line. */
public final class BoundingBoxBuilder {
  private BoundingBox western = BoundingBox.EMPTY;
  private BoundingBox eastern = BoundingBox.EMPTY;

  public void addPoint(double lng, double lat) {
    BoundingBox hemisphere = lng < 0 ? western : eastern;
    if (lng >= hemisphere.west()
        && lng <= hemisphere.east()
        && lat >= hemisphere.south()
        && lat <= hemisphere.north()) {
      return;
    }
    if (lng < 0) {
      western = western.expandToInclude(lng, lat);
    } else {
      eastern = eastern.expandToInclude(lng, lat);
    }
  }

  public void addAll(BoundingBoxBuilder other) {
    western = western.expandToInclude(other.western);
    eastern = eastern.expandToInclude(other.eastern);
  }

  /** Returns the box. If it crosses the date line, its eastern edge is greater than 180. */
  public BoundingBox buildBox() {
    BoundingBox unwrapped = western.expandToInclude(eastern);
    BoundingBox wrapped =
        new BoundingBox(eastern.west(), unwrapped.south(), western.east() + 360, unwrapped.north());
    return !western.isEmpty() && !eastern.isEmpty() && wrapped.getWidth() < unwrapped.getWidth()
        ? wrapped
        : unwrapped;
  }
}
