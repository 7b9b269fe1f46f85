package org.watergraph.registry.load;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * One row's change in a merge. Only the columns and specs that differ are written, which preserves
 * concurrent SQL updates and invalid values in the others.
 */
final class RowChange {
  private final String id;
  private final @Nullable Object @Nullable [] before;
  private final @Nullable Object @Nullable [] after;
  private final boolean structural;

  /**
   * @param before the row as the merge read it, or null to insert
   * @param after null to delete
   * @param structural whether the change is valid only if the row is still as {@code before}: the
   *     parts of a pipe, for one, would not inherit a closure that came after the merge read it
   */
  RowChange(
      String id,
      @Nullable Object @Nullable [] before,
      @Nullable Object @Nullable [] after,
      boolean structural) {
    this.id = id;
    this.before = before;
    this.after = after;
    this.structural = structural;
  }

  static void applyAll(
      List<RowChange> changes,
      JdbcTemplate jdbc,
      SqlDialect dialect,
      RecordTable table,
      String tableName) {
    checkUnchanged(changes, jdbc, dialect, table);
    int specsColumn = table.getColumnList().indexOf("specs");
    Map<String, String> storedSpecs = new HashMap<>();
    table.queryByIds(
        jdbc,
        table.buildSelect(table.getKeyColumn() + ", specs"),
        changes.stream().filter(c -> c.updatesColumn(specsColumn)).map(c -> c.id).toList(),
        row -> storedSpecs.put(row.getString(1), Objects.toString(row.getString(2), "")));
    List<@Nullable Object[]> inserts = new ArrayList<>();
    List<Object[]> deletes = new ArrayList<>();
    Map<List<Integer>, List<@Nullable Object[]>> updatesByColumns = new HashMap<>();
    for (RowChange change : changes) {
      if (change.after == null) {
        deletes.add(new Object[] {change.id});
      } else if (change.before == null) {
        inserts.add(change.after);
      } else {
        @Nullable Object[] row = change.after.clone();
        String specs = storedSpecs.get(change.id);
        if (specs != null) {
          row[specsColumn] = patchSpecs(specs, change.before[specsColumn], row[specsColumn]);
        }
        List<Integer> columns =
            IntStream.range(1, row.length).filter(change::updatesColumn).boxed().toList();
        updatesByColumns.computeIfAbsent(columns, key -> new ArrayList<>()).add(row);
      }
    }
    updatesByColumns.remove(List.<Integer>of());
    updatesByColumns.forEach(
        (List<Integer> columns, List<@Nullable Object[]> rows) ->
            new RowBatch(table, rows).updateColumns(jdbc, tableName, columns));
    if (!deletes.isEmpty()) {
      jdbc.batchUpdate(
          "DELETE FROM %s WHERE %s = ?".formatted(tableName, table.getKeyColumn()), deletes);
    }
    if (!inserts.isEmpty()) {
      new RowBatch(table, inserts).insertInto(jdbc, tableName);
    }
  }

  private boolean updatesColumn(int column) {
    return before != null && after != null && !Objects.equals(before[column], after[column]);
  }

  private static void checkUnchanged(
      List<RowChange> changes, JdbcTemplate jdbc, SqlDialect dialect, RecordTable table) {
    List<RowChange> checked = changes.stream().filter(change -> change.structural).toList();
    Map<String, @Nullable Object[]> currentRows = new HashMap<>();
    table.queryByIds(
        jdbc,
        table.buildSelect(table.getColumns()),
        checked.stream().map(change -> change.id).toList(),
        result -> {
          RecordRowMapper row = new RecordRowMapper(dialect, table, result, value -> {});
          currentRows.put(
              row.getId(),
              table == RecordTable.ASSET_FEEDS
                  ? RowBatcher.toRow(row.readPipeRecord())
                  : RowBatcher.toRow(row.readAssetRecord()));
        });
    String changedIds =
        checked.stream()
            .filter(change -> !Arrays.equals(change.before, currentRows.get(change.id)))
            .map(change -> change.id)
            .limit(5)
            .collect(joining(", "));
    if (!changedIds.isEmpty()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "Nothing was merged: another writer changed %s in %s during the merge. Run it again."
              .formatted(changedIds, table));
    }
  }

  /** Sets the changed keys in the stored JSON, whose other values keep their JSON types. */
  private static @Nullable Object patchSpecs(
      String storedJson, @Nullable Object beforeJson, @Nullable Object afterJson) {
    if (!(parseJson(storedJson) instanceof ObjectNode stored)) {
      return afterJson;
    }
    JsonNode before = parseJson(beforeJson);
    JsonNode after = parseJson(afterJson);
    before.propertyNames().stream().filter(name -> !after.has(name)).forEach(stored::remove);
    after
        .propertyStream()
        .filter(spec -> !spec.getValue().equals(before.get(spec.getKey())))
        .forEach(spec -> stored.set(spec.getKey(), spec.getValue()));
    return stored.toString();
  }

  private static JsonNode parseJson(@Nullable Object text) {
    try {
      return JsonMapper.shared().readTree(Objects.toString(text, ""));
    } catch (JacksonException e) {
      return JsonMapper.shared().missingNode();
    }
  }
}
