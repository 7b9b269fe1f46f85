package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.StagedHydraulics;
import org.watergraph.model.BooleanParser;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.HydraulicTable.Column;
import org.watergraph.model.HydraulicTable.ColumnType;

/** Reads a CSV file with the columns of a {@link HydraulicTable}. An omitted column is null. */
public final class HydraulicTableReader {
  private final HydraulicTable table;
  private final InputTable input;
  private final int[] inputColumns;
  private final NumberParser numberParser;
  private final Set<List<?>> primaryKeys = new HashSet<>();
  private int rowCount;

  public HydraulicTableReader(HydraulicTable table, InputTable input, ImportOptions options) {
    this.table = table;
    this.input = input;
    List<String> header = input.getMetadata().columns();
    for (String name : header) {
      if (!name.isEmpty() && !table.getColumnNames().contains(name)) {
        throw InvalidRequestException.forBadInput(
            "%s has the column %s, which is not one of %s"
                .formatted(input.getMetadata().name(), quoteValue(name), table.getColumnNames()));
      }
    }
    inputColumns = table.getColumnNames().stream().mapToInt(header::indexOf).toArray();
    List<Integer> numericColumns =
        IntStream.range(0, inputColumns.length)
            .filter(index -> table.getColumns().get(index).type() != ColumnType.TEXT)
            .mapToObj(index -> inputColumns[index])
            .toList();
    numberParser = new NumberParser(input, numericColumns, options.decimal());
  }

  /** Adds the valid rows to {@code target}, and the errors of the others to {@code issues}. */
  public void readRows(StagedHydraulics target, ImportIssueCollector issues) {
    String fileName = input.getMetadata().name();
    input.forEachRow(
        row -> {
          rowCount++;
          try {
            target.addRow(parseRow(row));
          } catch (InvalidRowException e) {
            issues.addIssue(e.toIssue(new RowLocation(fileName, row.line())));
          }
        });
    issues.addFile(
        new ImportReport.File(fileName, "hydraulic data", rowCount, null, Map.of(), Map.of()));
  }

  private HydraulicRow parseRow(TableRow row) {
    if (row.error() != null) {
      throw new InvalidRowException(row.error());
    }
    int keyLength = table.isSequenced() ? 2 : 1;
    @Nullable Object[] values = new Object[inputColumns.length];
    for (int index = 0; index < values.length; index++) {
      Column column = table.getColumns().get(index);
      try {
        values[index] = parseCell(row, inputColumns[index], column.type());
      } catch (InvalidRowException e) {
        throw new InvalidRowException(column.name() + ": " + e.getMessage());
      }
      if (values[index] == null && index < keyLength) {
        throw new InvalidRowException(column.name() + " is empty");
      }
    }
    HydraulicRow parsed = HydraulicRow.createRow(table, values);
    if (!primaryKeys.add(parsed.values().subList(0, keyLength))) {
      throw new InvalidRowException(
          "an earlier row has the same "
              + String.join(" and ", table.getColumnNames().subList(0, keyLength)));
    }
    return parsed;
  }

  private @Nullable Object parseCell(TableRow row, int inputColumn, ColumnType type) {
    String cell = row.getCell(inputColumn);
    if (cell.isEmpty()) {
      return null;
    } else if (type == ColumnType.TEXT) {
      return cell;
    } else if (type == ColumnType.INTEGER && cell.matches("(?i)true|false")) {
      return BooleanParser.parseFlag(cell);
    }
    NumberParser.Quantity quantity = numberParser.parseQuantity(cell, inputColumn, false);
    double value = quantity.value();
    if (!quantity.unit().isEmpty()) {
      throw new InvalidRowException(quoteValue(cell) + " is not a number without a unit");
    } else if (type == ColumnType.REAL) {
      return value;
    } else if (value != Math.rint(value)) {
      throw new InvalidRowException(quoteValue(cell) + " is not a whole number");
    }
    return (long) value;
  }
}
