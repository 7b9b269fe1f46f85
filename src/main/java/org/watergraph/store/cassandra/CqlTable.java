package org.watergraph.store.cassandra;

import java.util.List;
import java.util.regex.Pattern;
import org.watergraph.model.AssetAttribute;

/** The base tables. The cluster maintains their {@linkplain MaterializedView views}. */
enum CqlTable {
  ASSET(
      "asset",
      "id",
      CqlRowMapper.defineColumns(AssetAttribute.GRAPH) + ", geohash text, supply boolean"),

  /** The pipes, including dangling ones, partitioned by the asset that they leave. */
  FEEDS(
      "asset__feeds__asset",
      "out_id, in_id, pipe_id",
      CqlRowMapper.defineColumns(CqlRowMapper.EDGE_ATTRIBUTES)
          + ", geohash text, bounds frozen<list<double>>"),

  /** See {@link CellDirectory}. */
  CELL(
      "cell_directory",
      "parent, geohash",
      "parent text, geohash text, assets bigint, reach frozen<list<double>>, widest_mm double"),

  /**
   * A row for the {@link GraphState} and who holds the {@link WriteLease}, and one for {@link
   * ActiveReaderTracker}.
   */
  STATE("graph_state", "name", "name text, state text, holder uuid, readers map<int,uuid>");

  final String cqlName;
  final String key;
  private final String definitions;

  CqlTable(String cqlName, String key, String definitions) {
    this.cqlName = cqlName;
    this.key = key;
    this.definitions = definitions;
  }

  String getColumnDefinitions(boolean dse) {
    return dse && this == ASSET ? definitions + ", point 'PointType'" : definitions;
  }

  /** Returns the column names, in the order that {@link CqlRowMapper} uses. */
  List<String> getColumnNames(boolean dse) {
    return Pattern.compile(", ")
        .splitAsStream(getColumnDefinitions(dse))
        .map(column -> column.substring(0, column.indexOf(' ')))
        .toList();
  }

  String buildSelect(String keyspace) {
    return buildSelect(keyspace, cqlName);
  }

  /** Selects this table's columns from one of its views. */
  String buildSelect(String keyspace, String view) {
    return "SELECT %s FROM %s.%s"
        .formatted(String.join(", ", getColumnNames(false)), keyspace, view);
  }
}
