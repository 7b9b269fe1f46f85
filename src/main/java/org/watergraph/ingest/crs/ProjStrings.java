package org.watergraph.ingest.crs;

import java.util.List;
import java.util.function.UnaryOperator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.proj4j.BasicCoordinateTransform;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.CoordinateReferenceSystem;
import org.locationtech.proj4j.CoordinateTransform;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.ProjCoordinate;
import org.locationtech.proj4j.datum.Datum;
import org.locationtech.proj4j.proj.Projection;

/** PROJ strings and Esri codes, the two notations that SIS cannot read and Proj4J can. */
final class ProjStrings {
  private ProjStrings() {}

  static Crs createCrs(String definition) {
    CoordinateReferenceSystem system;
    try {
      system =
          definition.startsWith("+")
              ? new CRSFactory().createFromParameters(null, definition)
              : new CRSFactory().createFromName(definition);
    } catch (Proj4jException | IllegalArgumentException | IllegalStateException e) {
      throw Crs.createUnusableException(
          definition, "it is not known; give its EPSG code with --crs");
    }
    Datum datum = system.getDatum();
    int shiftType = datum.getTransformType();
    if (shiftType != Datum.TYPE_UNKNOWN
        && shiftType != Datum.TYPE_GRIDSHIFT
        && datum.getTransformToWGS84() != null) {
      return new Crs(definition, system.isGeographic(), createDeclaredTransform(system));
    }
    Projection projection = system.getProjection();
    ProjCoordinate primeMeridian = new ProjCoordinate(0, 0);
    projection.getPrimeMeridian().toGreenwich(primeMeridian);
    DatumMatcher shift =
        new DatumMatcher(
            List.of(definition, datum.getCode()),
            datum.getEllipsoid().getEquatorRadius(),
            Math.toDegrees(primeMeridian.x),
            null);
    return new Crs(
        definition,
        system.isGeographic(),
        point -> {
          ProjCoordinate degrees = new ProjCoordinate(point.x, point.y);
          projection.getAxisOrder().toENU(degrees);
          if (!system.isGeographic()) {
            degrees = projection.inverseProject(degrees, new ProjCoordinate());
          }
          return shift.apply(new Coordinate(degrees.x, degrees.y));
        });
  }

  private static UnaryOperator<Coordinate> createDeclaredTransform(
      CoordinateReferenceSystem system) {
    CoordinateTransform transform =
        new BasicCoordinateTransform(
            system, new CRSFactory().createFromParameters(null, "+proj=longlat +datum=WGS84"));
    return point -> {
      ProjCoordinate degrees =
          transform.transform(new ProjCoordinate(point.x, point.y), new ProjCoordinate());
      return new Coordinate(degrees.x, degrees.y);
    };
  }
}
