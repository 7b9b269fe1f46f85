package org.watergraph.geo;

/**
 * The points within a great-circle distance of a centre. It may cover a pole, or the whole globe.
 */
public final class Circle implements Shape {
  /** A margin far below a millimetre, so that rounding never misclassifies a cell. */
  private static final double MARGIN_DEGREES = 1e-9;

  private final double lng;
  private final double lat;
  private final double radiusM;
  private final double cosLat;
  private final double radiusHaversine;

  public Circle(double lng, double lat, double radiusM) {
    this.lng = Earth.normalizeLng(lng);
    this.lat = lat;
    this.radiusM = radiusM;
    this.cosLat = Math.cos(Math.toRadians(lat));
    this.radiusHaversine = Earth.computeHaversine(getRadiusDegrees());
  }

  @Override
  public BoundingBox getBounds() {
    double radius = getRadiusDegrees() + MARGIN_DEGREES;
    if (Math.abs(lat) + radius >= 90) {
      return new BoundingBox(-180, Math.max(-90, lat - radius), 180, Math.min(90, lat + radius));
    }
    // A circle is widest poleward of its centre, so radius / cos(lat) would fall short.
    double sine = Math.min(1, Math.sin(Math.toRadians(radius)) / cosLat);
    double halfWidth = Math.toDegrees(Math.asin(sine));
    return new BoundingBox(lng - halfWidth, lat - radius, lng + halfWidth, lat + radius);
  }

  @Override
  public boolean containsPoint(double pointLng, double pointLat) {
    double haversine =
        Earth.computeHaversine(pointLat - lat)
            + cosLat * Math.cos(Math.toRadians(pointLat)) * Earth.computeHaversine(pointLng - lng);
    if (Math.abs(haversine - radiusHaversine) > 1e-6 * radiusHaversine + 1e-28) {
      return haversine < radiusHaversine;
    }
    // Near the boundary, compare distances directly, with a tolerance of 10 nm.
    return Earth.getDistanceM(lng, lat, pointLng, pointLat) <= radiusM + 1e-8;
  }

  /** Bounds the haversine over the cell by the minimum and maximum of each of its terms. */
  @Override
  public Overlap classifyOverlap(BoundingBox cell) {
    double deltaLng = Math.abs(Earth.normalizeLng((cell.west() + cell.east()) / 2 - lng));
    double deltaLat = Math.abs((cell.south() + cell.north()) / 2 - lat);
    double halfWidth = cell.getWidth() / 2 + MARGIN_DEGREES;
    double halfHeight = cell.getHeight() / 2 + MARGIN_DEGREES;
    double poleward = Math.max(-cell.south(), cell.north());
    double equatorward = Math.max(0, Math.max(cell.south(), -cell.north()));
    if (computeHaversine(deltaLat - halfHeight, deltaLng - halfWidth, poleward)
        > radiusHaversine + 1e-9 * radiusHaversine) {
      return Overlap.NONE;
    }
    boolean contained =
        computeHaversine(deltaLat + halfHeight, deltaLng + halfWidth, equatorward)
            < radiusHaversine;
    return contained || getRadiusDegrees() == 180 ? Overlap.ALL : Overlap.SOME;
  }

  private double computeHaversine(double deltaLat, double deltaLng, double pointLat) {
    return Earth.computeHaversine(Math.clamp(deltaLat, 0, 180))
        + cosLat
            * Math.cos(Math.toRadians(pointLat))
            * Earth.computeHaversine(Math.clamp(deltaLng, 0, 180));
  }

  private double getRadiusDegrees() {
    return Math.min(180, Math.toDegrees(radiusM / Earth.RADIUS_M));
  }
}
