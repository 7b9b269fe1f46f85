package org.watergraph.ingest.crs;

import javax.measure.IncommensurableException;
import org.apache.sis.referencing.cs.AxesConvention;
import org.apache.sis.referencing.cs.CoordinateSystems;
import org.apache.sis.referencing.operation.matrix.Matrix3;
import org.apache.sis.referencing.operation.transform.MathTransforms;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.referencing.crs.CoordinateReferenceSystem;
import org.opengis.referencing.crs.ProjectedCRS;
import org.opengis.referencing.crs.SingleCRS;
import org.opengis.referencing.cs.AxisDirection;
import org.opengis.referencing.cs.CoordinateSystem;
import org.opengis.referencing.cs.CoordinateSystemAxis;
import org.opengis.referencing.operation.CoordinateOperation;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.NoninvertibleTransformException;
import org.opengis.referencing.operation.TransformException;

/** Adapts SIS transforms to longitude and latitude in degrees, in that order. */
final class Transforms {
  private static final MathTransform AXIS_SWAP =
      MathTransforms.linear(new Matrix3(0, 1, 0, 1, 0, 0, 0, 0, 1));

  private Transforms() {}

  /** From a file's x and y to degrees on the system's own datum and prime meridian. */
  static MathTransform createUnprojection(SingleCRS system) throws NoninvertibleTransformException {
    MathTransform transform =
        system instanceof ProjectedCRS projected
            ? MathTransforms.concatenate(
                projected.getConversionFromBase().getMathTransform().inverse(),
                createNormalization(projected.getBaseCRS()))
            : createNormalization(system);
    return isNorthingFirst(system.getCoordinateSystem())
        ? MathTransforms.concatenate(AXIS_SWAP, transform)
        : transform;
  }

  static MathTransform normalizeOperation(CoordinateOperation operation)
      throws NoninvertibleTransformException {
    return MathTransforms.concatenate(
        createNormalization(operation.getSourceCRS()).inverse(),
        operation.getMathTransform(),
        createNormalization(operation.getTargetCRS()));
  }

  /** Throws an {@link IllegalStateException} for a point outside the transform's domain. */
  static Coordinate transformPoint(MathTransform transform, Coordinate point) {
    double[] xy = {point.x, point.y};
    try {
      transform.transform(xy, 0, xy, 0, 1);
    } catch (TransformException e) {
      throw new IllegalStateException(e);
    }
    return new Coordinate(xy[0], xy[1]);
  }

  /** GIS files put the easting first, but keep the order and sign of westings and southings. */
  private static boolean isNorthingFirst(CoordinateSystem axes) {
    CoordinateSystemAxis first = axes.getAxis(0);
    boolean polar = CoordinateSystems.isAlongMeridian(first.getDirection());
    return polar
        ? first.getName().getCode().equalsIgnoreCase("Northing")
        : first.getDirection().equals(AxisDirection.NORTH)
            && axes.getAxis(1).getDirection().equals(AxisDirection.EAST);
  }

  private static MathTransform createNormalization(CoordinateReferenceSystem geographic) {
    CoordinateSystem axes = geographic.getCoordinateSystem();
    try {
      return MathTransforms.linear(
          CoordinateSystems.swapAndScaleAxes(
              axes, CoordinateSystems.replaceAxes(axes, AxesConvention.NORMALIZED)));
    } catch (IncommensurableException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
