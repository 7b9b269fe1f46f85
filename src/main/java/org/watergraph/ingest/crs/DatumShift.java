package org.watergraph.ingest.crs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.sis.referencing.operation.transform.MathTransforms;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.referencing.operation.CoordinateOperationAuthorityFactory;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.NoninvertibleTransformException;
import org.opengis.util.FactoryException;

/**
 * Shifts degrees from one EPSG geographic system to WGS 84, by the most accurate transformation
 * whose area of use holds the point, or else by the nearest one. The choice is per point: by layer,
 * two layers could move the same point differently and no longer connect.
 */
final class DatumShift implements UnaryOperator<Coordinate> {
  private static final int WGS84_CODE = 4326;
  private static final double UNKNOWN_ACCURACY_M = 999;
  private static final Map<Integer, Optional<DatumShift>> SHIFTS = new ConcurrentHashMap<>();

  /** The methods that shift 2D geographic coordinates by formula, with no grid file. */
  private static final String STEP_QUERY =
      """
      SELECT coord_op_code, source_crs_code, target_crs_code, coord_op_accuracy, coord_op_method_code
      FROM epsg."Coordinate_Operation"
      WHERE coord_op_type = 'transformation' AND NOT deprecated
        AND coord_op_method_code IN (9601, 9603, 9604, 9605, 9606, 9607, 9619, 9636)
      ORDER BY coord_op_code DESC""";

  private static final List<Step> STEPS = querySteps();

  private record Step(
      int code,
      int methodCode,
      int source,
      int target,
      double accuracyM,
      AreaOfUse area,
      boolean inverted) {
    int getStart() {
      return inverted ? target : source;
    }

    int getEnd() {
      return inverted ? source : target;
    }

    Step invertDirection() {
      return new Step(code, methodCode, source, target, accuracyM, area, true);
    }
  }

  /** One step, or two by way of another datum. Its transform is created at first use. */
  private static final class Route {
    private final List<Step> steps;
    private volatile @Nullable MathTransform transform;

    Route(Step... steps) {
      this.steps = List.of(steps);
    }

    double getDistanceDegrees(Coordinate point) {
      return Math.max(
          steps.getFirst().area.getDistanceDegrees(point),
          steps.getLast().area.getDistanceDegrees(point));
    }

    MathTransform getTransform() {
      MathTransform result = transform;
      if (result == null) {
        result = MathTransforms.identity(2);
        for (Step step : steps) {
          result = MathTransforms.concatenate(result, createTransform(step));
        }
        transform = result;
      }
      return result;
    }
  }

  /** In order of preference. */
  private final List<Route> routes;

  private final double primeMeridianDegrees;

  private DatumShift(List<Route> routes, double primeMeridianDegrees) {
    this.routes = routes;
    this.primeMeridianDegrees = primeMeridianDegrees;
  }

  /** Empty for WGS 84 itself, and for a system that EPSG relates to it by no formula. */
  static Optional<DatumShift> findShift(int geographicCode, double primeMeridianDegrees) {
    return SHIFTS.computeIfAbsent(
        geographicCode,
        code ->
            Optional.of(listRoutes(code))
                .filter(routes -> code != WGS84_CODE && !routes.isEmpty())
                .map(routes -> new DatumShift(routes, primeMeridianDegrees)));
  }

  @Override
  public Coordinate apply(Coordinate point) {
    Coordinate fromGreenwich = new Coordinate(point.x + primeMeridianDegrees, point.y);
    Route nearest = routes.getFirst();
    double minimumDistance = Double.POSITIVE_INFINITY;
    for (int index = 0; index < routes.size() && minimumDistance > 0; index++) {
      double distance = routes.get(index).getDistanceDegrees(fromGreenwich);
      if (distance < minimumDistance) {
        minimumDistance = distance;
        nearest = routes.get(index);
      }
    }
    return Transforms.transformPoint(nearest.getTransform(), point);
  }

  private static List<Step> querySteps() {
    Map<Integer, AreaOfUse> areas = AreaOfUse.queryAreas("Coordinate_Operation");
    return EpsgDatabase.queryRows(
        STEP_QUERY,
        (row, rowIndex) ->
            new Step(
                row.getInt(1),
                row.getInt(5),
                row.getInt(2),
                row.getInt(3),
                row.getObject(4) == null ? UNKNOWN_ACCURACY_M : row.getDouble(4),
                areas.getOrDefault(row.getInt(1), AreaOfUse.WORLD),
                false));
  }

  private static List<Route> listRoutes(int sourceCode) {
    List<Route> routes = new ArrayList<>();
    for (Step first : listStepsFrom(sourceCode)) {
      if (first.getEnd() == WGS84_CODE) {
        routes.add(new Route(first));
      } else {
        listStepsFrom(first.getEnd()).stream()
            .filter(second -> second.getEnd() == WGS84_CODE)
            .forEach(second -> routes.add(new Route(first, second)));
      }
    }
    routes.sort(
        Comparator.<Route>comparingInt(route -> route.steps.size())
            .thenComparingDouble(route -> route.steps.stream().mapToDouble(Step::accuracyM).sum())
            .thenComparingDouble(route -> route.steps.getFirst().area.getSquareDegrees()));
    return routes;
  }

  private static List<Step> listStepsFrom(int sourceCode) {
    return STEPS.stream()
        .filter(step -> step.source == sourceCode || step.target == sourceCode)
        .map(step -> step.getStart() == sourceCode ? step : step.invertDirection())
        .toList();
  }

  private static MathTransform createTransform(Step step) {
    try {
      var factory = (CoordinateOperationAuthorityFactory) EpsgDatabase.getFactory();
      MathTransform transform =
          HelmertTransform.METHOD_CODES.contains(step.methodCode)
              ? HelmertTransform.createTransform(
                  step.code, step.methodCode, step.source, step.target)
              : Transforms.normalizeOperation(
                  factory.createCoordinateOperation(Integer.toString(step.code)));
      return step.inverted ? transform.inverse() : transform;
    } catch (FactoryException | NoninvertibleTransformException e) {
      throw new IllegalStateException("EPSG transformation " + step.code + " is unusable", e);
    }
  }
}
