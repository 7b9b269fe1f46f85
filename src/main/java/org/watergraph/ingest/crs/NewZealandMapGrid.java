package org.watergraph.ingest.crs;

import org.apache.sis.measure.Units;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.parameter.ParameterValueGroup;

/** The New Zealand Map Grid of 1973: a complex polynomial, with the coefficients that define it. */
public final class NewZealandMapGrid extends ProjectionMethod {
  /** Of the isometric latitude, as a series in units of 100,000 arc-seconds from the origin. */
  private static final double[] LATITUDE_COEFFICIENTS = {
    0.6399175073, -0.1358797613, 0.063294409, -0.02526853, 0.0117879,
    -0.0055161, 0.0026906, -0.001333, 0.00067, -0.00034
  };

  private static final double[][] COMPLEX_COEFFICIENTS = {
    {0.7557853228, 0}, {0.249204646, 0.003371507}, {-0.001541739, 0.041058560},
    {-0.10162907, 0.01727609}, {-0.26623489, -0.36249218}, {-0.6870983, -1.1651967}
  };

  public NewZealandMapGrid() {
    super(
        describeMethod(
            9811,
            "New Zealand Map Grid",
            "New_Zealand_Map_Grid",
            describeParameter(ORIGIN_LATITUDE, "Latitude_Of_Origin", Units.DEGREE),
            describeParameter(ORIGIN_LONGITUDE, "Longitude_Of_Origin", Units.DEGREE)));
  }

  @Override
  Formula createFormula(ParameterValueGroup values) {
    Coordinate origin =
        new Coordinate(getRadians(values, ORIGIN_LONGITUDE), getRadians(values, ORIGIN_LATITUDE));
    double semiMajorAxis = getMetres(values, "semi_major");
    double falseEasting = getMetres(values, FALSE_EASTING);
    double falseNorthing = getMetres(values, FALSE_NORTHING);
    return new Formula(
        origin,
        point -> {
          double deltaPhi = Math.toDegrees(point.y - origin.y) * 3600e-5;
          double deltaLambda = point.x - origin.x;
          double deltaPsi = 0;
          for (int index = LATITUDE_COEFFICIENTS.length - 1; index >= 0; index--) {
            deltaPsi = (deltaPsi + LATITUDE_COEFFICIENTS[index]) * deltaPhi;
          }
          double real = 0;
          double imaginary = 0;
          for (int index = COMPLEX_COEFFICIENTS.length - 1; index >= 0; index--) {
            double realSum = real + COMPLEX_COEFFICIENTS[index][0];
            double imaginarySum = imaginary + COMPLEX_COEFFICIENTS[index][1];
            real = realSum * deltaPsi - imaginarySum * deltaLambda;
            imaginary = realSum * deltaLambda + imaginarySum * deltaPsi;
          }
          return new Coordinate(
              falseEasting + semiMajorAxis * imaginary, falseNorthing + semiMajorAxis * real);
        });
  }
}
