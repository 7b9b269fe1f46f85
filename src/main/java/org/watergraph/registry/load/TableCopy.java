package org.watergraph.registry.load;

import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.registry.schema.RecordTable;

/**
 * Copies a table's rows between two databases without interpreting them, so that invalid values and
 * custom columns are preserved. It copies the columns that both tables have.
 */
final class TableCopy {
  private static final int ROWS_PER_BATCH = 250;

  private TableCopy() {}

  /**
   * Inserts every row of {@code table} in {@code source} into {@code targetTable}.
   *
   * @param target runs each step in a transaction on the target database
   */
  static void copyRows(
      JdbcTemplate source,
      RecordTable table,
      Consumer<Consumer<JdbcTemplate>> target,
      String targetTable) {
    Map<String, Integer> columnTypes = new LinkedHashMap<>();
    target.accept(jdbc -> columnTypes.putAll(readColumnTypes(jdbc, targetTable)));
    columnTypes.keySet().retainAll(readColumnTypes(source, table.name()).keySet());
    String columns =
        columnTypes.keySet().stream().map(TableCopy::quoteName).collect(Collectors.joining(", "));
    int[] types = columnTypes.values().stream().mapToInt(Integer::intValue).toArray();
    String insert =
        "INSERT INTO %s (%s) VALUES %s"
            .formatted(targetTable, columns, RecordTable.buildPlaceholders(types.length));
    List<@Nullable Object[]> batch = new ArrayList<>();
    source.query(
        table.buildSelect(columns),
        row -> {
          batch.add(readValues(row, types.length));
          if (batch.size() == ROWS_PER_BATCH) {
            target.accept(jdbc -> insertBatch(jdbc, insert, batch, types));
            batch.clear();
          }
        });
    target.accept(jdbc -> insertBatch(jdbc, insert, batch, types));
  }

  /** From each column's upper-case name to its JDBC type, except for identity columns. */
  static Map<String, Integer> readColumnTypes(JdbcTemplate jdbc, String table) {
    return Objects.requireNonNull(
        jdbc.query(
            "SELECT * FROM " + table + " WHERE 1 = 0",
            rows -> {
              ResultSetMetaData metadata = rows.getMetaData();
              Map<String, Integer> types = new LinkedHashMap<>();
              for (int column = 1; column <= metadata.getColumnCount(); column++) {
                if (!metadata.isAutoIncrement(column)) {
                  String name = metadata.getColumnName(column).toUpperCase(Locale.ROOT);
                  types.put(name, metadata.getColumnType(column));
                }
              }
              return types;
            }));
  }

  static String quoteName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Each value as a number, bytes or text, which both databases can store. */
  private static @Nullable Object[] readValues(ResultSet row, int columnCount) throws SQLException {
    @Nullable Object[] values = new Object[columnCount];
    for (int index = 0; index < columnCount; index++) {
      values[index] =
          switch (row.getObject(index + 1)) {
            case null -> null;
            case Number number -> number;
            case byte[] bytes -> bytes;
            case Blob blob -> blob.getBytes(1, (int) blob.length());
            case Clob clob -> clob.getSubString(1, (int) clob.length());
            case Object other -> other.toString();
          };
    }
    return values;
  }

  private static void insertBatch(
      JdbcTemplate jdbc, String insert, List<@Nullable Object[]> rows, int[] types) {
    jdbc.batchUpdate(
        insert,
        rows,
        ROWS_PER_BATCH,
        (statement, values) -> {
          for (int index = 0; index < values.length; index++) {
            if (values[index] == null) {
              statement.setNull(index + 1, types[index]);
            } else {
              statement.setObject(index + 1, values[index]);
            }
          }
        });
  }
}
