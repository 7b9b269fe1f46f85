package org.watergraph.web.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.cli.JarProcess;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.TestNetwork;
import org.watergraph.registry.Registry;
import org.watergraph.web.RawHttpConnection;

/** The jar in a heap of 256 MB, with 100,000 assets and the default limits. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SmallHeapIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int REQUEST_COUNT = Integer.getInteger("requests", 3000);
  private static final String GLOBAL_QUERY = "/api/circle?lng=0&lat=0&radius_deg=180";

  @TempDir static Path directory;
  private static JarProcess jar;
  private static int port;

  @BeforeAll
  static void startServer() throws IOException {
    // Eleven diamonds in a row have 2,048 tied paths.
    String diamonds =
        IntStream.range(0, 11)
            .mapToObj(i -> "d%1$d -> l%1$d -> d%2$d; d%1$d -> r%1$d -> d%2$d".formatted(i, i + 1))
            .collect(Collectors.joining("; "));
    try (Registry registry = Registry.openEmbedded(directory.resolve("data"))) {
      registry.replaceRecords(new NetworkGenerator(100_000, 1));
      registry.mergeRecords(TestNetwork.parse("source -> a -> b; " + diamonds).toRecords());
    }
    jar = new JarProcess(directory, Map.of(), "--port", "0");
    port = URI.create(jar.awaitUrl()).getPort();
  }

  @AfterEach
  void assertResponsiveWithoutLoggedErrors() throws IOException {
    assertThat(RawHttpConnection.get(port, "/api/impact?id=a").parseJson().get("count").asInt())
        .isEqualTo(1);
    assertThat(jar.readOutput()).doesNotContain("ERROR", "WARN", "Exception");
  }

  @AfterAll
  static void stopServer() {
    jar.close();
  }

  @Test
  void namesEachExceededLimit() {
    post("/api/outage", " ".repeat((8 << 20) + 1)).assertProblem(413, "8388608 bytes");
    post("/api/polygon", "{\"polygon\":" + "[".repeat(100_000)).assertProblem(413, "500");
    post("/api/polygon", createListBody("polygon", "{}", 2_000_000)).assertProblem(413, "600000");
    post("/api/polygon", createPolygonBody(100_001)).assertProblem(413, "100000 vertices");
    post("/api/outage", createListBody("ids", "\"a\"", 10_001)).assertProblem(413, "10000 ids");
    post("/api/distances", createListBody("ids", "\"a\"", 201)).assertProblem(413, "200 ids");
    post("/api/names", createListBody("ids", "\"a\"", 1_000_000)).assertProblem(413, "");
    RawHttpConnection.get(port, "/api/outage?" + "id=a&".repeat(14_000))
        .assertProblem(413, "65536 bytes");
    RawHttpConnection.get(port, "/api/path?from=d0&to=d11&weight=hops&all=true")
        .assertProblem(413, "1000 paths");
  }

  @Test
  void enforcesGremlinLimits() {
    postGremlin("g.V()" + " ".repeat(300_000)).assertProblem(413, "256 KB");
    postGremlin("g.V()." + "not(".repeat(200) + "out()" + ")".repeat(200))
        .assertProblem(413, "deep");

    postGremlin("g.V().repeat(both()).times(12).path().fold()").assertProblem(413, "memory limit");
  }

  @Test
  void limitsUploadSizeAndFileCount() throws IOException {
    try (RawHttpConnection connection = new RawHttpConnection(port)) {
      connection.sendHeaders(
          "POST /api/import",
          MultipartUploads.CONTENT_TYPE_HEADER,
          "Content-Length: " + (2L << 30));
      connection.readResponse().assertProblem(413, "1073741824");
    }
    MultipartUploads.uploadFiles(port, Collections.nCopies(201, new byte[] {'a'}))
        .assertProblem(413, "200");
    String id =
        MultipartUploads.uploadFiles(port, List.of(MultipartUploads.createZipOfEmptyFiles(10_001)))
            .parseJson()
            .get("id")
            .asString();
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(RawHttpConnection.get(port, "/api/import/" + id).body())
                    .contains("10,000 files"));
  }

  @Test
  void limitsEventStreamCount() {
    List<RawHttpConnection> streams =
        Stream.generate(() -> new RawHttpConnection(port).sendHeaders("GET /api/events"))
            .limit(200)
            .toList();
    try {
      assertThat(streams).allMatch(stream -> stream.readHeaders().status() == 200);
      RawHttpConnection.get(port, "/api/events", "Accept: text/event-stream")
          .assertProblem(503, "200 event");
    } finally {
      streams.forEach(RawHttpConnection::close);
    }
  }

  @Test
  @Order(1) // A closed event stream keeps its connection for some seconds.
  void queuesConnectionBeyondLimit() {
    List<RawHttpConnection> connections =
        Stream.generate(() -> new RawHttpConnection(port).sendHeaders("GET /settings.json"))
            .peek(RawHttpConnection::readResponse) // Avoids accept queue overflow.
            .limit(1000)
            .toList();
    try (RawHttpConnection next = new RawHttpConnection(port).sendHeaders("GET /api/status")) {
      CompletableFuture<RawHttpConnection.Response> response =
          CompletableFuture.supplyAsync(next::readResponse);
      await().during(Duration.ofMillis(500)).until(() -> !response.isDone());
      connections.forEach(RawHttpConnection::close);
      assertThat(response.join().status()).isEqualTo(200);
    } finally {
      connections.forEach(RawHttpConnection::close);
    }
  }

  @Test
  void enforcesEachTimeout() throws IOException {
    Map<String, String> settings =
        Map.of("WATERGRAPH_LIMITS_DEADLINE", "1ms", "SERVER_TOMCAT_CONNECTIONTIMEOUT", "1s");
    try (JarProcess shortTimeoutServer = new JarProcess(directory, settings, "--port", "0")) {
      int serverPort = URI.create(shortTimeoutServer.awaitUrl()).getPort();
      RawHttpConnection.get(serverPort, "/api/criticality").assertProblem(503, "deadline of 1 ms");
      try (RawHttpConnection idle = new RawHttpConnection(serverPort);
          RawHttpConnection stalled =
              new RawHttpConnection(serverPort)
                  .sendHeaders("POST /api/outage", "Content-Length: 9")) {
        stalled.send("{").readResponse().assertProblem(408, "too slow");
        try (RawHttpConnection large =
            new RawHttpConnection(serverPort)
                .sendHeaders("POST /api/names", "Content-Length: 100000")) {
          large.send("{").readResponse().assertProblem(408, "too slow");
        }
        assertThatThrownBy(idle::readResponse).hasCauseInstanceOf(EOFException.class);
      }
    }
  }

  @Test
  void disconnectsClientThatStopsReading() throws IOException {
    try (JarProcess shortTimeoutServer =
        new JarProcess(directory, Map.of("SERVER_TOMCAT_CONNECTIONTIMEOUT", "1s"), "--port", "0")) {
      int serverPort = URI.create(shortTimeoutServer.awaitUrl()).getPort();
      try (RawHttpConnection nonReadingClient =
          new RawHttpConnection(serverPort)
              .sendHeaders("GET " + GLOBAL_QUERY + "&format=geojson")) {
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () ->
                    RawHttpConnection.get(serverPort, "/actuator/prometheus")
                        .body()
                        .contains("uri=\"/api/circle\""));
        assertThat(nonReadingClient.readResponse().complete()).isFalse();
      }
    }
  }

  @Test
  void handlesConcurrentMaximumSizeBodies() throws Exception {
    String polygon = createPolygonBody(100_000);
    String largestBody = polygon + " ".repeat((8 << 20) - polygon.length());
    String manyObjectsBody =
        createListBody("rows", "{\"a\":\"%s\"}".formatted("x".repeat(48)), 140_000);
    List<Callable<Integer>> clients = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      clients.add(() -> post("/api/polygon?limit=1", largestBody).status());
      clients.add(() -> post("/api/polygon", manyObjectsBody).status());
    }
    assertThat(runConcurrently(clients))
        .containsOnly(200, 400)
        .filteredOn(s -> s == 200)
        .hasSize(8);
  }

  @Test
  void servesMixedQueriesToSixteenClients() throws Exception {
    List<String> queries =
        List.of(
            GLOBAL_QUERY,
            "/api/impact?id=a",
            GLOBAL_QUERY + "&format=geojson&limit=10000",
            "/api/isolate?id=b",
            "/api/graph",
            GLOBAL_QUERY + "&explain=true&draw=all&limit=1",
            "/api/criticality",
            "/api/search?q=1&limit=5");
    List<String> expectedBodies =
        queries.stream().map(target -> RawHttpConnection.get(port, target).body()).toList();
    List<Callable<Boolean>> clients = new ArrayList<>();
    for (int client = 0; client < 16; client++) {
      int first = client;
      clients.add(
          () ->
              IntStream.range(first, first + 4)
                  .map(index -> index % queries.size())
                  .allMatch(
                      queryIndex -> {
                        RawHttpConnection.Response response =
                            RawHttpConnection.get(port, queries.get(queryIndex));
                        return response.status() == 200
                            && response.body().equals(expectedBodies.get(queryIndex));
                      }));
    }
    assertThat(runConcurrently(clients)).containsOnly(true);
  }

  @Test
  void returnsResultOrProblemForMalformedRequests() throws IOException {
    RequestFuzzer fuzzer = new RequestFuzzer(SEED);
    Map<Integer, Integer> statuses = new TreeMap<>();
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < REQUEST_COUNT; i++) {
      String request = fuzzer.generateRequest();
      try (RawHttpConnection connection = new RawHttpConnection(port).send(request)) {
        // Shut down output after a possibly incomplete request, or the server waits for the rest.
        RawHttpConnection.Response response =
            (RequestFuzzer.isComplete(request) ? connection : connection.shutdownOutput())
                .readResponse();
        statuses.merge(response.status(), 1, Integer::sum);
        if (!isWellFormed(response)) {
          failures.add(
              abbreviateText(request)
                  + " -> "
                  + response.status()
                  + " "
                  + abbreviateText(response.body()));
        }
      } catch (UncheckedIOException e) {
        if (RequestFuzzer.isComplete(request) || !(e.getCause() instanceof EOFException)) {
          failures.add(abbreviateText(request) + " -> " + e);
        }
      }
    }
    assertThat(failures).as("seed %d", SEED).isEmpty();
    assertThat(statuses).containsKeys(200, 400, 404, 405, 413);
  }

  /**
   * The only valid 5xx statuses are 501 and 505, for an unknown transfer coding or HTTP version.
   */
  private static boolean isWellFormed(RawHttpConnection.Response response) {
    String type = response.headers().getOrDefault("Content-Type", "");
    if (response.status() < 400) {
      return response.complete() && (!type.contains("json") || response.parseJson().isObject());
    }
    return (response.status() < 500 || response.status() == 501 || response.status() == 505)
        && type.startsWith("application/problem+json")
        && response.parseJson().path("status").asInt() == response.status();
  }

  private static String abbreviateText(String text) {
    return text.replaceAll("(?s)(.)\\1{20,}", "$1…").replace("\r\n", "|");
  }

  private static <T> List<T> runConcurrently(List<Callable<T>> clients)
      throws InterruptedException {
    try (ExecutorService executor = Executors.newCachedThreadPool()) {
      return executor.invokeAll(clients).stream().map(Future::resultNow).toList();
    }
  }

  private static RawHttpConnection.Response post(String target, String json) {
    return RawHttpConnection.post(port, target, json);
  }

  private static RawHttpConnection.Response postGremlin(String script) {
    return post("/api/gremlin", "{\"gremlin\":\"" + script + "\"}");
  }

  private static String createListBody(String field, String item, int count) {
    return "{\"" + field + "\":[" + String.join(",", Collections.nCopies(count, item)) + "]}";
  }

  private static String createPolygonBody(int vertices) {
    return IntStream.range(0, vertices)
        .mapToDouble(i -> 2 * Math.PI * i / vertices)
        .mapToObj(angle -> "[" + (Math.cos(angle) - 66) + "," + (Math.sin(angle) + 18) + "]")
        .collect(Collectors.joining(",", "{\"polygon\":[", "]}"));
  }
}
