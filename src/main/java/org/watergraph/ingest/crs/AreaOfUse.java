package org.watergraph.ingest.crs;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Coordinate;

/** An EPSG extent's bounding box, in degrees from Greenwich. It may cross the antimeridian. */
record AreaOfUse(double west, double width, double south, double north) {
  static final AreaOfUse WORLD = new AreaOfUse(-180, 360, -90, 90);

  /** By object code. Joining this in SQL is slow, since {@code object_code} has no index. */
  static Map<Integer, AreaOfUse> queryAreas(String tableName) {
    return EpsgDatabase.queryRows(
            """
            SELECT object_code, bbox_west_bound_lon, bbox_east_bound_lon, bbox_south_bound_lat,
              bbox_north_bound_lat
            FROM epsg."Usage" u JOIN epsg."Extent" e ON e.extent_code = u.extent_code
            WHERE u.object_table_name = ?""",
            (row, rowIndex) -> Map.entry(row.getInt(1), readRow(row)),
            tableName)
        .stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                Map.Entry::getValue,
                BinaryOperator.maxBy(Comparator.comparingDouble(AreaOfUse::getSquareDegrees))));
  }

  private static AreaOfUse readRow(ResultSet row) throws SQLException {
    double west = row.getDouble("bbox_west_bound_lon");
    double east = row.getDouble("bbox_east_bound_lon");
    return new AreaOfUse(
        west,
        east < west ? east - west + 360 : east - west,
        row.getDouble("bbox_south_bound_lat"),
        row.getDouble("bbox_north_bound_lat"));
  }

  /** Zero inside the box. */
  double getDistanceDegrees(Coordinate point) {
    double fromCentre = point.x - west - width / 2;
    double lngGap = Math.abs(fromCentre - 360 * Math.rint(fromCentre / 360)) - width / 2;
    return Math.max(0, Math.max(lngGap, Math.max(south - point.y, point.y - north)));
  }

  double getSquareDegrees() {
    return width * (north - south);
  }
}
