package org.watergraph.ingest.mapping;

import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Line;
import org.watergraph.ingest.crs.Crs;
import org.watergraph.ingest.format.GeometryBuilder;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.model.TextNormalizer;

/** Reads the geometry of a layer's rows in any notation, and applies its coordinate system. */
final class GeometryReader {

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final CellParser cells;
  private @Nullable Crs crs;

  GeometryReader(ImportLayer layer, ColumnMapping columns, CellParser cells) {
    this.layer = layer;
    this.columns = columns;
    this.cells = cells;
  }

  /** Returns a row's geometry in the file's coordinates, or null if it has none. */
  @Nullable Geometry readGeometry(TableRow row) {
    Geometry geometry = row.geometry();
    if (geometry == null && !layer.getMetadata().spatial()) {
      Double x = readCoordinate(row, ImportField.LNG);
      Double y = readCoordinate(row, ImportField.LAT);
      String text = columns.getCell(row, ImportField.GEOMETRY);
      if (x != null && y != null) {
        geometry = GeometryBuilder.createPoints(new Coordinate(x, y));
      } else if (!TextNormalizer.isMissingValue(text)) {
        geometry = GeometryBuilder.parseText(text);
      }
    }
    return geometry == null || geometry.isEmpty() ? null : geometry;
  }

  private @Nullable Double readCoordinate(TableRow row, ImportField axis) {
    Double degrees = DegreesParser.parseDegrees(columns.getCell(row, axis), axis);
    return degrees == null ? cells.readNumber(row, axis) : degrees;
  }

  /** Returns the longitude and latitude of a point, or of the centre of a footprint. */
  Coordinate toPoint(Geometry geometry) {
    if (geometry.getDimension() == 0 && geometry.getNumPoints() > 1) {
      throw new InvalidRowException(
          "it is " + geometry.getNumPoints() + " points, and an asset is one");
    }
    Coordinate point =
        geometry.getDimension() == 0
            ? geometry.getCoordinate()
            : geometry.getEnvelopeInternal().centre();
    return getCrs().toLngLat(point.x, point.y);
  }

  Line toLine(Geometry geometry) {
    Coordinate[] points = geometry.getCoordinates();
    if (points.length < 2) {
      throw new InvalidRowException("its geometry is not a line");
    }
    double[] coordinates = new double[2 * points.length];
    for (int i = 0; i < points.length; i++) {
      Coordinate location = getCrs().toLngLat(points[i].x, points[i].y);
      coordinates[2 * i] = location.x;
      coordinates[2 * i + 1] = location.y;
    }
    return new Line(coordinates);
  }

  /** Returns the name of the coordinate system, or null if no row needed one. */
  @Nullable String getCrsName() {
    return crs == null ? null : crs.getName();
  }

  private Crs getCrs() {
    if (crs == null) {
      crs = chooseCrs(layer.getMetadata().crs(), layer.getOptions().crs());
    }
    return crs;
  }

  /** The option overrides the file's system, unless it is projected and the data is in degrees. */
  private Crs chooseCrs(@Nullable String declared, @Nullable String option) {
    if (option != null) {
      Crs optionCrs = Crs.parseDefinition(option);
      if (optionCrs.isGeographic() || !layer.table().readWhile(this::couldBeDegrees)) {
        if (declared != null) {
          layer.addWarning(
              Kind.COORDINATES, "--crs is used in place of the system that the file names");
        }
        return optionCrs;
      }
    }
    try {
      return declared == null ? Crs.WGS84 : Crs.parseDefinition(declared);
    } catch (InvalidRequestException e) {
      throw InvalidRequestException.forBadInput(layer.getMetadata().name() + ": " + e.getMessage());
    }
  }

  private boolean couldBeDegrees(TableRow row) {
    try {
      Geometry geometry = readGeometry(row);
      return geometry == null
          || Crs.areDegrees(geometry.getCoordinate().x, geometry.getCoordinate().y);
    } catch (InvalidRowException reportedWhenRead) {
      return true;
    }
  }
}
