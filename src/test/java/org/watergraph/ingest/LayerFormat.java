package org.watergraph.ingest;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBWriter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.watergraph.geo.Earth;

/** Writes a layer of points or lines, in WGS 84 with text columns, in each GIS format. */
enum LayerFormat {
  GEOJSON {
    @Override
    void writeLayer(TestDirectory directory, String name, List<Feature> features) {
      directory.writeLayer(
          name,
          features.stream()
              .map(
                  feature ->
                      TestDirectory.formatFeature(feature.formatProperties(), feature.metres()))
              .toArray(String[]::new));
    }
  },

  CSV {
    @Override
    void writeLayer(TestDirectory directory, String name, List<Feature> features) {
      StringBuilder text = new StringBuilder(String.join(",", getColumns(features)) + ",wkt\n");
      for (Feature feature : features) {
        text.append(String.join(",", feature.properties().values()));
        text.append(",\"").append(feature.toGeometry().toText()).append("\"\n");
      }
      directory.writeFile(name + ".csv", text.toString());
    }
  },

  SHAPEFILE {
    private static final int FIELD_WIDTH = 24;

    @Override
    void writeLayer(TestDirectory directory, String name, List<Feature> features) {
      directory
          .writeFile(name + ".shp", encodeShapes(features))
          .writeFile(name + ".dbf", encodeTable(features));
    }

    private static byte[] encodeShapes(List<Feature> features) {
      int shapeType = features.getFirst().metres().length == 2 ? 1 : 3;
      ByteBuffer shp = ByteBuffer.allocate(1 << 16).putInt(0, 9994).position(100);
      for (int i = 0; i < features.size(); i++) {
        Coordinate[] points = features.get(i).toGeometry().getCoordinates();
        int contentBytes = (shapeType == 1 ? 4 : 48) + 16 * points.length;
        shp.order(BIG_ENDIAN).putInt(i + 1).putInt(contentBytes / 2);
        shp.order(LITTLE_ENDIAN).putInt(shapeType);
        if (shapeType == 3) {
          shp.put(new byte[32]).putInt(1).putInt(points.length).putInt(0);
        }
        Stream.of(points).forEach(point -> shp.putDouble(point.x).putDouble(point.y));
      }
      shp.putInt(28, 1000).putInt(32, shapeType).order(BIG_ENDIAN).putInt(24, shp.position() / 2);
      return Arrays.copyOf(shp.array(), shp.position());
    }

    private static byte[] encodeTable(List<Feature> features) {
      List<String> columns = getColumns(features);
      int headerBytes = 33 + 32 * columns.size();
      int rowBytes = 1 + FIELD_WIDTH * columns.size();
      ByteBuffer dbf = ByteBuffer.allocate(headerBytes + rowBytes * features.size());
      dbf.order(LITTLE_ENDIAN).put(0, (byte) 3).putInt(4, features.size());
      dbf.putChar(8, (char) headerBytes).putChar(10, (char) rowBytes);
      for (int i = 0; i < columns.size(); i++) {
        dbf.put(32 + 32 * i, columns.get(i).getBytes(UTF_8));
        dbf.put(43 + 32 * i, (byte) 'C').put(48 + 32 * i, (byte) FIELD_WIDTH);
      }
      dbf.position(headerBytes - 1).put((byte) 0x0D);
      for (Feature feature : features) {
        dbf.put((byte) ' ');
        for (String value : feature.properties().values()) {
          dbf.put((value + " ".repeat(FIELD_WIDTH - value.length())).getBytes(UTF_8));
        }
      }
      return dbf.array();
    }
  },

  GEOPACKAGE {
    @Override
    void writeLayer(TestDirectory directory, String name, List<Feature> features) {
      String url = "jdbc:sqlite:" + directory.path().resolve(name + ".gpkg") + "?synchronous=OFF";
      try (var dataSource = new SingleConnectionDataSource(url, true)) {
        JdbcTemplate jdbc = new JdbcTemplate(dataSource);
        List<String> columns = getColumns(features);
        jdbc.batchUpdate(
            "CREATE TABLE gpkg_spatial_ref_sys AS SELECT 'WGS 84' srs_name, 4326 srs_id, 'EPSG' organization, 4326 organization_coordsys_id, '' definition",
            "CREATE TABLE gpkg_contents AS SELECT '%s' table_name, 'features' data_type, 4326 srs_id"
                .formatted(name),
            "CREATE TABLE gpkg_geometry_columns AS SELECT '%s' table_name, 'geom' column_name, 4326 srs_id"
                .formatted(name),
            "CREATE TABLE %s (%s TEXT, geom BLOB)"
                .formatted(name, String.join(" TEXT, ", columns)));
        for (Feature feature : features) {
          byte[] wkb = new WKBWriter().write(feature.toGeometry());
          List<Object> values = new ArrayList<>(feature.properties().values());
          values.add(
              ByteBuffer.allocate(8 + wkb.length)
                  .put(new byte[] {'G', 'P', 0, 0})
                  .putInt(4326)
                  .put(wkb)
                  .array());
          jdbc.update(
              "INSERT INTO %s VALUES (%s)"
                  .formatted(name, String.join(",", Collections.nCopies(values.size(), "?"))),
              values.toArray());
        }
      }
    }
  };

  /** A point or a line, in metres as for {@link TestDirectory#formatFeature}. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Feature(Map<String, String> properties, double... metres) {
    String formatProperties() {
      return properties.entrySet().stream().map(Object::toString).collect(joining(","));
    }

    Geometry toGeometry() {
      Coordinate[] points = new Coordinate[metres.length / 2];
      Arrays.setAll(
          points,
          i ->
              new Coordinate(
                  10 + metres[2 * i] / Earth.METRES_PER_DEGREE,
                  metres[2 * i + 1] / Earth.METRES_PER_DEGREE));
      GeometryFactory factory = new GeometryFactory();
      return points.length == 1 ? factory.createPoint(points[0]) : factory.createLineString(points);
    }
  }

  /** Every feature must have the same columns, in the same order. */
  abstract void writeLayer(TestDirectory directory, String name, List<Feature> features);

  private static List<String> getColumns(List<Feature> features) {
    return List.copyOf(features.getFirst().properties().keySet());
  }
}
