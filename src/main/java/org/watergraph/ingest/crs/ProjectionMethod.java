package org.watergraph.ingest.crs;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import javax.measure.Unit;
import org.apache.sis.measure.Units;
import org.apache.sis.metadata.iso.citation.Citations;
import org.apache.sis.parameter.ParameterBuilder;
import org.apache.sis.referencing.IdentifiedObjects;
import org.apache.sis.referencing.operation.DefaultOperationMethod;
import org.apache.sis.referencing.operation.transform.MathTransformProvider;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.parameter.ParameterDescriptor;
import org.opengis.parameter.ParameterDescriptorGroup;
import org.opengis.parameter.ParameterValueGroup;
import org.opengis.referencing.operation.Conversion;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.SingleOperation;

/**
 * A map projection that SIS lacks, and finds through {@code META-INF/services}. A subclass gives
 * the forward formula only; the inverse is solved by Newton's method.
 */
abstract class ProjectionMethod extends DefaultOperationMethod implements MathTransformProvider {
  static final String FALSE_EASTING = "False easting";
  static final String FALSE_NORTHING = "False northing";
  static final String ORIGIN_LATITUDE = "Latitude of natural origin";
  static final String ORIGIN_LONGITUDE = "Longitude of natural origin";

  /**
   * Maps radians of longitude and latitude to metres east and north.
   *
   * @param start a point in the projection's area, in radians
   */
  record Formula(Coordinate start, UnaryOperator<Coordinate> forward) {}

  ProjectionMethod(ParameterDescriptorGroup parameters) {
    super(IdentifiedObjects.getProperties(parameters), parameters);
  }

  abstract Formula createFormula(ParameterValueGroup values);

  @Override
  public Class<? extends SingleOperation> getOperationType() {
    return Conversion.class;
  }

  @Override
  public MathTransform createMathTransform(Context context) {
    ParameterValueGroup values = context.getCompletedParameters();
    return new NewtonProjection(createFormula(values), values);
  }

  static ParameterDescriptorGroup describeMethod(
      int epsgCode, String epsgName, String esriName, ParameterDescriptor<?>... parameters) {
    ParameterDescriptor<?>[] all = Arrays.copyOf(parameters, parameters.length + 2);
    all[all.length - 2] = describeParameter(FALSE_EASTING, "False_Easting", Units.METRE);
    all[all.length - 1] = describeParameter(FALSE_NORTHING, "False_Northing", Units.METRE);
    return new ParameterBuilder()
        .addIdentifier(Citations.EPSG, Integer.toString(epsgCode))
        .addName(Citations.EPSG, epsgName)
        .addName(Citations.ESRI, esriName)
        .createGroupForMapProjection(all);
  }

  static ParameterDescriptor<Double> describeParameter(
      String epsgName, String esriName, Unit<?> unit) {
    return new ParameterBuilder()
        .addName(Citations.EPSG, epsgName)
        .addName(Citations.ESRI, esriName)
        .create(0, unit);
  }

  static double getRadians(ParameterValueGroup values, String name) {
    return values.parameter(name).doubleValue(Units.RADIAN);
  }

  static double getMetres(ParameterValueGroup values, String name) {
    return values.parameter(name).doubleValue(Units.METRE);
  }

  static double getEccentricitySquared(ParameterValueGroup values) {
    return 1 - Math.pow(getMetres(values, "semi_minor") / getMetres(values, "semi_major"), 2);
  }
}
