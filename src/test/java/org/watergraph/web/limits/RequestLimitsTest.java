package org.watergraph.web.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestPropertySource;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.web.AbstractServerTest;
import org.watergraph.web.RawHttpConnection;

/** Runs the server with stub endpoints that block until released, or fail on request. */
@TestPropertySource(
    properties = {
      "watergraph.limits.heavy=1",
      "watergraph.limits.queue=2",
      "watergraph.limits.deadline=10m",
      "watergraph.limits.body=200KB"
    })
@Import(RequestLimitsTest.StubController.class)
class RequestLimitsTest extends AbstractServerTest {
  private static final String IDS = "{\"ids\": [\"TP-1\"]}";

  private final List<RawHttpConnection> connections = new ArrayList<>();
  @Autowired StubController controller;
  @Autowired MeterRegistry meters;

  @RestController
  static class StubController {
    final AtomicInteger runningCount = new AtomicInteger();
    volatile boolean done;

    @RequestMapping("/api/trial/work")
    String blockUntilDone() {
      runningCount.incrementAndGet();
      try {
        while (!done) {
          Deadline.checkCurrent();
        }
        return "done";
      } finally {
        runningCount.decrementAndGet();
      }
    }

    @GetMapping("/api/trial/download")
    void startDownload(HttpServletResponse response) throws IOException {
      response.flushBuffer();
      blockUntilDone();
    }

    @GetMapping("/api/trial/fail")
    void failAfterRows(
        @RequestParam int rows, @RequestParam String by, HttpServletResponse response)
        throws IOException {
      response.setHeader("Content-Disposition", "attachment");
      response.getOutputStream().print("a,b\r\n".repeat(rows));
      switch (by) {
        case "heap" -> throw new OutOfMemoryError("on purpose");
        case "outage" -> throw new ServiceUnavailableException("The registry is away");
        default -> throw new IllegalStateException("hush");
      }
    }
  }

  @BeforeEach
  void resetController() {
    controller.done = false;
  }

  @AfterEach
  void assertPermitsReleased() {
    connections.forEach(RawHttpConnection::close);
    controller.done = true;
    Stream.of("working", "waiting", "sending").forEach(state -> awaitHeavyRequestCount(state, 0));
  }

  @Test
  void queuesHeavyRequestsAndServesSmallOnes() {
    List<RawHttpConnection> heavy =
        Stream.generate(() -> startRequest("GET /api/trial/work")).limit(3).toList();
    awaitHeavyRequestCount("waiting", 2);
    awaitHeavyRequestCount("working", 1);

    assertThat(get("/api/impact?id=TP-1").status()).isEqualTo(200);
    assertThat(post("/api/outage", IDS).status()).isEqualTo(200);
    RawHttpConnection.Response rejected = get("/api/trial/work");
    rejected.assertProblem(503, "too many heavy requests");
    assertThat(rejected.headers()).containsKey("Retry-After");

    controller.done = true;
    assertThat(heavy)
        .allSatisfy(connection -> assertThat(connection.readResponse().body()).isEqualTo("done"));
  }

  @Test
  void cancelsRunningAndQueuedRequestsOnDisconnect() {
    RawHttpConnection working = startRequest("GET /api/trial/work");
    awaitHeavyRequestCount("working", 1);
    RawHttpConnection withBody =
        startRequest("POST /api/trial/work", "Content-Length: 2").send("{}");
    RawHttpConnection chunked =
        startRequest("POST /api/trial/work", "Transfer-Encoding: chunked")
            .send("2\r\n{}\r\n0\r\n\r\n");
    awaitHeavyRequestCount("waiting", 2);

    withBody.close();
    chunked.close();
    awaitHeavyRequestCount("waiting", 0);
    working.close();
    await().atMost(Duration.ofMinutes(1)).until(() -> controller.runningCount.get() == 0);
  }

  @Test
  void doesNotTreatPipelinedRequestAsDisconnect() {
    RawHttpConnection withoutBody = startRequest("GET /api/trial/work");
    RawHttpConnection withBody =
        startRequest("POST /api/trial/work", "Content-Length: 2").send("{}");
    awaitHeavyRequestCount("waiting", 1);
    withoutBody.sendHeaders("GET /api/status");
    withBody.sendHeaders("GET /api/status");

    await().during(Duration.ofMillis(400)).until(() -> controller.runningCount.get() == 2);
    controller.done = true;
    assertThat(withoutBody.readResponse().body()).isEqualTo("done");
    assertThat(withBody.readResponse().body()).isEqualTo("done");
  }

  @Test
  void admitsHeavyRequestDuringDownload() {
    startRequest("GET /api/trial/download");
    awaitHeavyRequestCount("sending", 1);
    startRequest("GET /api/trial/work");
    awaitHeavyRequestCount("working", 1);
    awaitHeavyRequestCount("waiting", 0);
  }

  @Test
  void appliesSeparateDeadlinesToQueryAndDownload() {
    RequestLimits limits =
        new RequestLimits(
            DataSize.ofMegabytes(1), Duration.ofMillis(20), Duration.ofMillis(40), 1, 0);
    for (boolean responseCommitted : List.of(false, true)) {
      try (Deadline deadline =
          new AdmissionController(limits).openDeadline(() -> false, () -> responseCommitted)) {
        assertThatThrownBy(controller::blockUntilDone)
            .hasMessageEndingWith(responseCommitted ? "40 ms" : "20 ms");
      }
    }
  }

