package org.watergraph.generate;

import org.watergraph.geo.Earth;

/** A position in metres east and north of the network's centre, with a heading in radians. */
record LocalPosition(double x, double y, double heading) {
  /** The centre is far inland, so that a network of any size stays on land. */
  private static final double CENTRE_LNG = -98.5;

  private static final double CENTRE_LAT = 39;

  /** Returns the position that is offset relative to the heading. */
  LocalPosition translateBy(double forwardM, double leftM) {
    double cos = Math.cos(heading);
    double sin = Math.sin(heading);
    return new LocalPosition(
        x + forwardM * cos - leftM * sin, y + forwardM * sin + leftM * cos, heading);
  }

  /** Returns the position at {@code fraction} of the distance to {@code other}. */
  LocalPosition interpolateTo(LocalPosition other, double fraction) {
    return new LocalPosition(x + fraction * (other.x - x), y + fraction * (other.y - y), heading);
  }

  double getDistanceM(LocalPosition other) {
    return Math.hypot(other.x - x, other.y - y);
  }

  double getLng() {
    return roundDegrees(
        CENTRE_LNG + x / Earth.METRES_PER_DEGREE / Math.cos(Math.toRadians(getLat())));
  }

  double getLat() {
    return roundDegrees(CENTRE_LAT + y / Earth.METRES_PER_DEGREE);
  }

  private static double roundDegrees(double degrees) {
    return Math.rint(degrees * 1e6) / 1e6;
  }
}
