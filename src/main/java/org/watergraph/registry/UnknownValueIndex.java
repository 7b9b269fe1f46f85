package org.watergraph.registry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.watergraph.model.UnknownValue;
import org.watergraph.model.UnknownValues;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.replication.ReplicationPosition;

/**
 * An in-memory index of the registry's unknown values. It is separate from the graph, so it is the
 * same for every store, and readable while the registry is unavailable.
 */
final class UnknownValueIndex {
  private static final int MAX_CHANGED_ROWS = 50_000;

  /** The columns that affect an outage result. An asset with no location is not in the graph. */
  private static final Set<String> COLUMNS =
      Set.of("status", "two_way", "demand_lps", "criticality", "lng", "lat");

  // A full scan reads only the rows that may have such a value.
  private static final String PIPE_FILTER =
      "status NOT IN ('open', 'closed') OR two_way NOT IN (0, 1)";
  private static final String ASSET_FILTER =
      """
      status NOT IN ('open', 'closed') OR criticality NOT IN (1, 2, 3, 4, 5)
      OR demand_lps NOT BETWEEN -1E308 AND 1E308 OR lng IS NULL OR lat IS NULL
      OR lng NOT BETWEEN -360 AND 360 OR lat NOT BETWEEN -90 AND 90""";

  private final RegistryDatabase database;
  private @Nullable ReplicationPosition position;
  private volatile UnknownValues values = UnknownValues.NONE;

  UnknownValueIndex(RegistryDatabase database) {
    this.database = database;
  }

  UnknownValues getValues() {
    return values;
  }

  /** Makes the index reflect at least {@code target}. */
  synchronized void advanceTo(ReplicationPosition target) {
    if (!target.equals(position)) {
      // Another replica may have read a later position meanwhile, so the head is read again.
      database.runInTransaction(
          jdbc -> updateValues(jdbc, database.readReplicationState(jdbc).position()));
    }
  }

  private void updateValues(JdbcTemplate jdbc, ReplicationPosition head) {
    ChangeLog.ChangedIds changed =
        position != null && position.isSameGeneration(head)
            ? ChangeLog.GRAPH_CHANGE.readChangedIds(
                jdbc, position.version(), head.version(), MAX_CHANGED_ROWS)
            : null;
    var byAssetId =
        changed == null
            ? scanTable(jdbc, RecordTable.ASSET_DETAIL, ASSET_FILTER)
            : rereadRows(jdbc, RecordTable.ASSET_DETAIL, changed.assets(), values.byAssetId());
    var byPipeId =
        changed == null
            ? scanTable(jdbc, RecordTable.ASSET_FEEDS, PIPE_FILTER)
            : rereadRows(jdbc, RecordTable.ASSET_FEEDS, changed.pipes(), values.byPipeId());
    boolean sameNeighbours =
        changed != null && changed.pipes().isEmpty() && byAssetId.equals(values.byAssetId());
    var byNeighbourId = sameNeighbours ? values.byNeighbourId() : findNeighbours(jdbc, byAssetId);
    values = new UnknownValues(byAssetId, byPipeId, byNeighbourId);
    position = head;
  }

  private Map<String, List<UnknownValue>> scanTable(
      JdbcTemplate jdbc, RecordTable table, String filter) {
    Map<String, List<UnknownValue>> byId = new HashMap<>();
    jdbc.query(
        database.buildSelect(table, table.getGraphColumns()) + " WHERE " + filter,
        collectInto(byId, table));
    return byId;
  }

  private Map<String, List<UnknownValue>> rereadRows(
      JdbcTemplate jdbc,
      RecordTable table,
      Set<String> ids,
      Map<String, List<UnknownValue>> previous) {
    Map<String, List<UnknownValue>> found = new HashMap<>();
    database.queryByIds(jdbc, table, table.getGraphColumns(), ids, collectInto(found, table));
    if (found.isEmpty() && ids.stream().noneMatch(previous::containsKey)) {
      return previous;
    }
    Map<String, List<UnknownValue>> byId = new HashMap<>(previous);
    ids.forEach(byId::remove);
    byId.putAll(found);
    return byId;
  }

  private RowCallbackHandler collectInto(Map<String, List<UnknownValue>> byId, RecordTable table) {
    Consumer<InvalidValue> collector =
        value -> {
          if (COLUMNS.contains(value.column())) {
            byId.computeIfAbsent(value.id(), id -> new ArrayList<>(1))
                .add(new UnknownValue(value.id(), value.kind(), value.column(), value.value()));
          }
        };
    return result -> {
      RecordRowMapper row = database.createRowMapper(table, result, collector);
      if (table == RecordTable.ASSET_FEEDS) {
        row.readGraphPipe();
      } else {
        row.readGraphAsset();
      }
    };
  }

  /** Indexes each invalid coordinate by the ids of its asset's neighbours. */
  private Map<String, List<UnknownValue>> findNeighbours(
      JdbcTemplate jdbc, Map<String, List<UnknownValue>> byAssetId) {
    Map<String, List<UnknownValue>> coordinates =
        byAssetId.values().stream()
            .flatMap(List::stream)
            .filter(value -> value.column().equals("lng") || value.column().equals("lat"))
            .collect(Collectors.groupingBy(UnknownValue::id));
    Map<String, List<UnknownValue>> byNeighbourId = new HashMap<>();
    if (!coordinates.isEmpty()) {
      jdbc.query(
          database.buildSelect(RecordTable.ASSET_FEEDS, "from_asset, to_asset"),
          row -> {
            String[] ends = {row.getString(1), row.getString(2)};
            for (int end = 0; end < 2; end++) {
              for (UnknownValue value : coordinates.getOrDefault(ends[end], List.of())) {
                byNeighbourId.computeIfAbsent(ends[1 - end], id -> new ArrayList<>()).add(value);
              }
            }
          });
    }
    return byNeighbourId;
  }
}
