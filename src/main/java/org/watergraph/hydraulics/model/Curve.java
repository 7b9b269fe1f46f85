package org.watergraph.hydraulics.model;

import java.util.List;

/** A function given by points in order of increasing x. */
public record Curve(String id, Type type, List<Point> points) {
  public Curve {
    points = List.copyOf(points);
  }

  /** The use of a curve, which determines its units. */
  public enum Type {
    /** A pump's head gain or a GPV's head loss in m, by flow in L/s. */
    HEAD,
    /** A tank's volume in m3, by level in m. */
    VOLUME,
    /** A PCV's percent of full flow capacity, by percent open. */
    VALVE
  }

  /** A point, in the units of the curve's type. */
  public record Point(double x, double y) {}
}
