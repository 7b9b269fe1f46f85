package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.store.ClusterStoreExtension.getClusterReplica;

import com.datastax.oss.driver.api.core.cql.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.script.SimpleBindings;
import org.apache.tinkerpop.gremlin.jsr223.GremlinLangScriptEngine;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.io.WKBReader;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Earth;
import org.watergraph.graph.GraphStore;
import org.watergraph.region.RegionSearch;
import org.watergraph.store.cassandra.ClusterSettings;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks the requests for DSE as a Cassandra node records them. TinkerPop's reader decodes the
 * bindings and TinkerGraph runs the scripts. This tests the client side of the protocol, not DSE.
 */
class DseWireIT {
  private static final LocalCassandra NODE = LocalCassandra.getShared();

  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("unused");

  private final FakeRegistry registry = new FakeRegistry("dse", 5, 300);

  @BeforeAll
  static void createStubTables() {
    NODE.executeCql(
        "CREATE KEYSPACE stand_in WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    NODE.executeCql(
        "CREATE TABLE stand_in.node (node int PRIMARY KEY, workloads set<text>, rejection_count int)");
    NODE.executeCql(
        "CREATE TABLE stand_in.answers (script text, gremlin text, PRIMARY KEY (script, gremlin))");
    NODE.executeCql(
        "CREATE TABLE stand_in.requests (node int, at timeuuid, text text, payload map<text, blob>, bindings list<blob>, PRIMARY KEY (node, at))");
  }

  @BeforeEach
  void clearRecordedRequests() {
    NODE.executeCql("DELETE FROM stand_in.requests WHERE node = 1");
  }

  @Test
  void createsCoreGraphWithSearchIndex() throws Exception {
    createSeededStore("dse_schema", Set.of("Cassandra", "Graph", "Search"), 2);

    assertThat(findRequests("CREATE KEYSPACE"))
        .singleElement()
        .extracting(DseWireIT::getStatementText)
        .asString()
        .endsWith("} AND graph_engine = 'Core'");
    assertThat(findRequests("CREATE TABLE"))
        .extracting(DseWireIT::getStatementText)
        .anyMatch(
            cql -> cql.matches(".*\\.asset \\(.*, point 'PointType', .* AND VERTEX LABEL asset"))
        .anyMatch(cql -> cql.endsWith(" AND EDGE LABEL feeds FROM asset(out_id) TO asset(in_id)"));

    List<Row> indexRequests = findRequests("schema.");
    assertThat(indexRequests).as("refused twice, then taken").hasSize(3);
    Map<String, ByteBuffer> payload =
        new HashMap<>(indexRequests.getLast().getMap("payload", String.class, ByteBuffer.class));
    assertThat(payload.remove("request-timeout").getLong()).isEqualTo(60_000);
    assertThat(payload.entrySet())
        .extracting(option -> option.getKey() + "=" + decodeUtf8(option.getValue()))
        .containsExactlyInAnyOrder(
            "graph-language=gremlin-groovy",
            "graph-name=dse_schema",
            "graph-source=g",
            "graph-results=graphson-3.0");

    Row asset = NODE.executeCql("SELECT lng, lat, point FROM dse_schema.asset LIMIT 1").one();
    assertThat(new WKBReader().read(asset.getByteBuffer(2).array()).getCoordinate())
        .isEqualTo(new Coordinate(asset.getDouble(0), asset.getDouble(1)));
  }

  @Test
  void skipsIndexWithoutSearchWorkload() {
    assertThat(createSeededStore("dse_verify", Set.of("Cassandra", "Graph"), 0).isReady()).isTrue();
    assertThat(findRequests("schema.")).isEmpty();
  }

  @Test
  void createsSearchIndexForAdoptedGraph() {
    createSeededStore("dse_verify", Set.of("Cassandra", "Graph"), 0);
    NODE.executeCql("UPDATE stand_in.node SET workloads = {'Graph', 'Search'} WHERE node = 1");
    getClusterReplica(openStore("dse_verify", false)).seedGraph(registry.createProjection());

    assertThat(registry.getReadCount()).isEqualTo(1);
    assertThat(findRequests("schema.")).hasSize(1);
  }

