package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatementBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs Gremlin on DSE. The driver's graph API needs TinkerPop 3.5 and disables itself with a later
 * version, so a script is sent as DataStax's drivers send it: as a CQL request with a custom
 * payload, with bindings and results in GraphSON 3.
 */
public final class DseGraph {
  private static final Logger LOG = LoggerFactory.getLogger(DseGraph.class);
  private static final JsonMapper JSON = JsonMapper.shared();

  /** For some time after startup, DSE rejects graph requests as invalid. */
  private static final Duration STARTUP_TIMEOUT = Duration.ofMinutes(2);

  private final ClusterConnection cluster;

  DseGraph(ClusterConnection cluster) {
    this.cluster = cluster;
  }

  /**
   * Runs a script whose results are strings. A binding is a string, a double or a list of those.
   */
  public List<String> queryStrings(String script, Map<String, Object> bindings) {
    List<String> results = new ArrayList<>();
    for (Row row : executeScript(script, bindings)) {
      JsonNode traverser = JSON.readTree(CqlRowMapper.readText(row, 0));
      JsonNode bulk = traverser.path("bulk");
      results.addAll(
          Collections.nCopies(
              bulk.path("@value").asInt(bulk.asInt(1)), traverser.required("result").asString()));
    }
    return results;
  }

  /** Returns whether the node runs DSE Search, without which {@code point} has no index. */
  public boolean hasSearch() {
    Row node =
        cluster
            .executeStatement(SimpleStatement.newInstance("SELECT workloads FROM system.local"))
            .one();
    Set<String> workloads = node == null ? null : node.getSet(0, String.class);
    return workloads != null && workloads.contains("Search");
  }

  void createSearchIndex() {
    if (hasSearch()) {
      LOG.info("Making sure of the search index on asset.point");
      executeScript(
          "schema.vertexLabel('asset').searchIndex().ifNotExists().by('point').create()", Map.of());
    } else {
      LOG.info("DSE Search is off, so asset.point gets no search index");
    }
  }

  private List<Row> executeScript(String script, Map<String, Object> bindings) {
    SimpleStatementBuilder request =
        SimpleStatement.builder(script)
            .setTimeout(ClusterConnection.BACKGROUND_TIMEOUT.plusSeconds(5))
            .addCustomPayload("graph-language", toUtf8("gremlin-groovy"))
            .addCustomPayload("graph-name", toUtf8(cluster.getKeyspace()))
            .addCustomPayload("graph-source", toUtf8("g"))
            .addCustomPayload("graph-results", toUtf8("graphson-3.0"))
            .addCustomPayload(
                "request-timeout",
                ByteBuffer.allocate(Long.BYTES)
                    .putLong(0, ClusterConnection.BACKGROUND_TIMEOUT.toMillis()));
    if (!bindings.isEmpty()) {
      request = request.addPositionalValue(toUtf8(JSON.writeValueAsString(toGraphSon(bindings))));
    }
    List<SimpleStatement> query = List.of(request.build());
    return ClusterConnection.retryWhileInvalid(
        STARTUP_TIMEOUT,
        () -> {
          List<Row> rows = new ArrayList<>();
          cluster.readAllPages(query, rows::add);
          return rows;
        });
  }

  private static Object toGraphSon(Object value) {
    return switch (value) {
      case Double number -> createTypedValue("g:Double", number);
      case List<?> list ->
          createTypedValue("g:List", list.stream().map(DseGraph::toGraphSon).toList());
      case Map<?, ?> map ->
          createTypedValue(
              "g:Map",
              map.entrySet().stream()
                  .flatMap(entry -> Stream.of(entry.getKey(), toGraphSon(entry.getValue())))
                  .toList());
      default -> value;
    };
  }

  private static JsonNode createTypedValue(String type, Object value) {
    return JSON.createObjectNode().put("@type", type).putPOJO("@value", value);
  }

  private static ByteBuffer toUtf8(String text) {
    return ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
  }
}
