package org.watergraph.ingest.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.StagedNetwork;

/** A table with the context of its import. */
record ImportLayer(InputTable table, ImportContext context, Consumer<String> progress) {
  private static final int PROGRESS_INTERVAL_ROWS = 50_000;
  private static final Set<String> EXPORT_LAYERS = Set.of("assets", "pipes", "history");

  InputTable.Metadata getMetadata() {
    return table.getMetadata();
  }

  ImportOptions getOptions() {
    return context.getOptions();
  }

  StagedNetwork getNetwork() {
    return context.getNetwork();
  }

  /** Returns whether this is a file of an export, rather than one that was added beside them. */
  boolean isExport() {
    return context.isExport() && EXPORT_LAYERS.contains(getMetadata().layer());
  }

  boolean isGiswater() {
    return hasColumn("state_type", "expl_id");
  }

  boolean hasColumn(String... names) {
    return Stream.of(names)
        .anyMatch(
            name ->
                ColumnMapping.indexOf(getMetadata().columns(), name) != ColumnMapping.NO_COLUMN);
  }

  ColumnMapping mapColumns(List<ImportField> fields) {
    List<ImportField> applicable = new ArrayList<>(fields);
    if (isExport()) {
      applicable.removeIf(ImportField::isHint);
    }
    if (getMetadata().spatial()) {
      applicable.removeAll(Set.of(ImportField.GEOMETRY, ImportField.LNG, ImportField.LAT));
    }
    return new ColumnMapping(getMetadata(), applicable, getOptions().columns());
  }

  /** Reads every row, reports invalid ones, and returns the total row count. */
  int readRows(Consumer<TableRow> handler, Consumer<TableRow> onInvalid) {
    int[] rowCount = {0};
    table.forEachRow(
        row -> {
          if (rowCount[0]++ % PROGRESS_INTERVAL_ROWS == 0) {
            progress.accept(
                "Reading %s: %,d rows".formatted(getMetadata().name(), rowCount[0] - 1));
          }
          try {
            if (row.error() != null) {
              throw new InvalidRowException(row.error());
            }
            handler.accept(row);
          } catch (InvalidRowException e) {
            getNetwork().getIssues().addIssue(e.toIssue(getLocation(row)));
            onInvalid.accept(row);
          }
        });
    return rowCount[0];
  }

  RowLocation getLocation(TableRow row) {
    return new RowLocation(getMetadata().name(), row.line());
  }

  void addWarning(Kind kind, String message) {
    getNetwork()
        .getIssues()
        .addIssue(
            kind.createIssue(message).withLocation(RowLocation.forFile(getMetadata().name())));
  }

  void addWarning(Kind kind, TableRow row, String message) {
    getNetwork().getIssues().addIssue(kind.createIssue(message).withLocation(getLocation(row)));
  }
}
