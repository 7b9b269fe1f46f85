package org.watergraph.registry.load;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.registry.schema.RecordTable;

/**
 * Rows to write to one table, each with a value for every column.
 *
 * @param rawColumns the standard and custom columns of raw rows, or null for rows made from records
 */
public record RowBatch(
    RecordTable table, List<@Nullable Object[]> rows, @Nullable List<String> rawColumns) {
  RowBatch(RecordTable table, List<@Nullable Object[]> rows) {
    this(table, rows, null);
  }

  private List<String> getColumns() {
    return rawColumns == null ? table.getColumnList() : rawColumns;
  }

  /** Inserts into {@code tableName} as a JDBC batch, which is one round trip in Db2. */
  void insertInto(JdbcTemplate jdbc, String tableName) {
    jdbc.batchUpdate(
        "INSERT INTO %s (%s) VALUES %s"
            .formatted(
                tableName,
                String.join(", ", getColumns()),
                RecordTable.buildPlaceholders(getColumns().size())),
        rows,
        rows.size(),
        this::bindRow);
  }

  /** Updates the existing rows, which preserves custom columns, and inserts the rest. */
  void upsertRows(JdbcTemplate jdbc, String tableName) {
    boolean isHistory = table == RecordTable.ASSET_HISTORY;
    String sql =
        "UPDATE %s SET %s = ? WHERE %s = ?"
                .formatted(
                    tableName, String.join(" = ?, ", table.getColumnList()), table.getKeyColumn())
            + (isHistory ? " AND event_date = ? AND kind = ? AND COALESCE(note, '') = ?" : "");
    int[] updated =
        jdbc.batchUpdate(
                sql,
                rows,
                rows.size(),
                (statement, row) -> {
                  bindRow(statement, row);
                  for (int i = 0; i < (isHistory ? row.length : 1); i++) {
                    statement.setObject(row.length + i + 1, row[i] == null ? "" : row[i]);
                  }
                })[0];
    List<@Nullable Object[]> newRows = new ArrayList<>();
    IntStream.range(0, rows.size())
        .filter(i -> updated[i] == 0)
        .forEach(i -> newRows.add(rows.get(i)));
    if (!newRows.isEmpty()) {
      new RowBatch(table, newRows).insertInto(jdbc, tableName);
    }
  }

  /** Updates only the columns with these indexes, in the rows that exist. */
  void updateColumns(JdbcTemplate jdbc, String tableName, List<Integer> columns) {
    List<String> names = columns.stream().map(table.getColumnList()::get).toList();
    jdbc.batchUpdate(
        "UPDATE %s SET %s = ? WHERE %s = ?"
            .formatted(tableName, String.join(" = ?, ", names), table.getKeyColumn()),
        rows,
        rows.size(),
        (statement, row) -> {
          for (int i = 0; i < columns.size(); i++) {
            bindColumn(statement, i + 1, row, columns.get(i));
          }
          bindColumn(statement, columns.size() + 1, row, 0);
        });
  }

  /** The columns in which any row has a value. */
  int[] findNonNullColumns() {
    if (rawColumns != null) {
      // An omitted column would get its default instead of NULL.
      return IntStream.range(0, rawColumns.size()).toArray();
    }
    boolean[] used = new boolean[table.getColumnCount()];
    for (@Nullable Object[] row : rows) {
      for (int column = 0; column < used.length; column++) {
        used[column] |= row[column] != null;
      }
    }
    return IntStream.range(0, used.length).filter(column -> used[column]).toArray();
  }

  /** Returns one statement that inserts {@code columns} of every row. */
  String buildMultiRowInsert(int[] columns) {
    List<String> names = getColumns();
    return "INSERT INTO %s (%s) VALUES %s"
        .formatted(
            table,
            String.join(",", IntStream.of(columns).mapToObj(names::get).toList()),
            String.join(
                ",",
                Collections.nCopies(rows.size(), RecordTable.buildPlaceholders(columns.length))));
  }

  /** Db2 needs the type of a NULL. SQLite reports VARCHAR, and ignores it. */
  private static int getSqlType(PreparedStatement statement, int column) throws SQLException {
    return statement.getParameterMetaData().getParameterType(column + 1);
  }

  private void bindRow(PreparedStatement statement, @Nullable Object[] row) throws SQLException {
    for (int column = 0; column < row.length; column++) {
      bindColumn(statement, column + 1, row, column);
    }
  }

  private void bindColumn(
      PreparedStatement statement, int parameterIndex, @Nullable Object[] row, int column)
      throws SQLException {
    if (row[column] == null) {
      statement.setNull(
          parameterIndex,
          rawColumns == null ? table.getSqlType(column) : getSqlType(statement, column));
    } else {
      statement.setObject(parameterIndex, row[column]);
    }
  }
}
