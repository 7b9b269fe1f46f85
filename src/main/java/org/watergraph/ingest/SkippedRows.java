package org.watergraph.ingest;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.ingest.format.CellText;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.RowLocation;

/** The invalid rows that an import skipped, each with its causes and its values. */
final class SkippedRows {
  private final List<List<String>> rows = new ArrayList<>();

  SkippedRows(List<InputTable> tables, List<ImportIssue> errors) {
    Map<RowLocation, List<ImportIssue>> issuesByLocation = new HashMap<>();
    errors.forEach(
        e -> issuesByLocation.computeIfAbsent(e.toLocation(), none -> new ArrayList<>()).add(e));
    for (InputTable table : errors.isEmpty() ? List.<InputTable>of() : tables) {
      String file = table.getMetadata().name();
      table.forEachRow(
          row -> {
            List<ImportIssue> issues = issuesByLocation.get(new RowLocation(file, row.line()));
            if (issues != null) {
              String cause = issues.stream().map(ImportIssue::message).collect(joining("; "));
              rows.add(
                  Stream.concat(Stream.of(file, "" + row.line(), cause), streamValues(row))
                      .toList());
            }
          });
    }
  }

  private static Stream<String> streamValues(TableRow row) {
    Geometry geometry = row.geometry();
    return Stream.concat(row.cells().stream(), Stream.ofNullable(geometry).map(Geometry::toText));
  }

  void writeTo(Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().build(out);
    csv.writeRecord("file", "line", "cause", "values");
    rows.forEach(row -> csv.writeRecord(row.stream().map(CellText::escapeCell).toList()));
    csv.flush();
  }
}
