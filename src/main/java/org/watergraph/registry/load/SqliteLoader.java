package org.watergraph.registry.load;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;

/**
 * Replaces the records with the triggers and indexes dropped. SQLite's DDL is transactional, so
 * other connections never see them missing.
 */
public final class SqliteLoader extends RegistryLoader {

  private record SchemaObject(String type, String name, String sql) {}

  private record StatementKey(RecordTable table, int rows, String columns) {}

  @Override
  public void replaceRecords(JdbcTemplate jdbc, RecordStream records, boolean keepHistory) {
    runWithoutIndexesAndTriggers(
        jdbc,
        () -> {
          deleteRecords(jdbc, keepHistory);
          jdbc.execute(
              (ConnectionCallback<Boolean>) connection -> insertBatch(jdbc, connection, records));
        });
    if (keepHistory) {
      deleteOrphanedHistory(jdbc);
    }
  }

  @Override
  void copyFrom(JdbcTemplate jdbc, JdbcTemplate source) {
    runWithoutIndexesAndTriggers(jdbc, () -> super.copyFrom(jdbc, source));
  }

  private static void runWithoutIndexesAndTriggers(JdbcTemplate jdbc, Runnable load) {
    Object[] tableNames = Stream.of(RecordTable.values()).map(RecordTable::name).toArray();
    List<SchemaObject> objects =
        jdbc.query(
            """
            SELECT type, name, sql FROM sqlite_master
            WHERE type IN ('index', 'trigger') AND sql IS NOT NULL
              AND upper(tbl_name) IN\s"""
                + RecordTable.buildPlaceholders(tableNames.length),
            (row, rowNumber) ->
                new SchemaObject(row.getString(1), row.getString(2), row.getString(3)),
            tableNames);
    for (SchemaObject object : objects) {
      jdbc.execute("DROP %s \"%s\"".formatted(object.type(), object.name().replace("\"", "\"\"")));
    }
    load.run();
    jdbc.execute("PRAGMA threads = 2");
    objects.forEach(object -> jdbc.execute(object.sql()));
  }

  @Override
  List<String> prepareCustomColumns(
      JdbcTemplate jdbc, RecordTable table, List<RawRows.Column> columns) {
    return RawRowWriter.addMissingColumns(jdbc, SqlDialect.SQLITE, table.name(), columns);
  }

  private boolean insertBatch(JdbcTemplate jdbc, Connection connection, RecordStream records)
      throws SQLException {
    Map<StatementKey, PreparedStatement> statements = new HashMap<>();
    try {
      writeReplacementBatches(
          jdbc,
          records,
          batch -> {
            try {
              insertBatch(connection, batch, statements);
            } catch (SQLException e) {
              throw new UncategorizedSQLException("import", null, e);
            }
          });
      return true;
    } finally {
      for (PreparedStatement statement : statements.values()) {
        statement.close();
      }
    }
  }

  /** Each bound value is a native call, so all-null columns are omitted. */
  private static void insertBatch(
      Connection connection, RowBatch batch, Map<StatementKey, PreparedStatement> statements)
      throws SQLException {
    int[] columns = batch.findNonNullColumns();
    StatementKey key =
        new StatementKey(batch.table(), batch.rows().size(), Arrays.toString(columns));
    PreparedStatement statement = statements.get(key);
    if (statement == null) {
      statement = connection.prepareStatement(batch.buildMultiRowInsert(columns));
      statements.put(key, statement);
    }
    int parameterIndex = 1;
    for (@Nullable Object[] row : batch.rows()) {
      for (int column : columns) {
        statement.setObject(parameterIndex++, row[column]);
      }
    }
    statement.executeUpdate();
  }
}
