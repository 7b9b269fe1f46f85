package org.watergraph.registry.load;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.model.RawRows;
import org.watergraph.model.RawRows.Column;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;

/**
 * Groups raw rows into batches for a {@link RegistryLoader}, after it has prepared the custom
 * columns.
 */
final class RawRowWriter implements RawRows.Sink {
  private static final int VALUES_PER_BATCH = 4_000;

  /** A type is part of the statement's text, and comes from a file. */
  private static final Pattern SQL_TYPE = Pattern.compile("[\\w ]*(\\([\\w ,]+\\))?");

  private final BiFunction<RecordTable, List<Column>, List<String>> columnResolver;
  private final Consumer<RowBatch> batchWriter;
  private RecordTable table = RecordTable.ASSET_DETAIL;
  private List<String> columns = List.of();
  private List<@Nullable Object[]> rows = new ArrayList<>();

  private RawRowWriter(
      BiFunction<RecordTable, List<Column>, List<String>> columnResolver,
      Consumer<RowBatch> batchWriter) {
    this.columnResolver = columnResolver;
    this.batchWriter = batchWriter;
  }

  /** The resolver returns the SQL identifier of each custom column in the target table. */
  static void writeRows(
      RawRows rawRows,
      BiFunction<RecordTable, List<Column>, List<String>> columnResolver,
      Consumer<RowBatch> batchWriter) {
    RawRowWriter writer = new RawRowWriter(columnResolver, batchWriter);
    rawRows.writeTo(writer);
    writer.flushRows();
  }

  /** Adds the columns that the table lacks, and returns the SQL identifiers of all of them. */
  static List<String> addMissingColumns(
      JdbcTemplate jdbc, SqlDialect dialect, String tableName, List<Column> customColumns) {
    List<Column> existingColumns = RawRowReader.listColumns(jdbc, dialect, tableName);
    List<String> identifiers = new ArrayList<>();
    for (Column column : customColumns) {
      Column existing =
          existingColumns.stream()
              .filter(candidate -> candidate.name().equalsIgnoreCase(column.name()))
              .findFirst()
              .orElse(null);
      identifiers.add(TableCopy.quoteName((existing == null ? column : existing).name()));
      if (existing == null) {
        if (!SQL_TYPE.matcher(column.sqlType()).matches()) {
          throw InvalidRequestException.forBadInput(
              "Column %s of %s has the unsupported type %s. Add the column to the registry first."
                  .formatted(column.name(), tableName, column.sqlType()));
        }
        jdbc.execute(
            "ALTER TABLE %s ADD COLUMN %s %s"
                .formatted(tableName, identifiers.getLast(), column.sqlType()));
      }
    }
    return identifiers;
  }

  @Override
  public void startTable(
      String tableName, List<String> standardColumns, List<Column> customColumns) {
    flushRows();
    table =
        Stream.of(RecordTable.values())
            .filter(known -> known.name().equals(tableName))
            // An export of an older schema version has fewer columns.
            .filter(known -> known.getColumnList().containsAll(standardColumns))
            .findFirst()
            .orElseThrow(
                () ->
                    InvalidRequestException.forBadInput(
                        "The registry has no table " + tableName + " " + standardColumns));
    columns = new ArrayList<>(standardColumns);
    if (!customColumns.isEmpty()) {
      columns.addAll(columnResolver.apply(table, customColumns));
    }
  }

  @Override
  public void addRow(@Nullable Object[] values) {
    rows.add(values);
    if (rows.size() * columns.size() >= VALUES_PER_BATCH) {
      flushRows();
    }
  }

  private void flushRows() {
    if (!rows.isEmpty()) {
      batchWriter.accept(new RowBatch(table, rows, columns));
      rows = new ArrayList<>();
    }
  }
}
