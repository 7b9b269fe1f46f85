package org.watergraph.ingest.crs;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.sis.measure.Units;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.datum.DatumOrEnsemble;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.referencing.crs.CoordinateReferenceSystem;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.referencing.crs.ProjectedCRS;
import org.opengis.referencing.crs.SingleCRS;
import org.opengis.referencing.datum.Ellipsoid;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.NoninvertibleTransformException;

/** The two-dimensional part of a SIS system, and the geographic system that it is based on. */
record HorizontalSystem(SingleCRS system, GeographicCRS base) {
  static final String NOT_HORIZONTAL =
      "it is neither geographic nor projected; give another system with --crs";

  static HorizontalSystem extractFrom(String name, CoordinateReferenceSystem fullSystem) {
    return switch (CRS.getHorizontalComponent(fullSystem)) {
      case ProjectedCRS projected -> new HorizontalSystem(projected, projected.getBaseCRS());
      case GeographicCRS geographic -> new HorizontalSystem(geographic, geographic);
      case null, default -> throw Crs.createUnusableException(name, NOT_HORIZONTAL);
    };
  }

  Crs createCrs(String name, UnaryOperator<Coordinate> datumShift)
      throws NoninvertibleTransformException {
    // EPSG defines this method with a rotation of 29 arc-seconds, which PROJ and GDAL omit.
    if (system instanceof ProjectedCRS projected
        && projected.getConversionFromBase().getMethod().getName().getCode().contains("Belgium")) {
      throw Crs.createUnusableException(
          name,
          "programs disagree about it by 750 m; for ordinary Belgian Lambert 72 coordinates, give"
              + " --crs EPSG:31370");
    }
    MathTransform unprojection = Transforms.createUnprojection(system);
    return new Crs(
        name,
        system instanceof GeographicCRS,
        point -> datumShift.apply(Transforms.transformPoint(unprojection, point)));
  }

  DatumMatcher createDatumMatcher(String name, @Nullable UnaryOperator<Coordinate> declaredShift) {
    Ellipsoid ellipsoid = DatumOrEnsemble.getEllipsoid(base).orElseThrow();
    return new DatumMatcher(
        List.of(name, base.getName().getCode(), DatumOrEnsemble.asDatum(base).getName().getCode()),
        ellipsoid.getAxisUnit().getConverterTo(Units.METRE).convert(ellipsoid.getSemiMajorAxis()),
        getPrimeMeridianDegrees(),
        declaredShift);
  }

  double getPrimeMeridianDegrees() {
    return CRS.getGreenwichLongitude(base);
  }
}
