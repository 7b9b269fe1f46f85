package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/**
 * Creates the keyspace, tables and views. Each has a marker comment, and a table without it is
 * never written or truncated. Nothing is ever dropped.
 */
final class KeyspaceSchema {
  private static final String CASSANDRA_MARKER = "WaterGraph on Cassandra";
  private static final String DSE_MARKER = "WaterGraph on DSE";

  /** By default each TRUNCATE keeps a snapshot indefinitely. DSE has no such table option. */
  private static final String NO_SNAPSHOT = "allow_auto_snapshot = false";

  private static final Duration SCHEMA_PROPAGATION_TIMEOUT = Duration.ofSeconds(15);
  private static final List<CqlTable> DATA_TABLES =
      List.of(CqlTable.ASSET, CqlTable.FEEDS, CqlTable.CELL);

  private final ClusterConnection cluster;
  private final ClusterSettings settings;

  KeyspaceSchema(ClusterConnection cluster, ClusterSettings settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** Returns the CREATE statements in execution order, by object name. */
  static Map<String, String> getCreateStatements(ClusterSettings settings) {
    String keyspace = settings.keyspace();
    String options =
        "comment = '" + getMarker(settings) + "'" + (settings.dse() ? "" : " AND " + NO_SNAPSHOT);
    Map<String, String> statements = new LinkedHashMap<>();
    for (CqlTable table : CqlTable.values()) {
      statements.put(
          table.cqlName,
          "CREATE TABLE IF NOT EXISTS %s.%s (%s, PRIMARY KEY (%s)) WITH %s%s"
              .formatted(
                  keyspace,
                  table.cqlName,
                  table.getColumnDefinitions(settings.dse()),
                  table.key,
                  options,
                  getTableOptions(table, settings)));
    }
    for (MaterializedView view : MaterializedView.values()) {
      statements.put(
          view.getCqlName(),
          "CREATE MATERIALIZED VIEW IF NOT EXISTS %s.%s AS SELECT * FROM %s.%s WHERE %s IS NOT NULL PRIMARY KEY (%s) WITH %s"
              .formatted(
                  keyspace,
                  view.getCqlName(),
                  keyspace,
                  view.table.cqlName,
                  view.key.replace(",", " IS NOT NULL AND"),
                  view.key,
                  options));
    }
    return statements;
  }

  /** {@code replication} has the format of the setting, and must not be empty. */
  static String getKeyspaceStatement(ClusterSettings settings, String replication) {
    return "CREATE KEYSPACE IF NOT EXISTS %s WITH replication = {'class': 'NetworkTopologyStrategy', %s}%s"
        .formatted(
            settings.keyspace(),
            replication.replaceAll("([^,:]+):", "'$1': "),
            settings.dse() ? " AND graph_engine = 'Core'" : "");
  }

  /** Creates what the lease needs. Several instances may do so at once. */
  void createStateTable() {
    if (!findExistingNames().contains(CqlTable.STATE.cqlName)) {
      String keyspaceQuery =
          "SELECT keyspace_name FROM system_schema.keyspaces WHERE keyspace_name = ?";
      if (cluster
              .executeStatement(SimpleStatement.newInstance(keyspaceQuery, settings.keyspace()))
              .one()
          == null) {
        executeDdl(getKeyspaceStatement(settings, getReplication()));
      }
      executeDdl(Objects.requireNonNull(getCreateStatements(settings).get(CqlTable.STATE.cqlName)));
    }
  }

  /**
   * Creates missing tables, and truncates and upgrades existing ones. Views are created before any
   * row: a view that is built over loaded rows returns partial results meanwhile.
   */
  void resetTables() {
    Set<String> existing = findExistingNames();
    if (!settings.dse()) {
      disableSnapshots(existing);
    }
    for (CqlTable table : DATA_TABLES) {
      if (existing.contains(table.cqlName)) {
        executeDdl("TRUNCATE " + settings.keyspace() + "." + table.cqlName);
        addMissingColumns(table);
      }
    }
    getCreateStatements(settings)
        .forEach(
            (name, statement) -> {
              if (!existing.contains(name)) {
                executeDdl(statement);
              }
            });
  }

  /** Alters those of {@code names} that allow snapshots, which is the meaning of null too. */
  private void disableSnapshots(Set<String> names) {
    String query =
        "SELECT table_name, allow_auto_snapshot FROM system_schema.tables WHERE keyspace_name = ?";
    cluster.readAllPages(
        List.of(SimpleStatement.newInstance(query, settings.keyspace())),
        row -> {
          String name = CqlRowMapper.readText(row, 0);
          if (names.contains(name) && (row.isNull(1) || row.getBoolean(1))) {
            executeDdl(
                "ALTER TABLE %s.%s WITH %s".formatted(settings.keyspace(), name, NO_SNAPSHOT));
          }
        });
  }

  /** Adds the columns of later schema versions. Each view selects *, so it gains them too. */
  private void addMissingColumns(CqlTable table) {
    Set<String> existing = new HashSet<>();
    cluster.readAllPages(
        List.of(
            SimpleStatement.newInstance(
                "SELECT column_name FROM system_schema.columns WHERE keyspace_name = ? AND table_name = ?",
                settings.keyspace(),
                table.cqlName)),
        row -> existing.add(CqlRowMapper.readText(row, 0)));
    for (String definition : table.getColumnDefinitions(settings.dse()).split(", ", -1)) {
      if (!existing.contains(definition.substring(0, definition.indexOf(' ')))) {
        executeDdl(
            "ALTER TABLE %s.%s ADD %s".formatted(settings.keyspace(), table.cqlName, definition));
      }
    }
  }

  /** Returns the managed tables and views that exist. Throws if one lacks the marker. */
  private Set<String> findExistingNames() {
    Set<String> managedNames = getCreateStatements(settings).keySet();
    Set<String> found = new HashSet<>();
    List<SimpleStatement> queries =
        Stream.of(
                "table_name, comment FROM system_schema.tables",
                "view_name, comment FROM system_schema.views")
            .map(source -> "SELECT " + source + " WHERE keyspace_name = ?")
            .map(query -> SimpleStatement.newInstance(query, settings.keyspace()))
            .toList();
    cluster.readAllPages(
        queries,
        row -> {
          String name = CqlRowMapper.readText(row, 0);
          if (managedNames.contains(name)) {
            requireMarker(name, CqlRowMapper.readText(row, 1));
            found.add(name);
          }
        });
    return found;
  }

  private void requireMarker(String name, String comment) {
    if (!comment.equals(getMarker(settings))) {
      String origin =
          switch (comment) {
            case CASSANDRA_MARKER -> "was created with WATERGRAPH_STORE=cassandra";
            case DSE_MARKER -> "was created with WATERGRAPH_STORE=dse";
            default -> "was not created by WaterGraph";
          };
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "The table %s.%s %s, and is left as it is. Drop it, or set SPRING_CASSANDRA_KEYSPACE_NAME to another keyspace"
              .formatted(settings.keyspace(), name, origin));
    }
  }