  @Test
  void limitsFixedLengthAndChunkedBodies() {
    for (int size : List.of(IDS.length(), 65_535, 65_536, 65_537, 204_800, 204_801)) {
      String body = " ".repeat(size - IDS.length()) + IDS;
      RawHttpConnection chunked = startRequest("POST /api/outage", "Transfer-Encoding: chunked");
      chunked.send(Integer.toHexString(size) + "\r\n" + body + "\r\n0\r\n\r\n");
      for (RawHttpConnection.Response response :
          List.of(post("/api/outage", body), chunked.readResponse())) {
        if (size <= 204_800) {
          assertThat(response.status()).as("%d bytes", size).isEqualTo(200);
        } else {
          response.assertProblem(413, "limit of 204800 bytes");
        }
      }
    }
  }

  @Test
  void servesQueriesDespiteSlowSenders() {
    for (int i = 0; i < 200; i++) {
      startRequest("POST /api/outage", "Content-Length: 100").send("{");
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(countRequestTimeouts())
                    .isGreaterThanOrEqualTo(200 - RequestBodyLimiter.MAX_BLOCKING_READS));
    assertThat(get("/api/impact?id=TP-1").status()).isEqualTo(200);
    assertThat(post("/api/outage", IDS).status()).isEqualTo(200);
  }

  @Test
  void returnsOnlyProblemWhenUncommittedResponseFails() {
    get("/api/trial/fail?rows=9&by=heap").assertProblem(503, "too little heap");
    get("/api/trial/fail?rows=9&by=outage").assertProblem(503, "is away");
    RawHttpConnection.Response internalError = get("/api/trial/fail?rows=9&by=bug");
    internalError.assertProblem(500, "Its log says why");
    assertThat(internalError.headers()).doesNotContainKey("Content-Disposition");
  }

  @Test
  void marksFailedCommittedResponseAsIncomplete() {
    for (String cause : List.of("heap", "outage", "bug")) {
      String target = "/api/trial/fail?rows=9000&by=" + cause;
      RawHttpConnection.Response response = get(target);
      assertThat(response.complete()).isFalse();
      try (RawHttpConnection http10Connection =
          new RawHttpConnection(port)
              .send("GET " + target + " HTTP/1.0\r\nHost: localhost\r\n\r\n")) {
        assertThat(List.of(response.body(), http10Connection.readResponse().body()))
            .allMatch(
                body ->
                    body.endsWith(
                        "a,b\r\n\n\"INCOMPLETE: this answer failed part way. Ask again.\n"));
      }
    }
  }

  @Test
  void formatsTomcatErrorsAsProblems() throws IOException {
    get("/api/impact?id=%zz").assertProblem(400, "query");
    get("/api/asset?id=%ff").assertProblem(400, "query");
    get("/api/impact?id=a b").assertProblem(400, "percent-encoded");
    get("/api/impact?id=" + "a".repeat(70_000)).assertProblem(413, "65536 bytes");
    startRequest("TRACE /").readResponse().assertProblem(405, "TRACE");
    startRequest("POST /api/outage", "Content-Length: 9")
        .send("{")
        .shutdownOutput()
        .readResponse()
        .assertProblem(400, "cut short");
    startRequest("POST /api/names", "Content-Length: 100000")
        .send("{\"ids\": [\"TP-1\",")
        .shutdownOutput()
        .readResponse()
        .assertProblem(400, "cut short");
    startRequest("POST /api/outage", "Transfer-Encoding: chunked")
        .send("zz\r\n")
        .readResponse()
        .assertProblem(400, "");
    startRequest("POST /api/outage", "Content-Type: multipart/form-data")
        .readResponse()
        .assertProblem(415, "import");
  }

  @Test
  void acceptsThousandsOfIdsInUrl() {
    assertThat(get("/api/outage?id=TP-1" + "&id=TK-1".repeat(5000)).status()).isEqualTo(200);
  }

  @Test
  void exportsLatencyRegionAndLagMetrics() {
    get("/api/circle?lng=-66.10&lat=18.39&radius_deg=0.06");
    await()
        .untilAsserted(
            () ->
                assertThat(get("/actuator/prometheus").body())
                    .contains(
                        "http_server_requests_seconds_count{status=\"200\",uri=\"/api/circle\"} 1",
                        "watergraph_region_cells_sum 12.0",
                        "watergraph_region_candidates_count 1",
                        "watergraph_region_hits_sum 7.0",
                        "watergraph_graph_assets 39.0",
                        "watergraph_sync_lag_seconds "));
  }

  private RawHttpConnection startRequest(String methodAndTarget, String... headers) {
    connections.add(new RawHttpConnection(port).sendHeaders(methodAndTarget, headers));
    return connections.getLast();
  }

  private long countRequestTimeouts() {
    return meters
        .find("http.server.requests")
        .tags("uri", "none", "status", "408")
        .timers()
        .stream()
        .mapToLong(timer -> timer.count())
        .sum();
  }

  private void awaitHeavyRequestCount(String state, int count) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(
            () ->
                meters.get("watergraph.heavy.requests").tag("state", state).gauge().value()
                    == count);
  }
}
