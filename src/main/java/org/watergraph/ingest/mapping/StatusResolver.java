package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.ShapefileTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.model.BooleanParser;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/** Combines the columns that describe a row's status: a valve may be active, closed and broken. */
final class StatusResolver {
  /** So many rows are not all shut, idle or broken. */
  private static final int TOO_MANY_ZEROS = 10;

  private static final int MAX_WARNINGS = 20;
  private static final Pattern OPEN_POSITION =
      Pattern.compile(".*open(ed)?|abiert[oa]|ouverte?|offen");

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final CellParser cells;
  private final boolean giswater;
  private final Set<String> unknownLifecycleValues = new HashSet<>();
  private final Set<String> unknownPositions = new HashSet<>();
  private boolean surveyed;
  private @Nullable Boolean statusHasNc;

  StatusResolver(ImportLayer layer, ColumnMapping columns, CellParser cells) {
    this.layer = layer;
    this.columns = columns;
    this.cells = cells;
    giswater = layer.isGiswater();
  }

  StatusKeyword resolveStatus(TableRow row) {
    if (!surveyed) {
      surveyed = true;
      if (layer.table() instanceof ShapefileTable) {
        dropZeroColumns();
      }
    }
    StatusKeyword status = parseStatus(row);
    StatusKeyword lifecycle =
        parseLifecycle(
            QwatValueLists.decodeValue(
                columns.getColumnName(ImportField.LIFECYCLE),
                columns.getCell(row, ImportField.LIFECYCLE)));
    StatusKeyword position = parsePosition(readFirstNonEmpty(row, ImportField.POSITION));
    if (StatusKeyword.RETIRED.isAnyOf(status, lifecycle, position)) {
      return StatusKeyword.RETIRED;
    }
    boolean closed =
        StatusKeyword.CLOSED.isAnyOf(status, lifecycle, position)
            || StatusKeyword.STUCK_CLOSED.isAnyOf(status, lifecycle, position)
            || isNotOpen(row)
            || cells.hasFlagValue(row, ImportField.CLOSED, getClosedFlag(row), true);
    boolean stuck =
        StatusKeyword.STUCK.isAnyOf(status, lifecycle, position)
            || StatusKeyword.STUCK_CLOSED.isAnyOf(status, lifecycle, position)
            || cells.hasFlagValue(row, ImportField.BROKEN, true)
            || cells.hasFlagValue(row, ImportField.OPERABLE, false);
    boolean idle =
        StatusKeyword.INACTIVE.isAnyOf(status, lifecycle, position)
            || cells.hasFlagValue(row, ImportField.ACTIVE, false);
    if (closed) {
      return stuck || idle ? StatusKeyword.STUCK_CLOSED : StatusKeyword.CLOSED;
    }
    return idle ? StatusKeyword.INACTIVE : stuck ? StatusKeyword.STUCK : status;
  }

  /**
   * ArcGIS writes 0 into a Shapefile for a number that nobody filled in. But a layer of boundary
   * valves is all closed too, so zeros are ambiguous unless another column gives the positions.
   */
  private void dropZeroColumns() {
    List<String> options = new ArrayList<>(dropIfBlank(ImportField.OPEN));
    options.addAll(dropIfBlank(ImportField.POSITION));
    dropIfBlank(ImportField.ACTIVE);
    dropIfBlank(ImportField.OPERABLE);
    if (!options.isEmpty() && !layer.table().hasRow(this::hasPosition)) {
      String option = options.getFirst();
      throw InvalidRequestException.forBadInput(
          ("%s: every position is 0, which in a Shapefile means either closed or empty. If all are"
                  + " closed, add --column %s; if the column is empty, --column %s")
              .formatted(
                  layer.getMetadata().name(),
                  option,
                  option.substring(0, option.indexOf('=') + 1)));
    }
  }

  private boolean hasPosition(TableRow row) {
    return !readFirstNonEmpty(row, ImportField.OPEN).isEmpty()
        || !readFirstNonEmpty(row, ImportField.POSITION).isEmpty()
        || !readFirstNonEmpty(row, ImportField.CLOSED).isEmpty()
        || TextNormalizer.toKey(columns.getCell(row, ImportField.STATUS))
            .matches(".*(open|closed).*");
  }

  /** Returns the --column value that would keep each column that is dropped. */
  private List<String> dropIfBlank(ImportField field) {
    List<String> options = new ArrayList<>();
    if (columns.isExplicit(field)) {
      return options;
    }
    for (int column : columns.getCandidates(field)) {
      int[] rows = {0};
      if (layer.table().readWhile(row -> ++rows[0] > 0 && row.getCell(column).equals("0"))
          && rows[0] >= TOO_MANY_ZEROS) {
        layer.addWarning(
            Kind.READING,
            "%s is 0 in every row, which is taken for no value; if it is meant, add --column %s=%1$s"
                .formatted(layer.getMetadata().columns().get(column), field.getOptionName()));
        columns.excludeColumn(field, column);
        options.add(field.getOptionName() + "=" + layer.getMetadata().columns().get(column));
      }
    }
    return options;
  }

