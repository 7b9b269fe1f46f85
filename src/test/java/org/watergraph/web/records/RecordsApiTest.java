package org.watergraph.web.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.watergraph.WaterGraph;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.sync.GraphVerifier;
import org.watergraph.sync.RemoteGraph;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs a server on the demo. The first test needs unmodified data, and the last test stops the
 * server.
 */
@Timeout(120)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RecordsApiTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @TempDir static Path dataDirectory;
  private static ConfigurableApplicationContext server;
  private static String url;
  private static ExternalSqlClient sql;

  @BeforeAll
  static void startServer() {
    server =
        SpringApplication.run(
            WaterGraph.class,
            "--watergraph.data=" + dataDirectory,
            "--server.port=0",
            "--watergraph.events.max-streams=2");
    url = "http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port");
    sql = ExternalSqlClient.forDirectory(dataDirectory);
    await().until(() -> get("/actuator/health/readiness").statusCode() == 200);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  private static ConditionFactory await() {
    return Awaitility.await().atMost(Duration.ofMinutes(1));
  }

  private static HttpRequest.Builder buildRequest(String path) {
    return HttpRequest.newBuilder(URI.create(url + path));
  }

  private static HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HTTP.send(buildRequest(path).build(), BodyHandlers.ofString());
  }

  private static HttpResponse<String> post(String path, String body) throws Exception {
    return HTTP.send(
        buildRequest(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        BodyHandlers.ofString());
  }

  private static JsonNode fetchJson(String path) throws Exception {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body());
  }

  private static HttpResponse<Stream<String>> openEventStream(String lastEventId) throws Exception {
    HttpRequest.Builder request = buildRequest("/api/events").header("Accept", "text/event-stream");
    if (lastEventId != null) {
      request.header("Last-Event-ID", lastEventId);
    }
    return await()
        .until(
            () -> HTTP.send(request.build(), BodyHandlers.ofLines()), r -> r.statusCode() == 200);
  }

  private static String readNextChange(HttpResponse<Stream<String>> stream) {
    return stream.body().filter(line -> line.startsWith("data:")).findFirst().orElseThrow();
  }

  @Test
  @Order(0)
  void describesTheDemo() throws Exception {
    JsonNode status = fetchJson("/api/status");
    assertThat(status.toString())
        .contains(
            "\"assets\":39", "\"pipes\":55", "\"store\":\"memory\"", "\"direction\":\"given\"")
        .contains(
            "\"extent\":[-66.304,18.3,-65.932,18.447]", "\"sync_lag_ms\"", "\"seeded_at\":\"2")
        .contains("{\"available\":true,\"demo\":true,\"importable\":true}");
  }

  @Test
  void returnsCompleteRecords() throws Exception {
    JsonNode plant = fetchJson("/api/asset?id=TP-1");
    assertThat(plant.get("name").asString()).isEqualTo("Planta de Filtros Bayamón");
    assertThat(plant.get("install_date").asString()).isEqualTo("1977-07-21");
    assertThat(plant.get("head_m").asDouble()).isEqualTo(78.6);
    assertThat(fetchJson("/api/pipe?id=L-1").get("roughness").asDouble()).isEqualTo(120);
    assertThat(plant.at("/specs/data_source").asString()).isEqualTo("synthetic");
    assertThat(plant.at("/history/0/kind").asString()).isEqualTo("inspection");
    assertThat(plant.has("problems")).isFalse();

    JsonNode pipe = fetchJson("/api/pipe?id=L-1");
    assertThat(pipe.toString()).contains("\"from\":\"TP-1\",\"to\":\"TK-1\",\"two_way\":false");
    assertThat(pipe.get("length_m").asDouble()).isBetween(3362.0, 3363.0);
  }

  @Test
  void reportsInvalidValue() throws Exception {
    sql.updateAsset("J-14", "health = 'good'");
    JsonNode asset = fetchJson("/api/asset?id=J-14");
    assertThat(asset.has("health")).isFalse();
    assertThat(asset.at("/problems/0").asString()).contains("health is 'good'");
  }

  @Test
  void searchesAndResolvesNames() throws Exception {
    assertThat(fetchJson("/api/search?q=BAYAMON").at("/results/0/id").asString()).isEqualTo("TP-1");
    JsonNode pipes = fetchJson("/api/search?q=l-1&limit=1");
    assertThat(pipes.get("count").asInt()).isEqualTo(11);
    assertThat(pipes.get("results")).hasSize(1);
    assertThat(pipes.at("/results/0").toString())
        .contains("\"kind\":\"pipe\",\"id\":\"L-1\"", "\"lng\":-66.1");
    assertThat(fetchJson("/api/search?q=%25").get("count").asInt()).isZero();
    assertThat(post("/api/names", "{\"ids\": [\"SC-2\", \"none\"]}").body())
        .isEqualTo("{\"names\":{\"SC-2\":\"Hospital Dorado\"}}");
  }

  @Test
  void returnsLocationsOfKnownIdsOnly() throws Exception {
    String body = "{\"ids\": [\"SC-2\", \"none\", \"SC-2\"], \"pipes\": [\"L-1\"]}";
    assertThat(post("/api/locations", body).body())
        .containsOnlyOnce("\"id\":\"SC-2\",\"kind\":\"asset\",\"name\":\"Hospital Dorado\"")
        .contains(
            "\"kind\":\"pipe\",\"diameter_mm\":" + fetchJson("/api/pipe?id=L-1").get("diameter_mm"))
        .doesNotContain("none");
    assertThat(post("/api/locations", "{\"ids\": [null]}").statusCode()).isEqualTo(400);
  }

  @Test
  void documentsEndpointsInOpenApi() throws Exception {
    assertThat(fetchJson("/v3/api-docs").get("paths").propertyNames())
        .contains("/api/asset", "/api/names", "/api/events");
  }

  @Test
  void rejectsInvalidRequests() throws Exception {
    assertThat(get("/api/asset?id=tp-1").statusCode()).isEqualTo(404);
    assertThat(get("/api/pipe?id=TP-1").statusCode()).isEqualTo(404);
    for (String path : new String[] {"asset", "search?q=", "search?q=a&limit=-1", "contents/x"}) {
      assertThat(get("/api/" + path).statusCode()).as(path).isEqualTo(400);
    }
    assertThat(post("/api/names", "{\"ids\": [null]}").statusCode()).isEqualTo(400);
  }

  @Test
  void failsOnlyRecordRequestsWhileRegistryIsUnavailable() throws Exception {
    sql.execute("ALTER TABLE REGISTRY_STATE RENAME TO AWAY");
    try {
      await().until(() -> get("/api/asset?id=TP-1").statusCode() == 503);
      assertThat(fetchJson("/api/impact?id=TP-1").get("count").asInt()).isEqualTo(25);
      assertThat(fetchJson("/api/status").at("/registry/available").asBoolean()).isFalse();
      assertThat(get("/actuator/health/readiness").statusCode()).isEqualTo(200);
    } finally {
      sql.execute("ALTER TABLE AWAY RENAME TO REGISTRY_STATE");
    }
    await().until(() -> get("/api/asset?id=TP-1").statusCode() == 200);
  }

  @Test
  void supportsRemoteGraphVerification() throws Exception {
    sql.updatePipe("L-2", "geometry = 'LINESTRING (-66.168 18.428, -66.15 18.43, -66.128 18.42)'");
    Registry registry = server.getBean(Registry.class);
    await()
        .until(
            () ->
                new RemoteGraph(url, null)
                    .position()
                    .equals(registry.getChangeFeed().readHeadPosition()));
    var result =
        GraphVerifier.verifyGraph(
            registry.getChangeFeed(), () -> new RemoteGraph(url, null), Duration.ZERO);
    assertThat(result.drift()).isEmpty();
    assertThat(result.pipeCount()).isEqualTo(55);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void streamsChangesToABoundedNumberOfClientsUntilItStops() throws Exception {
    var reconnected = openEventStream("0");
    assertThat(reconnected.body().anyMatch(("data:{\"version\":" + getHeadVersion() + "}")::equals))
        .isTrue();
    var first = openEventStream(null);
    assertThat(get("/api/events").statusCode()).isEqualTo(503);

    sql.updateAsset("V-1", "health = 0.5");
    assertThat(readNextChange(first)).isEqualTo("data:{\"version\":" + getHeadVersion() + "}");

    first.body().close();
    var last = openEventStream(null);
    server.close();
    // A stream that had blocked the shutdown would have been aborted, and reading it would throw.
    assertThat(last.body().toList()).contains(":open");
  }

  private static long getHeadVersion() {
    return server.getBean(Registry.class).getChangeFeed().readHeadPosition().version();
  }
}
