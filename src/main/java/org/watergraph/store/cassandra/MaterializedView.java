package org.watergraph.store.cassandra;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The materialized views. The cluster maintains them, so a moved or deleted row leaves no stale
 * entry even if its writer crashes. A row whose {@link #column} is null is omitted.
 */
enum MaterializedView {
  ASSET_BY_GEOHASH(CqlTable.ASSET, "geohash", "id"),
  ASSET_BY_SUPPLY(CqlTable.ASSET, "supply", "id"),
  FEEDS_BY_IN_ID(CqlTable.FEEDS, "in_id", "out_id, pipe_id"),
  FEEDS_BY_PIPE_ID(CqlTable.FEEDS, "pipe_id", "out_id, in_id"),
  FEEDS_BY_GEOHASH(CqlTable.FEEDS, "geohash", "out_id, in_id, pipe_id");

  final CqlTable table;
  final String column;
  final String key;

  /** The indexes of the key columns in a row of the base table. */
  @SuppressWarnings("ImmutableEnumChecker") // toList() is unmodifiable
  private final List<Integer> keyColumns;

  MaterializedView(CqlTable table, String column, String clustering) {
    this.table = table;
    this.column = column;
    this.key = column + ", " + clustering;
    this.keyColumns = Stream.of(key.split(", ")).map(table.getColumnNames(false)::indexOf).toList();
  }

  /** Returns the view key of a base table row, or null if the view omits the row. */
  @Nullable List<Object> findKey(List<@Nullable Object> row) {
    return row.get(keyColumns.getFirst()) == null
        ? null
        : keyColumns.stream().map(index -> Objects.requireNonNull(row.get(index))).toList();
  }

  String getCqlName() {
    return table.cqlName + "_by_" + column;
  }

  String buildSelect(String keyspace) {
    return table.buildSelect(keyspace, getCqlName());
  }
}
