package org.watergraph.ingest.staging;

import static org.watergraph.model.HydraulicTable.HYDRAULIC_CLAUSE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_CONTROL;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_CURVE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_DEMAND;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_LINK;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_NODE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_OPTION;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_PATTERN;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_RULE;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.RecordStream;

/** The hydraulic rows of an import or a registry. The rows with one key are replaced together. */
public final class StagedHydraulics {
  private final Map<HydraulicTable, NavigableMap<String, List<HydraulicRow>>> groupsByTable =
      new EnumMap<>(HydraulicTable.class);
  private final Set<String> assetIds = new HashSet<>();
  private final Set<String> linkIds = new HashSet<>();

  /** Creates an empty set of rows, which replace only rows with the same keys. */
  public StagedHydraulics() {}

  /** The rows will describe these assets and links completely, as an INP file does. */
  public StagedHydraulics(Set<String> assetIds, Set<String> linkIds) {
    this.assetIds.addAll(assetIds);
    this.linkIds.addAll(linkIds);
  }

  public void addRow(HydraulicRow row) {
    getGroups(row.table()).computeIfAbsent(row.getKey(), key -> new ArrayList<>(1)).add(row);
  }

  /** Returns the rows in order of table and key. */
  public Stream<HydraulicRow> streamRows() {
    return Stream.of(HydraulicTable.values()).flatMap(this::streamRows);
  }

  /**
   * Replaces what {@code incoming} describes. A pattern, curve or rule that the remaining elements
   * need is renamed if {@code incoming} is a model with a different one of the same id.
   */
  public void mergeFrom(StagedHydraulics incoming, Consumer<String> onWarning) {
    List<HydraulicRow> options = streamRows(HYDRAULIC_OPTION).toList();
    List<HydraulicRow> incomingOptions = incoming.streamRows(HYDRAULIC_OPTION).toList();
    if (!incomingOptions.isEmpty()) {
      getGroups(HYDRAULIC_OPTION).clear();
    }
    if (!incoming.assetIds.isEmpty()) {
      removeElements(incoming.assetIds, incoming.linkIds);
      boolean hasOtherElements =
          !getGroups(HYDRAULIC_DEMAND).isEmpty() || !getGroups(HYDRAULIC_LINK).isEmpty();
      if (hasOtherElements && !options.isEmpty() && !options.equals(incomingOptions)) {
        onWarning.accept(
            "the files' hydraulic options, such as the head loss formula and the time steps, differ"
                + " from those of the rest of the model, and now apply to all of it");
      }
      renameReferenced(HYDRAULIC_PATTERN, "pattern_id", incoming);
      renameReferenced(HYDRAULIC_CURVE, "curve_id", incoming);
      for (String ruleId : incoming.getGroups(HYDRAULIC_RULE).keySet()) {
        String newId = findUnusedKey(HYDRAULIC_RULE, ruleId, incoming);
        renameGroup(HYDRAULIC_RULE, ruleId, newId);
        renameGroup(HYDRAULIC_CLAUSE, ruleId, newId);
      }
    }
    incoming.groupsByTable.forEach(
        (table, groups) ->
            groups.forEach((key, rows) -> getGroups(table).put(key, new ArrayList<>(rows))));
    assetIds.addAll(incoming.assetIds);
    linkIds.addAll(incoming.linkIds);
  }

  /** Adds the rows of {@code stored} in each table that has no rows here. */
  void fillEmptyTables(StagedHydraulics stored) {
    Stream.of(HydraulicTable.values())
        .filter(table -> getGroups(table).isEmpty())
        .forEach(table -> stored.streamRows(table).forEach(this::addRow));
  }

  /**
   * Removes the elements' rows, and the controls and rules that refer to them.
   *
   * @param isPresent whether an asset or a link has an id; a rule's premise may name either
   */
  void removeReferences(
      Set<String> removedAssetIds, Set<String> removedLinkIds, Predicate<String> isPresent) {
    removeElements(removedAssetIds, removedLinkIds);
    getGroups(HYDRAULIC_CONTROL)
        .values()
        .forEach(rows -> rows.removeIf(row -> removedAssetIds.contains(row.findText("asset_id"))));
    for (HydraulicRow clause : streamRows(HYDRAULIC_CLAUSE).toList()) {
      String id = clause.findText("element_id");
      if (id != null
          && (removedAssetIds.contains(id) || removedLinkIds.contains(id))
          && !isPresent.test(id)) {
        getGroups(HYDRAULIC_RULE).remove(clause.getKey());
        getGroups(HYDRAULIC_CLAUSE).remove(clause.getKey());
      }
    }
  }

