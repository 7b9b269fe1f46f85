package org.watergraph.web.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.web.gremlin.GremlinServer.toStrings;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.sparql.SparqlToGremlinCompiler;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.geo.GeohashCell;
import org.watergraph.gremlin.GremlinScripts;
import tools.jackson.databind.JsonNode;

/**
 * On every store, each Gremlin client must return the same results for the demo as the REST API.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DriversContract {
  GremlinServer server;
  private List<String> downstream;
  private List<String> inCells;

  abstract Map<String, String> getSettings();

  @BeforeAll
  void startServer(@TempDir Path directory) throws IOException {
    server = new GremlinServer(directory, getSettings());
    downstream = toStrings(server.getJson("impact?id=TP-1").get("downstream"));
    inCells =
        server
            .getJson("circle?lng=-66.2&lat=18.4&radius_deg=2")
            .get("assets")
            .valueStream()
            .filter(
                a ->
                    GeohashCell.fromPoint(a.get("lng").asDouble(), a.get("lat").asDouble(), 5)
                        .toGeohash()
                        .matches("de2b[yz]"))
            .map(asset -> asset.get("id").asString())
            .toList();
    assertThat(downstream).hasSize(25);
    assertThat(inCells).contains("TP-1", "TK-2");
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @Test
  void executesScriptsOverHttp() {
    JsonNode radius =
        server.executeScript(
            """
            // The blast radius
            g.V().has('asset','id','TP-1').repeat(out('feeds').simplePath()).emit().dedup().values('id') /* ids */
            """);
    assertThat(toStrings(radius.path("result")))
        .as(radius.toString())
        .containsExactlyInAnyOrderElementsOf(downstream);

    JsonNode cells =
        server.executeScript(
            "g.V().has('asset','geohash', within('de2by','de2bz')).project('id','type','lng','lat','health').by('id').by('type').by('lng').by('lat').by('health')");
    assertThat(cells.get("result")).hasSameSizeAs(inCells);
    assertThat(server.getJson("circle?lng=-66.2&lat=18.4&radius_deg=2").get("assets"))
        .containsAll(cells.get("result"));
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
  @SuppressWarnings("unchecked") // withoutStrategies takes a generic array.
  void supportsJavaDriver(Serializers format) {
    Cluster cluster = server.createDriver(format);
    try {
      GraphTraversalSource g =
          AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(cluster));
      assertThat(
              g.V()
                  .has("asset", "id", "TP-1")
                  .repeat(__.out("feeds").dedup())
                  .emit()
                  .<String>values("id")
                  .toList())
          .containsExactlyInAnyOrderElementsOf(downstream);
      assertThat(g.V().has("geohash", P.within("de2by", "de2bz")).<String>values("id").toList())
          .containsExactlyInAnyOrderElementsOf(inCells);
      Client client = cluster.connect();
      assertThat(
              client.submit(GremlinScripts.BLAST_RADIUS, Map.of("start", "TP-1")).stream()
                  .map(Result::getString))
          .containsExactlyInAnyOrderElementsOf(downstream);

      Vertex plant = g.V("TP-1").next();
      assertThat(plant.<Double>value("cost"))
          .isEqualTo(server.getJson("asset?id=TP-1").get("cost").asDouble());
      assertThat(g.V().is(plant).outE().inV().path().by(T.id).limit(1).next().<String>get(0))
          .isEqualTo("TP-1");
      assertThat(g.E("L-1").next().inVertex().id())
          .isEqualTo(server.getJson("pipe?id=L-1").get("to").asString());
      assertThat(g.with("materializeProperties", "tokens").V("TP-1").next().keys()).isEmpty();
      assertThat(g.V().V().toList()).hasSize(39 * 39);
      assertThat(g.V().has("cost", P.gt(2_000_000_000).or(P.lt(-1.5f))).toList()).isEmpty();
      assertThat(g.V(plant).out().tree().next().getLeafObjects()).hasSize(3);
      assertThat(g.V().out().profile().next().getMetrics()).isNotEmpty();

      assertThatThrownBy(() -> g.withoutStrategies(ReadOnlyStrategy.class).V().drop().iterate())
          .hasMessageContaining("read-only");
      assertThatThrownBy(() -> g.V().map(Lambda.function("it.get()")).toList())
          .hasMessageContaining("Lambdas are refused");
      assertThatThrownBy(() -> g.withComputer().V().toList()).hasMessageContaining("refused");
      assertThatThrownBy(() -> g.inject(Thread.class).toList())
          .hasMessageContaining("java.lang.Thread is refused");
      assertThatThrownBy(() -> g.inject("a".repeat(300_000)).toList())
          .hasMessageContaining("256 KB");
      assertThatThrownBy(
              () -> g.with("evaluationTimeout", 100L).inject(1).repeat(__.identity()).toList())
          .hasMessageContaining("time limit of 100 ms");
    } finally {
      cluster.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/vnd.graphbinary-v1.0", "application/vnd.gremlin-v3.0+json"})
  void supportsNpmDriver(String mimeType) throws Exception {
    Process node =
        new ProcessBuilder(
                "node",
                "src/test/gremlin/driver.js",
                server.getWebSocketUri().toString(),
                mimeType,
                GremlinServer.TOKEN,
                GremlinScripts.BLAST_RADIUS)
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(node.waitFor(1, TimeUnit.MINUTES)).isTrue();
      String output = new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(node.exitValue()).as(output).isZero();
      JsonNode results = GremlinServer.JSON.readTree(output);
      assertThat(toStrings(results.get("bytecode")))
          .containsExactlyInAnyOrderElementsOf(downstream);
      assertThat(toStrings(results.get("script"))).containsExactlyInAnyOrderElementsOf(downstream);
      assertThat(toStrings(results.get("cells"))).containsExactlyInAnyOrderElementsOf(inCells);
      assertThat(results.get("plant").asString()).isEqualTo("TP-1");
      assertThat(results.get("write_error").asString()).contains("read-only");
    } finally {
      node.destroyForcibly();
    }
  }

  @Test
  void supportsSparqlCompiledOnClient() {
    Cluster cluster = server.createDriver(Serializers.GRAPHBINARY_V1);
    try {
      GraphTraversalSource g =
          AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(cluster));
      String sparql =
          "SELECT ?id WHERE { ?plant v:id 'TP-1' . ?plant e:feeds ?fed . ?fed v:id ?id }";
      int firstWave = server.getJson("impact?id=TP-1").at("/waves/0").asInt();
      assertThat(SparqlToGremlinCompiler.compile(g, sparql).toList().stream().map(String::valueOf))
          .containsExactlyInAnyOrderElementsOf(downstream.subList(0, firstWave));
    } finally {
      cluster.close();
    }
  }
}
