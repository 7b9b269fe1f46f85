package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.hull.ConcaveHull;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;

/**
 * Outlines assets for a public notice. They are snapped to a grid of bounded size, and the concave
 * hull of the occupied cells is buffered by half a cell. So the polygon contains every asset, and
 * the cost of the geometry does not depend on their number.
 */
public final class NoticePolygon {
  private static final int GRID_SIZE = 64;
  private static final double MIN_CELL_DEGREES = 30 / Earth.METRES_PER_DEGREE;

  /** The hull follows every concavity that is wider than this many cells. */
  private static final double MAX_EDGE_CELLS = 6;

  private NoticePolygon() {}

  /**
   * Returns a closed, counterclockwise ring around {@code assets}, which must not be empty. Its
   * longitudes are continuous, so they may pass 180 degrees.
   */
  public static Line computeRing(GraphView view, IntList assets) {
    double referenceLng = view.getLng(assets.getInt(0));
    Envelope extent = new Envelope();
    for (int asset : assets) {
      extent.expandToInclude(Earth.unwrapLng(view.getLng(asset), referenceLng), view.getLat(asset));
    }
    double lngScale = Math.max(0.01, Math.cos(Math.toRadians(extent.centre().y)));
    double cellHeight =
        Math.max(
            MIN_CELL_DEGREES,
            Math.max(extent.getWidth() * lngScale, extent.getHeight()) / (GRID_SIZE - 1));
    double cellWidth = cellHeight / lngScale;
    BitSet cells = new BitSet();
    for (int asset : assets) {
      double lng = Earth.unwrapLng(view.getLng(asset), referenceLng);
      int column = (int) Math.round((lng - extent.getMinX()) / cellWidth);
      int row = (int) Math.round((view.getLat(asset) - extent.getMinY()) / cellHeight);
      cells.set(row * GRID_SIZE + column);
    }
    Coordinate[] ring = outlineCells(cells).getExteriorRing().reverse().getCoordinates();
    double[] coordinates = new double[2 * ring.length];
    for (int i = 0; i < ring.length; i++) {
      coordinates[2 * i] = extent.getMinX() + ring[i].x * cellWidth;
      coordinates[2 * i + 1] = Math.clamp(extent.getMinY() + ring[i].y * cellHeight, -90, 90);
    }
    return new Line(coordinates);
  }

  /** Uses each cell's corners, so that the points are never collinear. */
  private static Polygon outlineCells(BitSet cells) {
    Coordinate[] corners =
        cells.stream()
            .boxed()
            .flatMap(cell -> IntStream.range(0, 4).mapToObj(corner -> getCorner(cell, corner)))
            .distinct()
            .toArray(Coordinate[]::new);
    Geometry points = new GeometryFactory().createMultiPointFromCoords(corners);
    return (Polygon) ConcaveHull.concaveHullByLength(points, MAX_EDGE_CELLS).buffer(0.5, 2);
  }

  private static Coordinate getCorner(int cell, int corner) {
    int row = cell / GRID_SIZE + corner / 2;
    return new Coordinate(cell % GRID_SIZE + corner % 2 - 0.5, row - 0.5);
  }
}
