package org.watergraph.ingest.crs;

import static java.lang.Math.PI;
import static java.lang.Math.asin;
import static java.lang.Math.atan;
import static java.lang.Math.cos;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;

import org.apache.sis.measure.Units;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.parameter.ParameterValueGroup;

/**
 * The Czech and Slovak oblique conic projection, with the symbols of IOGP Guidance Note 7-2. It
 * gives east and north; SIS turns those into a system's southing and westing.
 */
public class Krovak extends ProjectionMethod {
  private static final String CENTRE_LATITUDE = "Latitude of projection centre";
  private static final String LONGITUDE = "Longitude of origin";
  private static final String AXIS_COLATITUDE = "Co-latitude of cone axis";
  private static final String PARALLEL = "Latitude of pseudo standard parallel";
  private static final String SCALE = "Scale factor on pseudo standard parallel";

  /** The same formula, under the method code of the systems whose axes point east and north. */
  public static final class NorthOrientated extends Krovak {
    public NorthOrientated() {
      super(1041, "Krovak (North Orientated)", "Krovak_North_Orientated");
    }
  }

  public Krovak() {
    this(9819, "Krovak", "Krovak");
  }

  private Krovak(int epsgCode, String epsgName, String esriName) {
    super(
        describeMethod(
            epsgCode,
            epsgName,
            esriName,
            describeParameter(CENTRE_LATITUDE, "Latitude_Of_Center", Units.DEGREE),
            describeParameter(LONGITUDE, "Longitude_Of_Center", Units.DEGREE),
            describeParameter(AXIS_COLATITUDE, "Azimuth", Units.DEGREE),
            describeParameter(PARALLEL, "Pseudo_Standard_Parallel_1", Units.DEGREE),
            describeParameter(SCALE, "Scale_Factor", Units.UNITY)));
  }

  @Override
  Formula createFormula(ParameterValueGroup values) {
    double phiC = getRadians(values, CENTRE_LATITUDE);
    double lambda0 = getRadians(values, LONGITUDE);
    double alphaC = getRadians(values, AXIS_COLATITUDE);
    double phiP = getRadians(values, PARALLEL);
    double falseEasting = getMetres(values, FALSE_EASTING);
    double falseNorthing = getMetres(values, FALSE_NORTHING);
    double e2 = getEccentricitySquared(values);
    double e = sqrt(e2);
    double a = getMetres(values, "semi_major") * sqrt(1 - e2) / (1 - e2 * pow(sin(phiC), 2));
    double b = sqrt(1 + e2 * pow(cos(phiC), 4) / (1 - e2));
    double t0 = tan(PI / 4 + asin(sin(phiC) / b) / 2) / pow(computeIsometricExp(phiC, e), b);
    double n = sin(phiP);
    double r0 = values.parameter(SCALE).doubleValue() * a / tan(phiP);
    return new Formula(
        new Coordinate(lambda0, phiC),
        point -> {
          double u = 2 * (atan(t0 * pow(computeIsometricExp(point.y, e), b)) - PI / 4);
          double v = b * (lambda0 - point.x);
          double t = asin(cos(alphaC) * sin(u) + sin(alphaC) * cos(u) * cos(v));
          double theta = n * asin(cos(u) * sin(v) / cos(t));
          double r = r0 * pow(tan(PI / 4 + phiP / 2) / tan(PI / 4 + t / 2), n);
          return new Coordinate(
              -(r * sin(theta) + falseEasting), -(r * cos(theta) + falseNorthing));
        });
  }

  /** The exponential of the isometric latitude. */
  private static double computeIsometricExp(double phi, double e) {
    return tan(PI / 4 + phi / 2) * pow((1 - e * sin(phi)) / (1 + e * sin(phi)), e / 2);
  }
}
