package org.watergraph.registry.load;

import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.rowset.SqlRowSetMetaData;
import org.watergraph.model.RawRows;
import org.watergraph.model.RawRows.Column;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;

/** Reads every value of the record tables, with no interpretation. */
public final class RawRowReader {
  private RawRowReader() {}

  public static void readTables(JdbcTemplate jdbc, RegistryDatabase database, RawRows.Sink sink) {
    for (RecordTable table : database.getSchema().getTables()) {
      List<String> standardColumns = database.getSchema().getColumnNames(table);
      List<Column> customColumns =
          new ArrayList<>(listColumns(jdbc, database.getDialect(), table.name()));
      customColumns.removeIf(
          column -> standardColumns.contains(column.name().toLowerCase(Locale.ROOT)));
      List<String> selection = new ArrayList<>(standardColumns);
      customColumns.forEach(column -> selection.add(TableCopy.quoteName(column.name())));
      sink.startTable(table.name(), standardColumns, customColumns);
      jdbc.query(
          table.buildSelect(String.join(", ", selection)) + " ORDER BY " + table.getKeyColumn(),
          row -> {
            @Nullable Object[] values = new Object[selection.size()];
            for (int index = 0; index < values.length; index++) {
              values[index] = readValue(row, index + 1);
            }
            sink.addRow(values);
          });
    }
  }

  static List<Column> listColumns(JdbcTemplate jdbc, SqlDialect dialect, String tableName) {
    if (dialect == SqlDialect.SQLITE) {
      // The driver's metadata reports NUMERIC for an untyped column, which would turn '007' into 7.
      return jdbc.query(
          "SELECT name, type FROM pragma_table_info(?)",
          (row, rowIndex) -> new Column(row.getString(1), row.getString(2)),
          tableName);
    }
    SqlRowSetMetaData metadata =
        jdbc.queryForRowSet("SELECT * FROM " + tableName + " WHERE 1 = 0").getMetaData();
    List<Column> columns = new ArrayList<>();
    for (int index = 1; index <= metadata.getColumnCount(); index++) {
      String typeName = metadata.getColumnTypeName(index);
      int precision = metadata.getPrecision(index);
      String size =
          switch (typeName) {
            case "CHAR", "VARCHAR", "GRAPHIC", "VARGRAPHIC", "CLOB", "BLOB" ->
                "(" + precision + ")";
            case "DECIMAL", "NUMERIC" -> "(" + precision + "," + metadata.getScale(index) + ")";
            default -> "";
          };
      columns.add(new Column(metadata.getColumnName(index), typeName + size));
    }
    // An identity column accepts no inserted value.
    Set<String> insertable = TableCopy.readColumnTypes(jdbc, tableName).keySet();
    columns.removeIf(column -> !insertable.contains(column.name().toUpperCase(Locale.ROOT)));
    return columns;
  }

  private static @Nullable Object readValue(ResultSet row, int index) throws SQLException {
    return switch (row.getObject(index)) {
      case null -> null;
      case Integer number -> Long.valueOf(number);
      case Long number -> number;
      case Double number -> number;
      case byte[] bytes -> bytes;
      case Blob blob -> blob.getBytes(1, (int) blob.length());
      case Clob clob -> clob.getSubString(1, (int) clob.length());
      case Object other -> other.toString();
    };
  }
}
