package org.watergraph.geo;

/** Distances on the sphere that all queries use. */
public final class Earth {
  public static final double RADIUS_M = 6_371_008.8;
  public static final double METRES_PER_DEGREE = 111_195;

  private Earth() {}

  /** Returns the great-circle distance between two points. */
  public static double getDistanceM(double lng1, double lat1, double lng2, double lat2) {
    double haversine =
        computeHaversine(lat2 - lat1)
            + Math.cos(Math.toRadians(lat1))
                * Math.cos(Math.toRadians(lat2))
                * computeHaversine(lng2 - lng1);
    return 2 * RADIUS_M * Math.asin(Math.min(1, Math.sqrt(haversine)));
  }

  /**
   * Returns the equivalent longitude from -180 to 180. A value in that range is returned unchanged.
   */
  public static double normalizeLng(double lng) {
    return Math.abs(lng) <= 180 ? lng : Math.IEEEremainder(lng, 360);
  }

  /** Returns the equivalent of {@code lng} that is within 180 degrees of {@code referenceLng}. */
  public static double unwrapLng(double lng, double referenceLng) {
    return lng + 360 * Math.rint((referenceLng - lng) / 360);
  }

  static double computeHaversine(double degrees) {
    double halfAngleSine = Math.sin(Math.toRadians(degrees) / 2);
    return halfAngleSine * halfAngleSine;
  }
}