  /**
   * Whether any column that could close the row says that it is open. A lifecycle stage such as "in
   * service" does not: a closed valve is in service too.
   */
  boolean isStatedOpen(TableRow row) {
    String openFlag = readFirstNonEmpty(row, ImportField.OPEN);
    String position = readFirstNonEmpty(row, ImportField.POSITION);
    return parseStatus(row) == StatusKeyword.OPEN
        || parseStatus(row) == StatusKeyword.CHECK_VALVE
        || parsePosition(position) == StatusKeyword.OPEN
        || (!openFlag.isEmpty() && !isNotOpen(row))
        || cells.hasFlagValue(row, ImportField.CLOSED, getClosedFlag(row), false)
        || Stream.of(
                columns.getCell(row, ImportField.STATUS),
                columns.getCell(row, ImportField.LIFECYCLE),
                position)
            .anyMatch(cell -> OPEN_POSITION.matcher(TextNormalizer.toKey(cell)).matches());
  }

  boolean isStatedOperable(TableRow row) {
    return cells.hasFlagValue(row, ImportField.OPERABLE, true)
        || cells.hasFlagValue(row, ImportField.BROKEN, false);
  }

  /** Falls back to a valve's normal position if its current one is not recorded. */
  private String readFirstNonEmpty(TableRow row, ImportField field) {
    if (columns.hasField(field)) {
      for (int column : columns.getCandidates(field)) {
        if (!TextNormalizer.isMissingValue(row.getCell(column))) {
          return row.getCell(column);
        }
      }
    }
    return "";
  }

  private boolean isNotOpen(TableRow row) {
    String cell = readFirstNonEmpty(row, ImportField.OPEN);
    StatusKeyword state = StatusKeyword.parseStatus(cell);
    return state == null
        ? cells.hasFlagValue(row, ImportField.OPEN, cell, false)
        : state == StatusKeyword.CLOSED;
  }

  /** A column named closed may hold the word Closed, or Open, instead of true or false. */
  private String getClosedFlag(TableRow row) {
    String cell = readFirstNonEmpty(row, ImportField.CLOSED);
    StatusKeyword state =
        cell.isEmpty() || BooleanParser.parseFlag(cell) != null
            ? null
            : StatusKeyword.parseStatus(cell);
    return state == StatusKeyword.CLOSED ? "true" : state == StatusKeyword.OPEN ? "false" : cell;
  }

  private @Nullable StatusKeyword parsePosition(String cell) {
    StatusKeyword state = StatusKeyword.parseStatus(cell);
    if (state == null && unknownPositions.size() < MAX_WARNINGS && unknownPositions.add(cell)) {
      layer.addWarning(
          Kind.READING,
          "%s: %s is neither open nor closed, so it is only kept as a spec"
              .formatted(columns.getColumnName(ImportField.POSITION), quoteValue(cell)));
    }
    return state == StatusKeyword.CLOSED && TextNormalizer.toKey(cell).equals("no")
        ? StatusKeyword.OPEN
        : state;
  }

  /** In a GIS, a status of 0 or C may be one of the utility's own codes. */
  private StatusKeyword parseStatus(TableRow row) {
    String cell = columns.getCell(row, ImportField.STATUS);
    StatusKeyword status = StatusKeyword.parseStatus(cell);
    String name = columns.getColumnName(ImportField.STATUS);
    boolean code =
        cell.length() == 1 && layer.getMetadata().spatial() && name.equalsIgnoreCase("status");
    if (status == null || (code && status == StatusKeyword.CLOSED)) {
      throw new InvalidRowException(
          "%s: %s is neither open nor closed; to ignore the column add --column status=, or if 1 means open --column open=%1$s"
              .formatted(name, quoteValue(cell)));
    }
    return status == StatusKeyword.CLOSED && isNormallyOpen(cell) ? StatusKeyword.OPEN : status;
  }

  /** N.O., and NO in a column that has NC, means normally open. */
  private boolean isNormallyOpen(String cell) {
    if (cell.length() > "N.O.".length() || !TextNormalizer.toKey(cell).equals("no")) {
      return false;
    } else if (statusHasNc == null) {
      statusHasNc =
          layer
              .table()
              .hasRow(
                  row ->
                      TextNormalizer.toKey(columns.getCell(row, ImportField.STATUS)).equals("nc"));
    }
    return statusHasNc || !cell.equalsIgnoreCase("no");
  }

  /** Giswater's state is 0 for obsolete and 2 for planned. Elsewhere it may be North Carolina. */
  private StatusKeyword parseLifecycle(String cell) {
    if (giswater && (cell.equals("0") || cell.equals("2"))) {
      return StatusKeyword.RETIRED;
    }
    StatusKeyword state = cell.length() > 3 ? StatusKeyword.parseStatus(cell) : null;
    String name = columns.getColumnName(ImportField.LIFECYCLE);
    if (state == null
        && !TextNormalizer.isMissingValue(cell)
        && name.regionMatches(true, 0, "life", 0, 4)
        && StatusKeyword.parseStatus(cell) != StatusKeyword.OPEN
        && unknownLifecycleValues.add(cell)) {
      layer.addWarning(
          Kind.READING,
          "%s: %s is not known, and is taken for in service".formatted(name, quoteValue(cell)));
    }
    return state == null ? StatusKeyword.UNSPECIFIED : state;
  }
}
