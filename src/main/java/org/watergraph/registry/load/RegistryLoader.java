package org.watergraph.registry.load;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;

/**
 * Writes an import. Visible rows change only in the caller's transaction, which holds the import
 * lock. This class runs no DDL, so it suits a database that WaterGraph does not own; its subclasses
 * are for large imports into an owned one.
 */
public class RegistryLoader {

  /** With {@code keepHistory}, the stored history of the assets in {@code records} remains. */
  public void replaceRecords(JdbcTemplate jdbc, RecordStream records, boolean keepHistory) {
    deleteRecords(jdbc, keepHistory);
    writeReplacementBatches(jdbc, records, batch -> batch.insertInto(jdbc, batch.table().name()));
    if (keepHistory) {
      deleteOrphanedHistory(jdbc);
    }
  }

  /** Replaces every row with those of the registry {@code source}. */
  void copyFrom(JdbcTemplate jdbc, JdbcTemplate source) {
    deleteRecords(jdbc, false);
    for (RecordTable table : RecordTable.values()) {
      TableCopy.copyRows(source, table, step -> step.accept(jdbc), table.name());
    }
  }

  static void deleteRecords(JdbcTemplate jdbc, boolean keepHistory) {
    for (RecordTable table : RecordTable.values()) {
      if (table != RecordTable.ASSET_HISTORY || !keepHistory) {
        jdbc.update("DELETE FROM " + table);
      }
    }
  }

  static void deleteOrphanedHistory(JdbcTemplate jdbc) {
    jdbc.update(
        """
        DELETE FROM ASSET_HISTORY WHERE NOT EXISTS
          (SELECT 1 FROM ASSET_DETAIL a WHERE a.asset_id = ASSET_HISTORY.asset_id)""");
  }

  /** Passes {@code writer} an export's raw rows if it has them, otherwise its records. */
  final void writeReplacementBatches(
      JdbcTemplate jdbc, RecordStream records, Consumer<RowBatch> writer) {
    RawRows rawRows = records.getRawRows();
    if (rawRows == null) {
      RowBatcher.writeInBatches(records, writer);
    } else {
      RawRowWriter.writeRows(
          rawRows, (table, columns) -> prepareCustomColumns(jdbc, table, columns), writer);
    }
  }

  /** Returns the SQL identifiers of a backup's custom columns, which must exist here. */
  List<String> prepareCustomColumns(
      JdbcTemplate jdbc, RecordTable table, List<RawRows.Column> columns) {
    String[] existingNames =
        jdbc.queryForRowSet(table.buildSelect("*") + " WHERE 1 = 0").getMetaData().getColumnNames();
    List<String> identifiers = new ArrayList<>();
    for (RawRows.Column column : columns) {
      identifiers.add(
          Stream.of(existingNames)
              .filter(column.name()::equalsIgnoreCase)
              .map(TableCopy::quoteName)
              .findFirst()
              .orElseThrow(
                  () ->
                      InvalidRequestException.forBadInput(
                          "The export has the column %s %s, which %s lacks. Add it first."
                              .formatted(column.name(), column.sqlType(), table))));
    }
    return identifiers;
  }

  /** Returns whether the triggers have logged what changed. */
  public boolean mergeRecords(JdbcTemplate jdbc, SqlDialect dialect, RecordStream records) {
    MergeBatcher.forEachBatch(records, batch -> batch.writeTo(jdbc, dialect, batch.table().name()));
    return true;
  }

  /** Frees the import's temporary storage, after its transaction has ended. */
  void cleanUp() {}
}
