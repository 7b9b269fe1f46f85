package org.watergraph.ingest.crs;

import org.apache.sis.referencing.operation.matrix.Matrix2;
import org.apache.sis.referencing.operation.transform.AbstractMathTransform2D;
import org.apache.sis.util.ComparisonMode;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.parameter.ParameterValueGroup;
import org.opengis.referencing.operation.MathTransform2D;
import org.opengis.referencing.operation.Matrix;
import org.opengis.referencing.operation.TransformException;

/** A forward formula as a SIS transform from degrees to metres, inverted by Newton's method. */
final class NewtonProjection extends AbstractMathTransform2D {
  private static final double STEP_DEGREES = 1e-5;
  private static final double TOLERANCE_M = 1e-5;
  private static final int MAX_ITERATIONS = 20;

  private final ProjectionMethod.Formula formula;
  private final ParameterValueGroup parameters;

  NewtonProjection(ProjectionMethod.Formula formula, ParameterValueGroup parameters) {
    this.formula = formula;
    this.parameters = parameters;
  }

  /** SIS compares and caches transforms by these. */
  @Override
  public ParameterValueGroup getParameterValues() {
    return parameters;
  }

  @Override
  public boolean equals(@Nullable Object other, ComparisonMode mode) {
    return other instanceof NewtonProjection that && parameters.equals(that.parameters);
  }

  @Override
  public @Nullable Matrix transform(
      double[] source,
      int sourceOffset,
      double @Nullable [] target,
      int targetOffset,
      boolean derivative) {
    double lng = source[sourceOffset];
    double lat = source[sourceOffset + 1];
    if (target != null) {
      Coordinate metres = projectPoint(lng, lat);
      target[targetOffset] = metres.x;
      target[targetOffset + 1] = metres.y;
    }
    return derivative ? computeJacobian(lng, lat) : null;
  }

  @Override
  public MathTransform2D inverse() {
    return new AbstractMathTransform2D.Inverse() {
      @Override
      public MathTransform2D inverse() {
        return NewtonProjection.this;
      }

      @Override
      public @Nullable Matrix transform(
          double[] source,
          int sourceOffset,
          double @Nullable [] target,
          int targetOffset,
          boolean derivative)
          throws TransformException {
        Coordinate degrees = solveInverse(source[sourceOffset], source[sourceOffset + 1]);
        if (target != null) {
          target[targetOffset] = degrees.x;
          target[targetOffset + 1] = degrees.y;
        }
        return derivative ? computeJacobian(degrees.x, degrees.y).inverse() : null;
      }
    };
  }

  private Coordinate solveInverse(double easting, double northing) throws TransformException {
    double lng = Math.toDegrees(formula.start().x);
    double lat = Math.toDegrees(formula.start().y);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      Coordinate metres = projectPoint(lng, lat);
      double dx = easting - metres.x;
      double dy = northing - metres.y;
      if (Math.hypot(dx, dy) < TOLERANCE_M) {
        return new Coordinate(lng, lat);
      }
      Matrix2 jacobian = computeJacobian(lng, lat);
      double determinant = jacobian.m00 * jacobian.m11 - jacobian.m01 * jacobian.m10;
      lng += (jacobian.m11 * dx - jacobian.m01 * dy) / determinant;
      lat += (jacobian.m00 * dy - jacobian.m10 * dx) / determinant;
    }
    throw new TransformException("No convergence at " + easting + ", " + northing);
  }

  private Matrix2 computeJacobian(double lng, double lat) {
    Coordinate origin = projectPoint(lng, lat);
    Coordinate east = projectPoint(lng + STEP_DEGREES, lat);
    Coordinate north = projectPoint(lng, lat + STEP_DEGREES);
    return new Matrix2(
        (east.x - origin.x) / STEP_DEGREES,
        (north.x - origin.x) / STEP_DEGREES,
        (east.y - origin.y) / STEP_DEGREES,
        (north.y - origin.y) / STEP_DEGREES);
  }

  private Coordinate projectPoint(double lng, double lat) {
    return formula.forward().apply(new Coordinate(Math.toRadians(lng), Math.toRadians(lat)));
  }
}
