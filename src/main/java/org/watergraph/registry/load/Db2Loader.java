package org.watergraph.registry.load;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistrySchema;
import org.watergraph.registry.schema.SqlDialect;

/**
 * Imports any number of rows within Db2's default transaction log. Small transactions fill the
 * staging tables, and a final transaction swaps the table names. NOT LOGGED INITIALLY would be
 * simpler, but a rollback then destroys the table.
 */
public final class Db2Loader extends RegistryLoader {
  private final RegistryDatabase database;
  private final int rowsPerTransaction;

  public Db2Loader(RegistryDatabase database, int rowsPerTransaction) {
    this.database = database;
    this.rowsPerTransaction = rowsPerTransaction;
  }

  @Override
  public void replaceRecords(JdbcTemplate jdbc, RecordStream records, boolean keepHistory) {
    clearStagingTables();
    writeReplacementBatches(jdbc, records, this::stageBatch);
    if (keepHistory) {
      stageSurvivingHistory(jdbc);
    }
    swapTables(jdbc);
  }

  @Override
  void copyFrom(JdbcTemplate jdbc, JdbcTemplate source) {
    clearStagingTables();
    for (RecordTable table : RecordTable.values()) {
      TableCopy.copyRows(source, table, database::runInTransaction, getStagingTable(table));
    }
    swapTables(jdbc);
  }

  /** Ranges may share an id at their ends, so NOT EXISTS skips an asset that is already staged. */
  private void stageSurvivingHistory(JdbcTemplate jdbc) {
    RecordTable history = RecordTable.ASSET_HISTORY;
    String columns =
        TableCopy.readColumnTypes(jdbc, history.name()).keySet().stream()
            .map(TableCopy::quoteName)
            .collect(Collectors.joining(", "));
    executeByKeyRange(
        history.name(),
        history.getKeyColumn(),
        """
        INSERT INTO %2$s (%3$s) SELECT %3$s FROM %1$s r
        WHERE EXISTS (SELECT 1 FROM %4$s a WHERE a.asset_id = r.asset_id)
          AND NOT EXISTS (SELECT 1 FROM %2$s t WHERE t.asset_id = r.asset_id)
          AND r.asset_id BETWEEN ? AND ?"""
            .formatted(
                history,
                getStagingTable(history),
                columns,
                getStagingTable(RecordTable.ASSET_DETAIL)));
  }

  @Override
  List<String> prepareCustomColumns(
      JdbcTemplate jdbc, RecordTable table, List<RawRows.Column> columns) {
    return database.callInTransaction(
        staging ->
            RawRowWriter.addMissingColumns(
                staging, SqlDialect.DB2, getStagingTable(table), columns));
  }

  @Override
  public boolean mergeRecords(JdbcTemplate jdbc, SqlDialect dialect, RecordStream records) {
    long[] rowCount = {0};
    MergeBatcher.forEachBatch(records, batch -> rowCount[0] += batch.countRows());
    if (rowCount[0] <= rowsPerTransaction) {
      return super.mergeRecords(jdbc, dialect, records);
    }
    clearStagingTables();
    for (RecordTable table : RecordTable.values()) {
      rejectCustomColumns(jdbc, table);
      copyToTwin(table);
    }
    MergeBatcher.forEachBatch(
        records,
        batch ->
            database.runInTransaction(
                own -> batch.writeTo(own, dialect, getStagingTable(batch.table()))));
    swapTables(jdbc);
    return false;
  }

  @Override
  void cleanUp() {
    database.runInTransaction(
        jdbc -> {
          database.getDialect().lockForImport(jdbc);
          clearStagingTables();
        });
  }

  private void stageBatch(RowBatch batch) {
    database.runInTransaction(jdbc -> batch.insertInto(jdbc, getStagingTable(batch.table())));
  }

  /** The import has no values for a custom column, so the swap would clear it. */
  private void rejectCustomColumns(JdbcTemplate jdbc, RecordTable table) {
    int columnCount =
        jdbc.queryForRowSet(table.buildSelect("*") + " WHERE 1 = 0").getMetaData().getColumnCount();
    if (columnCount > table.getColumnCount()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "%s has columns of your own, which a merge this large would empty. Merge up to %d rows at a time, or unset WATERGRAPH_REGISTRY_OWNED to merge in one transaction."
              .formatted(table, rowsPerTransaction));
    }
  }

  private void copyToTwin(RecordTable table) {
    executeByKeyRange(
        table.name(),
        table.getKeyColumn(),
        """
        INSERT INTO %2$s (%3$s) SELECT %3$s FROM %1$s r
        WHERE NOT EXISTS (SELECT 1 FROM %2$s t WHERE t.%4$s = r.%4$s) AND r.%4$s BETWEEN ? AND ?"""
            .formatted(table, getStagingTable(table), table.getColumns(), table.getKeyColumn()));
  }

  private void clearStagingTables() {
    for (RecordTable table : RecordTable.values()) {
      String sql =
          "DELETE FROM %s WHERE %s BETWEEN ? AND ?"
              .formatted(getStagingTable(table), table.getKeyColumn());
      executeByKeyRange(getStagingTable(table), table.getKeyColumn(), sql);
    }
  }

  /**
   * Runs {@code statement} for each key range of {@code table}, in a transaction of its own.
   * Adjacent ranges may share a key, so it must be idempotent.
   */
  private void executeByKeyRange(String table, String key, String statement) {
    List<String[]> ranges = new ArrayList<>();
    long[] rowCount = {0};
    database.runInTransaction(
        jdbc ->
            jdbc.query(
                "SELECT %2$s FROM %1$s ORDER BY %2$s".formatted(table, key),
                row -> {
                  String id = row.getString(1);
                  if (rowCount[0]++ % rowsPerTransaction == 0) {
                    ranges.add(new String[] {id, id});
                  }
                  ranges.getLast()[1] = id;
                }));
    ranges.forEach(
        range -> database.runInTransaction(jdbc -> jdbc.update(statement, range[0], range[1])));
  }

  /** Db2 cannot rename a table that has triggers, and a renamed table keeps its grants. */
  private void swapTables(JdbcTemplate jdbc) {
    List<RegistrySchema.Definition> triggers = database.getSchema().getTriggers();
    triggers.forEach(trigger -> jdbc.execute("DROP TRIGGER " + trigger.name()));
    for (RecordTable table : RecordTable.values()) {
      TableGrants.copyGrants(jdbc, table.name(), getStagingTable(table));
      jdbc.execute("RENAME TABLE %1$s TO %1$s_OLD".formatted(table));
      jdbc.execute("RENAME TABLE %s TO %s".formatted(getStagingTable(table), table));
      jdbc.execute("RENAME TABLE %s_OLD TO %s".formatted(table, getStagingTable(table)));
    }
    triggers.forEach(trigger -> jdbc.execute(trigger.sql()));
  }

  private static String getStagingTable(RecordTable table) {
    return table + "_NEXT";
  }
}