  /** Also removes the controls and rules that act on the links. */
  private void removeElements(Set<String> removedAssetIds, Set<String> removedLinkIds) {
    getGroups(HYDRAULIC_DEMAND).keySet().removeIf(removedAssetIds::contains);
    getGroups(HYDRAULIC_NODE).keySet().removeIf(removedAssetIds::contains);
    getGroups(HYDRAULIC_LINK).keySet().removeIf(removedLinkIds::contains);
    getGroups(HYDRAULIC_CONTROL).keySet().removeIf(removedLinkIds::contains);
    List<String> ruleIds =
        streamRows(HYDRAULIC_CLAUSE)
            .filter(row -> String.valueOf(row.getValue("keyword")).matches("(?i)THEN|ELSE"))
            .filter(row -> removedLinkIds.contains(row.findText("element_id")))
            .map(HydraulicRow::getKey)
            .toList();
    ruleIds.forEach(getGroups(HYDRAULIC_RULE)::remove);
    ruleIds.forEach(getGroups(HYDRAULIC_CLAUSE)::remove);
  }

  /** A column whose name ends with {@code columnSuffix} refers to a key of {@code target}. */
  private void renameReferenced(
      HydraulicTable target, String columnSuffix, StagedHydraulics incoming) {
    Map<String, String> newKeys = new HashMap<>();
    Set<String> conflicts = findDifferingKeys(target, incoming);
    conflicts.retainAll(getGroups(target).keySet());
    conflicts.retainAll(incoming.getGroups(target).keySet());
    for (HydraulicTable table : List.of(HYDRAULIC_DEMAND, HYDRAULIC_NODE, HYDRAULIC_LINK)) {
      for (String column : table.getColumnNames()) {
        if (column.endsWith(columnSuffix)) {
          for (List<HydraulicRow> rows : getGroups(table).values()) {
            rows.replaceAll(
                row -> {
                  String key = row.findText(column);
                  return key != null && conflicts.contains(key)
                      ? row.withValue(
                          column,
                          newKeys.computeIfAbsent(key, old -> findUnusedKey(target, old, incoming)))
                      : row;
                });
          }
        }
      }
    }
    newKeys.forEach((key, newKey) -> renameGroup(target, key, newKey));
  }

  private String findUnusedKey(HydraulicTable table, String key, StagedHydraulics incoming) {
    for (int suffix = 2; ; suffix++) {
      String candidate = key + "~" + suffix;
      if (!getGroups(table).containsKey(candidate)
          && !incoming.getGroups(table).containsKey(candidate)) {
        return candidate;
      }
    }
  }

  private void renameGroup(HydraulicTable table, String key, String newKey) {
    List<HydraulicRow> rows = getGroups(table).remove(key);
    if (rows != null) {
      rows.forEach(row -> addRow(row.withValue(table.getColumnNames().getFirst(), newKey)));
    }
  }

  /** Returns the number of keys, in all tables, whose rows differ from those of {@code stored}. */
  int countChanges(StagedHydraulics stored) {
    return Stream.of(HydraulicTable.values())
        .mapToInt(table -> findDifferingKeys(table, stored).size())
        .sum();
  }

  /** Writes the changes that turn {@code stored} into these rows. */
  void writeChangesTo(RecordStream.ChangeSink sink, StagedHydraulics stored) {
    for (HydraulicTable table : HydraulicTable.values()) {
      for (String key : findDifferingKeys(table, stored)) {
        sink.removeHydraulicRows(table, key);
        getGroups(table).getOrDefault(key, List.of()).forEach(sink::acceptHydraulicRow);
      }
    }
  }

  private Set<String> findDifferingKeys(HydraulicTable table, StagedHydraulics other) {
    Map<String, List<HydraulicRow>> groups = getGroups(table);
    Map<String, List<HydraulicRow>> otherGroups = other.getGroups(table);
    Set<String> keys = new TreeSet<>(groups.keySet());
    keys.addAll(otherGroups.keySet());
    keys.removeIf(
        key ->
            new HashSet<>(groups.getOrDefault(key, List.of()))
                .equals(new HashSet<>(otherGroups.getOrDefault(key, List.of()))));
    return keys;
  }

  private Stream<HydraulicRow> streamRows(HydraulicTable table) {
    return getGroups(table).values().stream().flatMap(List::stream);
  }

  private NavigableMap<String, List<HydraulicRow>> getGroups(HydraulicTable table) {
    return groupsByTable.computeIfAbsent(table, key -> new TreeMap<>());
  }
}
