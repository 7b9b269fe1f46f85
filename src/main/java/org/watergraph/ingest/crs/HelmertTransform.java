package org.watergraph.ingest.crs;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.measure.UnitConverter;
import org.apache.sis.measure.Units;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.datum.DatumOrEnsemble;
import org.apache.sis.referencing.operation.transform.DefaultMathTransformFactory;
import org.apache.sis.referencing.operation.transform.MathTransforms;
import org.opengis.parameter.ParameterValueGroup;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.referencing.datum.Ellipsoid;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.MathTransformFactory;
import org.opengis.util.FactoryException;

/**
 * Builds an EPSG datum shift of 3, 7 or 10 parameters as a coordinate frame rotation in metres. SIS
 * 1.5 fails on an ellipsoid in another unit, and lacks the Molodensky-Badekas method, whose
 * rotation about a local pivot equals one about the Earth's centre with another translation.
 */
final class HelmertTransform {
  static final Set<Integer> METHOD_CODES = Set.of(9603, 9606, 9607, 9636);

  /** Its rotations have the opposite sign. */
  private static final int POSITION_VECTOR_CODE = 9606;

  /** In metres, radians and unity. */
  private static final String PARAMETER_QUERY =
      """
      SELECT p.parameter_code, p.parameter_value * m.factor_b / m.factor_c
      FROM epsg."Coordinate_Operation Parameter Value" p
      JOIN epsg."Unit of Measure" m ON m.uom_code = p.uom_code WHERE p.coord_op_code = ?""";

  private static final int[] TRANSLATION_CODES = {8605, 8606, 8607};
  private static final int[] ROTATION_CODES = {8608, 8609, 8610};
  private static final int[] PIVOT_CODES = {8617, 8618, 8667};
  private static final int SCALE_CODE = 8611;

  private HelmertTransform() {}

  /** From and to longitude and latitude in degrees. */
  static MathTransform createTransform(
      int operationCode, int methodCode, int sourceCode, int targetCode) throws FactoryException {
    Map<Integer, Double> values = new HashMap<>();
    EpsgDatabase.queryRows(
            PARAMETER_QUERY,
            (row, rowIndex) -> Map.entry(row.getInt(1), row.getDouble(2)),
            operationCode)
        .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    double[] translation = getVector(values, TRANSLATION_CODES);
    double[] rotation = getVector(values, ROTATION_CODES);
    if (methodCode == POSITION_VECTOR_CODE) {
      rotation = Arrays.stream(rotation).map(angle -> -angle).toArray();
    }
    double[] pivot = getVector(values, PIVOT_CODES);
    double scale = values.getOrDefault(SCALE_CODE, 0.0);

    MathTransformFactory factory = DefaultMathTransformFactory.provider();
    ParameterValueGroup helmert =
        factory.getDefaultParameters("Coordinate Frame rotation (geog2D domain)");
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      double rotatedPivot =
          pivot[axis] + rotation[last] * pivot[next] - rotation[next] * pivot[last];
      char axisName = "XYZ".charAt(axis);
      helmert
          .parameter(axisName + "-axis translation")
          .setValue(translation[axis] + pivot[axis] - (1 + scale) * rotatedPivot, Units.METRE);
      helmert.parameter(axisName + "-axis rotation").setValue(rotation[axis], Units.RADIAN);
    }
    helmert.parameter("Scale difference").setValue(scale, Units.UNITY);
    GeographicCRS source =
        EpsgDatabase.getFactory().createGeographicCRS(Integer.toString(sourceCode));
    GeographicCRS target =
        EpsgDatabase.getFactory().createGeographicCRS(Integer.toString(targetCode));
    setEllipsoid(helmert, "src", source);
    setEllipsoid(helmert, "tgt", target);
    return MathTransforms.concatenate(
        MathTransforms.translation(CRS.getGreenwichLongitude(source), 0),
        factory.createParameterizedTransform(helmert),
        MathTransforms.translation(-CRS.getGreenwichLongitude(target), 0));
  }

  private static double[] getVector(Map<Integer, Double> values, int[] parameterCodes) {
    return Arrays.stream(parameterCodes)
        .mapToDouble(code -> values.getOrDefault(code, 0.0))
        .toArray();
  }

  private static void setEllipsoid(
      ParameterValueGroup helmert, String prefix, GeographicCRS system) {
    Ellipsoid ellipsoid = DatumOrEnsemble.getEllipsoid(system).orElseThrow();
    UnitConverter toMetres = ellipsoid.getAxisUnit().getConverterTo(Units.METRE);
    helmert
        .parameter(prefix + "_semi_major")
        .setValue(toMetres.convert(ellipsoid.getSemiMajorAxis()));
    helmert
        .parameter(prefix + "_semi_minor")
        .setValue(toMetres.convert(ellipsoid.getSemiMinorAxis()));
  }
}