  @Test
  void comparesNativeGremlinResultsInAudit() throws Exception {
    ClusterStore store = createSeededStore("dse_verify", Set.of("Cassandra", "Graph", "Search"), 0);
    List<String> report = new ArrayList<>();
    assertThat(store.openAudit().checkConsistency(report::add))
        .as("every answer is empty so far")
        .isFalse();
    assertThat(report).hasSize(3).allMatch(line -> line.endsWith("THEY DIFFER"));

    TinkerGraph graph = loadTinkerGraph();
    for (Row request : findRequests("g.")) {
      for (Object id :
          evaluateScript(store, graph, getStatementText(request), decodeBindings(request))) {
        NODE.executeCql(
            "INSERT INTO stand_in.answers (script, gremlin) VALUES (?, ?)",
            getStatementText(request),
            JsonMapper.shared().writeValueAsString(Map.of("result", id)));
      }
    }
    report.clear();
    assertThat(store.openAudit().checkConsistency(report::add)).as("%s", report).isTrue();
    assertThat(report.getLast()).contains("Geo.inside").endsWith("stopped at its cap of 10 rows");
  }

  @Test
  void rejectsCassandraConfiguredAsDse() {
    assertThatThrownBy(() -> createSeededStore("plain", Set.of(), 0))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContainingAll("WATERGRAPH_STORE=dse", "graph_engine");
  }

  private ClusterStore createSeededStore(
      String keyspace, Set<String> workloads, int rejectionCount) {
    NODE.executeCql(
        "INSERT INTO stand_in.node (node, workloads, rejection_count) VALUES (1, ?, ?)",
        workloads,
        rejectionCount);
    ClusterStore store = openStore(keyspace, true);
    getClusterReplica(store).seedGraph(registry.createProjection());
    return store;
  }

  private ClusterStore openStore(String keyspace, boolean reseed) {
    return stores.openStore(
        NODE.openStore(
            new ClusterSettings(keyspace, true, 5, reseed, "", 4, Duration.ofSeconds(10))),
        0,
        0);
  }

  /**
   * TinkerGraph has no {@code Geo}, so a circle query returns the first ten assets in the circle.
   */
  private static List<?> evaluateScript(
      GraphStore store, TinkerGraph graph, String script, Map<String, Object> bindings)
      throws Exception {
    if (script.contains("Geo.inside")) {
      Circle circle =
          new Circle(
              (Double) bindings.get("lng"),
              (Double) bindings.get("lat"),
              (Double) bindings.get("radius") * Earth.METRES_PER_DEGREE);
      return store.executeQuery(
          view ->
              RegionSearch.findAssetsInside(view, circle)
                  .intStream()
                  .limit(10)
                  .mapToObj(view::getAssetId)
                  .toList());
    }
    SimpleBindings variables = new SimpleBindings(new HashMap<>(bindings));
    variables.put("g", graph.traversal());
    return ((Traversal<?, ?>) new GremlinLangScriptEngine().eval(script, variables)).toList();
  }

  private static TinkerGraph loadTinkerGraph() {
    TinkerGraph graph = TinkerGraph.open();
    for (Row row : NODE.executeCql("SELECT id, geohash, status FROM dse_verify.asset")) {
      graph.addVertex(
          T.label,
          "asset",
          T.id,
          row.getString(0),
          "id",
          row.getString(0),
          "geohash",
          row.getString(1),
          "status",
          row.getString(2));
    }
    for (Row row :
        NODE.executeCql("SELECT out_id, in_id, status FROM dse_verify.asset__feeds__asset")) {
      graph
          .vertices(row.getString(0))
          .forEachRemaining(
              from ->
                  graph
                      .vertices(row.getString(1))
                      .forEachRemaining(
                          to -> from.addEdge("feeds", to, "status", row.getString(2))));
    }
    return graph;
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> decodeBindings(Row request) throws IOException {
    List<ByteBuffer> values = request.getList("bindings", ByteBuffer.class);
    assertThat(values).hasSize(1);
    return (Map<String, Object>)
        GraphSONMapper.build()
            .version(GraphSONVersion.V3_0)
            .create()
            .createMapper()
            .readValue(decodeUtf8(values.getFirst()), Object.class);
  }

  private static List<Row> findRequests(String prefix) {
    return NODE.executeCql("SELECT * FROM stand_in.requests WHERE node = 1").all().stream()
        .filter(row -> getStatementText(row).startsWith(prefix))
        .toList();
  }

  private static String getStatementText(Row request) {
    return request.getString("text");
  }

  private static String decodeUtf8(ByteBuffer bytes) {
    return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString();
  }
}
