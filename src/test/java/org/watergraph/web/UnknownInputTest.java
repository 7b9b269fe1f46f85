package org.watergraph.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.registry.ExternalSqlClient;
import tools.jackson.databind.JsonNode;

/** Tests how the API handles an unknown parameter, field, value or schema. */
class UnknownInputTest extends AbstractServerTest {
  private static final String JSON_TYPE = "Content-Type: application/json";

  @Test
  void rejectsUnknownParameterOnEveryDocumentedEndpoint() {
    JsonNode paths = get("/v3/api-docs").parseJson().get("paths");
    assertThat(paths.propertyNames()).contains("/api/path", "/api/status", "/api/gremlin");
    for (String path : paths.propertyNames()) {
      if (!path.startsWith("/api/") || path.equals("/api/import")) {
        continue;
      }
      for (String method : paths.get(path).propertyNames()) {
        String target = path.replaceAll("\\{\\w+}", "1") + "?misspelt=1";
        try (RawHttpConnection connection = new RawHttpConnection(port)) {
          connection
              .sendHeaders(method.toUpperCase(Locale.ROOT) + " " + target, "Content-Length: 0")
              .readResponse()
              .assertProblem(400, "misspelt");
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"form-data; name=\"crs\"", "form-data; name=\"crs\"; filename=\"a.csv\""})
  void rejectsUnknownUploadPart(String disposition) {
    String form = "--b\r\nContent-Disposition: " + disposition + "\r\n\r\n4326\r\n--b--\r\n";
    try (RawHttpConnection connection = new RawHttpConnection(port)) {
      connection
          .sendHeaders(
              "POST /api/import",
              "Content-Type: multipart/form-data; boundary=b",
              "Content-Length: " + form.length())
          .send(form)
          .readResponse()
          .assertProblem(400, "crs");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"outage", "distances", "names", "gremlin", "import/1/check", "import/1/confirm"})
  void rejectsUnknownBodyField(String path) {
    post("/api/" + path, "{\"misspelt\": 1}", JSON_TYPE).assertProblem(400, "misspelt");
  }

  @Test
  void rejectsUnknownPolygonField() {
    post("/api/polygon", "{\"polygon\": [[0, 0], [1, 0], [0, 1]], \"explain\": true}")
        .assertProblem(400, "explain");
  }

  @Test
  void reportsUnknownValuesThatAffectResult() {
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
    sql.addAsset("well", "Well", 1, 1);
    sql.addAsset("tie", "Valve", 1, 1);
    sql.addAsset("house", "ServiceConnection", 1, 1);
    sql.addPipe("main", "well", "house");
    sql.addPipe("tie-in", "well", "tie");
    sql.addPipe("tie-out", "tie", "house");
    sql.updateAsset("tie", "status = 'ajar'");
    waitForStatus(status -> status.get("unknown_value_count").asInt() == 1);

    String expected =
        "[{\"id\":\"tie\",\"kind\":\"asset\",\"column\":\"status\",\"value\":\"ajar\"}]";
    assertThat(get("/api/status").parseJson().get("unknown_values")).hasToString(expected);
    await()
        .untilAsserted(
            () ->
                assertThat(get("/api/outage?pipe=main").parseJson().path("unknown_values"))
                    .hasToString(expected));
    assertThat(get("/api/isolate?pipe=main&limit=0").parseJson().get("unknown_values"))
        .hasToString(expected);
    assertThat(get("/api/outage?pipe=main&format=csv").body()).contains("unknown_values", "ajar");
    assertThat(get("/api/outage?id=P-1").parseJson().get("unknown_values")).isEmpty();

    sql.updateAsset("tie", "status = 'cerrada'");
    await()
        .untilAsserted(
            () ->
                assertThat(get("/api/outage?pipe=main").parseJson().get("dry"))
                    .hasToString("[\"house\"]"));
    assertThat(get("/api/outage?pipe=main").parseJson().get("unknown_values")).isEmpty();

    // An invalid latitude removes "tie" from the graph, so "house" appears to have no second
    // supply.
    sql.updateAsset("tie", "status = 'open', lat = 400");
    sql.updateAsset("house", "demand_lps = 'high'");
    await()
        .untilAsserted(
            () ->
                assertThat(
                        get("/api/outage?pipe=main")
                            .parseJson()
                            .get("unknown_values")
                            .valueStream()
                            .map(
                                value ->
                                    value.get("id").asString()
                                        + " "
                                        + value.get("column").asString()))
                    .containsExactlyInAnyOrder("tie lat", "house demand_lps"));
    sql.updateAsset("tie", "lat = 1");
    sql.updateAsset("house", "demand_lps = NULL");
    waitForStatus(status -> status.get("unknown_value_count").asInt() == 0);
  }

  @Test
  void reportsRebuiltTableInHealthStatusAndResultsUntilRepaired() {
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
    sql.update(
        "BEGIN; CREATE TABLE t AS SELECT * FROM ASSET_DETAIL; DROP TABLE ASSET_DETAIL;"
            + " ALTER TABLE t RENAME TO ASSET_DETAIL; COMMIT;");
    sql.updateAsset("TP-1", "status = 'closed'");
    waitForStatus(status -> status.path("sync_error").asString("").contains("ASSET_CHANGED"));
    assertThat(get("/actuator/health").status()).isEqualTo(503);
    assertThat(get("/actuator/health/readiness").status()).isEqualTo(200);
    RawHttpConnection.Response stale = get("/api/impact?id=TP-1");
    assertThat(stale.parseJson().get("sync_error").asString()).contains("triggers are missing");
    assertThat(stale.headers().keySet()).anyMatch("WaterGraph-Stale"::equalsIgnoreCase);

    sql.restoreSqliteTriggers();
    waitForStatus(status -> !status.has("sync_error"));
    assertThat(get("/api/impact?id=TP-1").parseJson().get("count").asInt()).isZero();
    await().until(() -> get("/actuator/health").status() == 200);
  }

  private void waitForStatus(Predicate<JsonNode> condition) {
    await().atMost(Duration.ofMinutes(1)).until(() -> get("/api/status").parseJson(), condition);
  }
}
