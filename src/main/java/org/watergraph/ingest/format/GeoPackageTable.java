package org.watergraph.ingest.format;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.sqlite.SQLiteConfig;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.InvalidRowException;

/** A layer of a GeoPackage, which is a table of an SQLite file. */
public final class GeoPackageTable implements InputTable {

  private static final String LAYERS_SQL =
      """
      SELECT g.table_name, g.column_name, s.organization_coordsys_id, s.definition, m.type
      FROM gpkg_geometry_columns g
      LEFT JOIN sqlite_master m ON m.name = g.table_name COLLATE NOCASE AND m.type = 'table'
      LEFT JOIN gpkg_spatial_ref_sys s ON s.srs_id = g.srs_id AND s.srs_id > 0
      """;

  private static final String TABLES_SQL =
      """
      SELECT table_name FROM gpkg_contents
      WHERE data_type = 'attributes' AND table_name <> 'layer_styles'
      """;
  private static final String VIEWS_SQL =
      "SELECT name FROM sqlite_master WHERE type = 'view' AND name LIKE 'gpkg%'";

  /** The size of the envelope before a geometry, by the code in its flags. */
  private static final int[] ENVELOPE_BYTES = {0, 32, 48, 48, 64, 0, 0, 0};

  private static final int BLOB_HEADER = 8;

  private final InputFile source;
  private final Metadata metadata;
  private final String query;

  private GeoPackageTable(
      InputFile source, Connection file, String table, String geometryColumn, @Nullable String crs)
      throws SQLException {
    this.source = source;
    List<String> columns = new ArrayList<>();
    try (Statement statement = file.createStatement();
        ResultSet info =
            statement.executeQuery("PRAGMA table_info(" + quoteIdentifier(table) + ")")) {
      while (info.next()) {
        String name = info.getString("name");
        if (!name.equalsIgnoreCase(geometryColumn)) {
          columns.add(name);
        }
      }
    }
    StringBuilder select = new StringBuilder("SELECT " + quoteIdentifier(geometryColumn));
    columns.forEach(column -> select.append(", ").append(quoteIdentifier(column)));
    query = select + " FROM " + quoteIdentifier(table);
    metadata = new Metadata(source.name() + "/" + table, table, columns, true, crs);
  }

  /**
   * Opens the file's feature layers.
   *
   * @param onSkipped is called for each table without geometry, and for each view, which is an
   *     untrusted query that might not terminate
   */
  private static List<InputTable> openLayers(InputFile source, Consumer<String> onSkipped) {
    List<InputTable> layers = new ArrayList<>();
    try (Connection file = openConnection(source);
        Statement statement = file.createStatement()) {
      try (ResultSet views = statement.executeQuery(VIEWS_SQL)) {
        while (views.next()) {
          if (views.getString(1).matches("(?i)gpkg_(contents|geometry_columns|spatial_ref_sys)")) {
            throw new SQLException(views.getString(1) + " is not a table");
          }
        }
      }
      try (ResultSet layer = statement.executeQuery(LAYERS_SQL)) {
        while (layer.next()) {
          if (layer.getString(5) == null) {
            onSkipped.accept("the layer " + layer.getString(1) + " is a view; save it as a table");
          } else {
            String crs = resolveCrs(layer.getInt(3), layer.getString(4));
            layers.add(
                new GeoPackageTable(source, file, layer.getString(1), layer.getString(2), crs));
          }
        }
      }
      try (ResultSet table = statement.executeQuery(TABLES_SQL)) {
        while (table.next()) {
          onSkipped.accept(
              "the table "
                  + table.getString(1)
                  + " has no geometry; to have it read, save it as CSV");
        }
      }
      return layers;
    } catch (SQLException e) {
      throw createUnreadableException(source, e);
    }
  }

  private static @Nullable String resolveCrs(int code, @Nullable String definition) {
    if (definition == null || definition.contains("Undefined")) {
      return null;
    }
    return definition.contains("[") ? definition : String.valueOf(code);
  }

  @Override
  public Metadata getMetadata() {
    return metadata;
  }

  @Override
  public boolean readWhile(Predicate<TableRow> handler) {
    try (Connection file = openConnection(source);
        Statement statement = file.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      for (int number = 1; rows.next(); number++) {
        if (!handler.test(createRow(number, rows))) {
          return false;
        }
      }
      return true;
    } catch (SQLException e) {
      throw createUnreadableException(source, e);
    }
  }

  private TableRow createRow(int number, ResultSet row) throws SQLException {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < metadata.columns().size(); column++) {
      cells.add(
          switch (row.getObject(column + 2)) {
            case Double value -> CellText.formatNumber(value);
            case Number value -> value.toString();
            case String value -> CellText.normalizeText(value);
            case null, default -> "";
          });
    }
    try {
      return new TableRow(number, cells, parseGeometry(row.getBytes(1)), null);
    } catch (InvalidRowException e) {
      return new TableRow(number, cells, null, e.getMessage());
    }
  }

  private static @Nullable Geometry parseGeometry(byte @Nullable [] blob) {
    if (blob == null) {
      return null;
    } else if (blob.length < BLOB_HEADER || blob[0] != 'G' || blob[1] != 'P') {
      throw new InvalidRowException("its geometry is not in a GeoPackage's form");
    }
    int start = Math.min(blob.length, BLOB_HEADER + ENVELOPE_BYTES[blob[3] >> 1 & 7]);
    return GeometryBuilder.parseBinary(Arrays.copyOfRange(blob, start, blob.length));
  }

  private static Connection openConnection(InputFile source) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    return config.createConnection("jdbc:sqlite:" + source.path().toUri());
  }

  private static String quoteIdentifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static InvalidRequestException createUnreadableException(
      InputFile source, SQLException cause) {
    return source.createException("it is not a readable GeoPackage: " + cause.getMessage());
  }

  public static final class GeoPackageFormatReader implements FormatReader {
    @Override
    public String getName() {
      return "GeoPackage";
    }

    @Override
    public Set<String> getExtensions() {
      return Set.of("gpkg");
    }

    @Override
    public Set<String> getSidecarExtensions() {
      return Set.of("gpkg-wal", "gpkg-shm");
    }

    @Override
    public List<InputTable> openTables(InputFile source, ImportIssueCollector issues) {
      return openLayers(source, cause -> source.reportSkipped(cause, issues));
    }
  }
}
