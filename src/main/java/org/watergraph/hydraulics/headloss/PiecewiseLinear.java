package org.watergraph.hydraulics.headloss;

import java.util.List;
import org.watergraph.hydraulics.model.Curve;

/** A function through two or more points of increasing x, extended along its end segments. */
public final class PiecewiseLinear {
  private final double[] xs;
  private final double[] ys;

  public PiecewiseLinear(List<Curve.Point> points) {
    this(
        points.stream().mapToDouble(Curve.Point::x).toArray(),
        points.stream().mapToDouble(Curve.Point::y).toArray());
  }

  private PiecewiseLinear(double[] xs, double[] ys) {
    this.xs = xs;
    this.ys = ys;
  }

  /** The inverse of an increasing function. */
  public PiecewiseLinear createInverse() {
    return new PiecewiseLinear(ys, xs);
  }

  public double getValue(double x) {
    int segment = findSegment(x);
    return ys[segment] + getSegmentSlope(segment) * (x - xs[segment]);
  }

  double getSlope(double x) {
    return getSegmentSlope(findSegment(x));
  }

  private double getSegmentSlope(int segment) {
    double width = xs[segment + 1] - xs[segment];
    return width == 0 ? 0 : (ys[segment + 1] - ys[segment]) / width;
  }

  private int findSegment(double x) {
    int segment = 0;
    while (segment < xs.length - 2 && x > xs[segment + 1]) {
      segment++;
    }
    return segment;
  }
}