  private String getReplication() {
    if (!settings.replication().isEmpty()) {
      return settings.replication();
    }
    List<Node> local = ClusterConnection.getLocalNodes(cluster.getSession());
    return local.getFirst().getDatacenter() + ":" + Math.min(3, local.size());
  }

  private void executeDdl(String statement) {
    try {
      // A keyspace that another instance just created may not have reached this node yet.
      ClusterConnection.retryWhileInvalid(
          SCHEMA_PROPAGATION_TIMEOUT,
          () ->
              cluster.executeStatement(
                  SimpleStatement.newInstance(statement)
                      .setTimeout(ClusterConnection.BACKGROUND_TIMEOUT)));
    } catch (ServiceUnavailableException e) {
      if (e.getCause() instanceof QueryValidationException cause) {
        throw InvalidRequestException.forBadInput(
            "The cluster refused the schema for WATERGRAPH_STORE=%s: %s"
                .formatted(settings.dse() ? "dse" : "cassandra", cause.getMessage()));
      }
      throw e;
    }
    awaitSchemaAgreement();
  }

  /**
   * A row written before a node knows of a view may never reach the view. The driver's agreement
   * check queries one node, which sees no difference until the change reaches it, so this queries
   * each.
   */
  private void awaitSchemaAgreement() {
    ClusterConnection.waitUntil(
        () -> readSchemaVersions().size() <= 1,
        ClusterConnection.POLL_INTERVAL,
        ClusterConnection.BACKGROUND_TIMEOUT,
        "The cluster's nodes do not agree on its schema");
  }

  private Set<@Nullable UUID> readSchemaVersions() {
    SimpleStatement versionQuery =
        SimpleStatement.newInstance("SELECT schema_version FROM system.local");
    Set<@Nullable UUID> versions = new HashSet<>();
    cluster.readAllPages(
        ClusterConnection.getLocalNodes(cluster.getSession()).stream()
            .filter(node -> node.getState() == NodeState.UP)
            .map(versionQuery::setNode)
            .toList(),
        row -> versions.add(row.getUuid(0)));
    return versions;
  }

  private static String getMarker(ClusterSettings settings) {
    return settings.dse() ? DSE_MARKER : CASSANDRA_MARKER;
  }

  private static String getTableOptions(CqlTable table, ClusterSettings settings) {
    // Created concurrently on two nodes, a table would get two ids and split the schema.
    byte[] name = (settings.keyspace() + "." + table.cqlName).getBytes(StandardCharsets.UTF_8);
    return switch (table) {
      case STATE -> " AND id = '" + UUID.nameUUIDFromBytes(name) + "'";
      case ASSET -> settings.dse() ? " AND VERTEX LABEL asset" : "";
      case FEEDS ->
          settings.dse() ? " AND EDGE LABEL feeds FROM asset(out_id) TO asset(in_id)" : "";
      case CELL -> "";
    };
  }
}
