package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.BooleanParser;
import org.watergraph.model.TextNormalizer;

/**
 * Warns once for each unmapped column whose values would change a trace. The values are not used,
 * because "closed" may also describe a work order.
 */
final class UnmappedColumnDetector {
  private static final Pattern NON_ISOLATING_VALVE =
      Pattern.compile(
          "(?i)(air( release| relief)?|arv|blow.?off|wash.?out|check|non.?return|prv|pressure reducing)( valve)?");

  private static final Pattern CLOSED_WORD =
      Pattern.compile("(?iu)(normally |fully )?closed|shut|cerrad[oa]|ferm[eé]e?|geschlossen");
  private static final Pattern CLOSED_FLAG_NAME = Pattern.compile("\\b(clos|shut|cerrad)|closed");

  private final ImportLayer layer;
  private final BitSet closedFlagColumns = new BitSet();
  private int[] unmappedColumns;

  UnmappedColumnDetector(ImportLayer layer, ColumnMapping columns) {
    this.layer = layer;
    List<String> names = layer.getMetadata().columns();
    Map<String, String> meanings = columns.describeColumns();
    unmappedColumns =
        IntStream.range(0, layer.isExport() ? 0 : names.size())
            .filter(column -> "spec".equals(meanings.get(names.get(column))))
            .filter(column -> !ImportField.isKnownColumn(names.get(column)))
            .toArray();
    IntStream.of(unmappedColumns)
        .filter(
            column -> CLOSED_FLAG_NAME.matcher(TextNormalizer.toWords(names.get(column))).find())
        .forEach(closedFlagColumns::set);
  }

  void checkRow(TableRow row, String type) {
    for (int column : unmappedColumns) {
      ImportField field = findField(column, row.getCell(column), type);
      if (field != null) {
        layer.addWarning(
            Kind.READING,
            row,
            "%s says %s, but is only kept as a spec; to have it count, add --column %s"
                .formatted(
                    getColumnName(column),
                    quoteValue(row.getCell(column)),
                    quoteValue(field.getOptionName() + "=" + getColumnName(column))));
        unmappedColumns = IntStream.of(unmappedColumns).filter(other -> other != column).toArray();
      }
    }
  }

  private String getColumnName(int column) {
    return layer.getMetadata().columns().get(column);
  }

  private @Nullable ImportField findField(int column, String cell, String type) {
    if (closedFlagColumns.get(column) && Boolean.TRUE.equals(BooleanParser.parseFlag(cell))) {
      return ImportField.CLOSED;
    } else if (CLOSED_WORD.matcher(cell).matches()) {
      return ImportField.POSITION;
    } else if (cell.equalsIgnoreCase("abandoned")) {
      return ImportField.LIFECYCLE;
    }
    return type.equals(TypeVocabulary.VALVE) && NON_ISOLATING_VALVE.matcher(cell).matches()
        ? ImportField.SUBTYPE
        : null;
  }
}
