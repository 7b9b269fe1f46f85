package org.watergraph.ingest.mapping;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.options.ImportOptions.Pipes;
import org.watergraph.model.Pipe;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/** Decides from a row and the options which way water can flow through its pipe. */
final class PipeFlowResolver {
  private static final Pattern FORWARD = Pattern.compile("with.*|forwards?|ft");
  private static final Pattern BACKWARD = Pattern.compile("against.*|reversed?|backwards?|tf");
  private static final Pattern BOTH = Pattern.compile("both.*|twoway|bidirectional|indeterminate");

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final CellParser cells;
  private @Nullable Boolean hasDirectionValues;

  /** Whether reverse flow is possible, and whether the normal flow direction is known. */
  record Flow(boolean twoWay, boolean hasDirection, boolean backward, boolean inherited) {
    Flow(boolean twoWay, boolean hasDirection, boolean backward) {
      this(twoWay, hasDirection, backward, false);
    }
  }

  PipeFlowResolver(ImportLayer layer, ColumnMapping columns, CellParser cells) {
    this.layer = layer;
    this.columns = columns;
    this.cells = cells;
  }

  Flow resolveFlow(TableRow row, StatusKeyword state, @Nullable Pipe storedPipe) {
    Boolean twoWay = cells.readFlag(row, ImportField.TWO_WAY);
    Boolean oneWay = cells.readFlag(row, ImportField.ONE_WAY);
    String direction =
        columns.hasField(ImportField.FLOW)
            ? TextNormalizer.toKey(columns.getCell(row, ImportField.FLOW))
            : "";
    boolean backward = !direction.isEmpty() && BACKWARD.matcher(direction).matches();
    boolean hasDirection =
        backward || (!direction.isEmpty() && FORWARD.matcher(direction).matches());
    Pipes option = layer.getOptions().pipes();
    if (state == StatusKeyword.CHECK_VALVE
        || cells.hasFlagValue(row, ImportField.CHECK_VALVE, true)) {
      return new Flow(false, true, backward);
    } else if (twoWay != null || oneWay != null) {
      return new Flow(twoWay == null ? Boolean.FALSE.equals(oneWay) : twoWay, true, backward);
    } else if (!direction.isEmpty() && BOTH.matcher(direction).matches()) {
      return new Flow(true, false, false);
    } else if (option != null) {
      return new Flow(option == Pipes.TWO_WAY, hasDirection, backward);
    } else if (storedPipe != null && !cells.hasFlagValue(row, ImportField.CHECK_VALVE, false)) {
      return new Flow(
          storedPipe.twoWay(),
          hasDirection || (!layer.getMetadata().spatial() && columns.hasField(ImportField.FROM)),
          backward,
          true);
    } else if (layer.getMetadata().spatial()
        || !columns.hasField(ImportField.FROM)
        || columns.hasField(ImportField.CHECK_VALVE)) {
      return new Flow(true, hasDirection, backward);
    } else if (!hasDirection && !hasDirectionValues()) {
      layer.context().markOneWayAssumed(layer.getLocation(row));
    }
    return new Flow(false, true, backward);
  }

  /** Beside filled cells an empty one means one-way, but an empty column says nothing. */
  private boolean hasDirectionValues() {
    if (hasDirectionValues == null) {
      List<ImportField> fields =
          Stream.of(ImportField.TWO_WAY, ImportField.ONE_WAY).filter(columns::hasField).toList();
      hasDirectionValues =
          !fields.isEmpty()
              && layer
                  .table()
                  .hasRow(
                      row ->
                          fields.stream()
                              .anyMatch(
                                  field ->
                                      !TextNormalizer.isMissingValue(columns.getCell(row, field))));
    }
    return hasDirectionValues;
  }
}
