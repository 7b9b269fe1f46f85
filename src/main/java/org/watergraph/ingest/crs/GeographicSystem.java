package org.watergraph.ingest.crs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What identifies one of EPSG's current 2D geographic systems.
 *
 * @param names its own name, and its datum's name and aliases
 * @param projectedNames of the projected systems that are based on it
 */
record GeographicSystem(
    int code,
    List<String> names,
    List<String> projectedNames,
    double semiMajorAxisM,
    boolean greenwich,
    AreaOfUse area) {
  private static final int GREENWICH_CODE = 8901;

  /** A datum ensemble, such as ETRS89, has no ellipsoid of its own. Its members are on GRS 80. */
  private static final String SYSTEM_QUERY =
      """
      SELECT c.coord_ref_sys_code, c.coord_ref_sys_name, d.datum_code, d.datum_name,
        COALESCE(l.semi_major_axis * m.factor_b / m.factor_c, 6378137),
        COALESCE(d.prime_meridian_code, 8901)
      FROM epsg."Coordinate Reference System" c
      JOIN epsg."Datum" d ON d.datum_code = c.datum_code
      LEFT JOIN epsg."Ellipsoid" l ON l.ellipsoid_code = d.ellipsoid_code
      LEFT JOIN epsg."Unit of Measure" m ON m.uom_code = l.uom_code
      WHERE c.coord_ref_sys_kind = 'geographic 2D' AND NOT c.deprecated
      ORDER BY 1""";

  static final List<GeographicSystem> ALL = querySystems();

  private static List<GeographicSystem> querySystems() {
    Map<Integer, AreaOfUse> areas = AreaOfUse.queryAreas("Coordinate Reference System");
    Map<Integer, List<String>> aliases =
        queryNames(
            "SELECT object_code, alias FROM epsg.\"Alias\" WHERE object_table_name = 'Datum'");
    Map<Integer, List<String>> projectedNames =
        queryNames(
            "SELECT base_crs_code, coord_ref_sys_name FROM epsg.\"Coordinate Reference System\""
                + " WHERE coord_ref_sys_kind = 'projected'");
    return EpsgDatabase.queryRows(
        SYSTEM_QUERY,
        (row, rowIndex) ->
            new GeographicSystem(
                row.getInt(1),
                Stream.concat(
                        Stream.of(row.getString(2), row.getString(4)),
                        aliases.getOrDefault(row.getInt(3), List.of()).stream())
                    .toList(),
                projectedNames.getOrDefault(row.getInt(1), List.of()),
                row.getDouble(5),
                row.getInt(6) == GREENWICH_CODE,
                areas.getOrDefault(row.getInt(1), AreaOfUse.WORLD)));
  }

  private static Map<Integer, List<String>> queryNames(String sql) {
    return EpsgDatabase.queryRows(
            sql, (row, rowIndex) -> Map.entry(row.getInt(1), row.getString(2)))
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
  }
}
