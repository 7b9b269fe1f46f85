package org.watergraph.ingest.mapping;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.model.TextNormalizer;

/** Maps fields to the columns of a table. Unmapped columns become specs. */
public final class ColumnMapping {
  /** The prefix of a spec whose name would otherwise match a field. */
  public static final String SPEC_PREFIX = "spec:";

  static final int NO_COLUMN = -1;

  private final List<String> names;
  private final Map<ImportField, List<Integer>> candidates = new HashMap<>();
  private final Set<ImportField> explicitFields = new HashSet<>();
  private final int[] columnByField = new int[ImportField.ALL.size()];
  private final @Nullable String[] specNames;

  /**
   * @param options the column that the user assigned to each field
   */
  ColumnMapping(
      InputTable.Metadata metadata, List<ImportField> fields, Map<String, String> options) {
    names = metadata.columns();
    specNames = new String[names.size()];
    for (ImportField field : fields) {
      candidates.put(field, rankColumns(field));
      String option =
          options.getOrDefault(field.getOptionName(), options.get(field.getCanonicalName()));
      if (option != null && (option.isEmpty() || indexOf(names, option) != NO_COLUMN)) {
        explicitFields.add(field);
        candidates.put(field, option.isEmpty() ? List.of() : List.of(indexOf(names, option)));
      }
    }
    resolveColumns();
    for (ImportField field : fields) {
      List<Integer> columns = getCandidates(field);
      if (!field.isHint()
          && columns.size() > 1
          && names.get(columns.get(0)).equals(names.get(columns.get(1)))) {
        throw InvalidRequestException.forBadInput(
            metadata.name() + " has two columns named " + getColumnName(field));
      }
    }
  }

  /** Returns the index of a column, ignoring spelling differences, or {@link #NO_COLUMN}. */
  static int indexOf(List<String> names, String name) {
    return names.contains(name)
        ? names.indexOf(name)
        : names.stream().map(TextNormalizer::toKey).toList().indexOf(TextNormalizer.toKey(name));
  }

  private List<Integer> rankColumns(ImportField field) {
    int[] ranks = names.stream().mapToInt(field::rankColumn).toArray();
    return IntStream.range(0, names.size())
        .filter(column -> ranks[column] >= 0)
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(c -> ranks[c])
                .thenComparing(c -> !names.get(c).startsWith(ImportField.DESCRIPTION_PREFIX))
                .thenComparing(names::get))
        .toList();
  }

  /** Assigns each field its best unassigned column, starting with the explicit ones. */
  private void resolveColumns() {
    Arrays.fill(columnByField, NO_COLUMN);

    Set<Integer> assigned = new HashSet<>();
    List<ImportField> fields = new ArrayList<>(ImportField.ALL);
    fields.sort(Comparator.comparing(field -> !explicitFields.contains(field)));
    for (ImportField field : fields) {
      int column =
          getCandidates(field).stream()
              .filter(candidate -> explicitFields.contains(field) || !assigned.contains(candidate))
              .findFirst()
              .orElse(NO_COLUMN);
      columnByField[field.index] = column;
      if (!field.isHint() || (field == ImportField.OPEN && explicitFields.contains(field))) {
        assigned.add(column);
      }
    }
    Set<String> specs = new HashSet<>();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column).replaceFirst("^" + SPEC_PREFIX, "");
      if (assigned.contains(column)) {
        specNames[column] = null;
      } else {
        boolean usable = !name.isEmpty() && specs.add(name);
        specNames[column] = usable ? name : (name + " (column " + (column + 1) + ")").strip();
      }
    }
  }

  /** Returns every column that may hold {@code field}, best first. */
  List<Integer> getCandidates(ImportField field) {
    return candidates.getOrDefault(field, List.of());
  }

  /** Overrides the name-based mapping, based on a column's values. */
  void assignColumn(ImportField field, int column) {
    candidates.put(field, column == NO_COLUMN ? List.of() : List.of(column));
    resolveColumns();
  }

  /** Excludes one candidate, so that the next best is used. */
  void excludeColumn(ImportField field, int column) {
    candidates.put(field, getCandidates(field).stream().filter(other -> other != column).toList());
    resolveColumns();
  }

  boolean isExplicit(ImportField field) {
    return explicitFields.contains(field);
  }

  boolean hasField(ImportField field) {
    return getColumn(field) != NO_COLUMN;
  }

  int getColumn(ImportField field) {
    return columnByField[field.index];
  }

  /** Returns the name of a field's column, or an empty string. */
  String getColumnName(ImportField field) {
    return hasField(field) ? names.get(getColumn(field)) : "";
  }

  String getCell(TableRow row, ImportField field) {
    return row.getCell(getColumn(field));
  }

  /** Returns a row's specs, in a mutable map. */
  Map<String, String> readSpecs(TableRow row) {
    Map<String, String> specs = new LinkedHashMap<>();
    for (int column = 0; column < specNames.length; column++) {
      String name = specNames[column];
      if (name != null && !row.getCell(column).isEmpty()) {
        specs.put(name, row.getCell(column));
      }
    }
    return specs;
  }

  /** Returns the field of each column, for the report. */
  Map<String, String> describeColumns() {
    Map<String, String> descriptions = new LinkedHashMap<>();
    names.stream().filter(name -> !name.isEmpty()).forEach(name -> descriptions.put(name, "spec"));
    ImportField.ALL.stream()
        .filter(this::hasField)
        .forEach(field -> descriptions.put(getColumnName(field), field.getCanonicalName()));
    return descriptions;
  }
}
