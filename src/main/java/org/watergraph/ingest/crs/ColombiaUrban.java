package org.watergraph.ingest.crs;

import static java.lang.Math.cos;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;

import org.apache.sis.measure.Units;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.parameter.ParameterValueGroup;

/** The plane grids of Colombia's cities, with the symbols of IOGP Guidance Note 7-2. */
public final class ColombiaUrban extends ProjectionMethod {
  private static final String PLANE_HEIGHT = "Projection plane origin height";

  public ColombiaUrban() {
    super(
        describeMethod(
            1052,
            "Colombia Urban",
            "IGAC_Plano_Cartesiano",
            describeParameter(ORIGIN_LATITUDE, "Latitude_Of_Center", Units.DEGREE),
            describeParameter(ORIGIN_LONGITUDE, "Longitude_Of_Center", Units.DEGREE),
            describeParameter(PLANE_HEIGHT, "Height", Units.METRE)));
  }

  @Override
  Formula createFormula(ParameterValueGroup values) {
    double phi0 = getRadians(values, ORIGIN_LATITUDE);
    double lambda0 = getRadians(values, ORIGIN_LONGITUDE);
    double h0 = getMetres(values, PLANE_HEIGHT);
    double falseEasting = getMetres(values, FALSE_EASTING);
    double falseNorthing = getMetres(values, FALSE_NORTHING);
    double a = getMetres(values, "semi_major");
    double e2 = getEccentricitySquared(values);
    double nu0 = a / sqrt(1 - e2 * pow(sin(phi0), 2));
    double rho0 = a * (1 - e2) / pow(1 - e2 * pow(sin(phi0), 2), 1.5);
    double b = tan(phi0) / (2 * rho0 * nu0);
    return new Formula(
        new Coordinate(lambda0, phi0),
        point -> {
          double nu = a / sqrt(1 - e2 * pow(sin(point.y), 2));
          double rhoM = a * (1 - e2) / pow(1 - e2 * pow(sin((phi0 + point.y) / 2), 2), 1.5);
          double parallelArc = nu * cos(point.y) * (point.x - lambda0);
          return new Coordinate(
              falseEasting + (1 + h0 / nu0) * parallelArc,
              falseNorthing + (1 + h0 / rhoM) * rho0 * (point.y - phi0 + b * pow(parallelArc, 2)));
        });
  }
}
