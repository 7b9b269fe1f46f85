package org.watergraph.web.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.watergraph.web.AbstractServerTest;
import org.watergraph.web.RawHttpConnection;
import tools.jackson.databind.JsonNode;

class IncidentApiTest extends AbstractServerTest {
  private String createIncident(String body) {
    RawHttpConnection.Response response = post("/api/incidents", body);
    assertThat(response.status()).as(response.body()).isEqualTo(201);
    return "/api/incidents/" + response.parseJson().get("id").asLong();
  }

  private JsonNode logOperation(String incident, String action, String valve, String at) {
    RawHttpConnection.Response response =
        post(
            incident + "/operations",
            "{\"id\":\"%s\",\"action\":\"%s\",\"at\":\"%s\",\"user\":\"Crew 2\"}"
                .formatted(valve, action, at));
    assertThat(response.status()).as(response.body()).isEqualTo(200);
    return response.parseJson();
  }

  @Test
  void runsBreakFromPlanToReport() {
    String before = get("/api/impact?id=TK-3").body();
    String contents = get("/api/contents/assets").body();
    String incident = createIncident("{\"title\":\"Burst\",\"pipes\":[\"L-17\"]}");
    logOperation(incident, "close", "V-2", "2026-05-01T08:00:00Z");
    JsonNode isolated = logOperation(incident, "close", "V-3", "2026-05-01T10:30:00+02:00");

    assertThat(isolated.at("/summary/out/customers").asInt()).isEqualTo(2);
    assertThat(isolated.at("/log/1/at").asString()).isEqualTo("2026-05-01T08:30:00Z");
    assertThat(isolated.at("/log/1/user").asString()).isEqualTo("Crew 2");
    assertThat(isolated.at("/log/1/self_declared").asBoolean()).isTrue();
    assertThat(get("/api/impact?id=TK-3").body()).isNotEqualTo(before);
    assertThat(get("/api/contents/assets").body()).isEqualTo(contents);
    assertThat(get("/api/isolate?pipe=L-17").parseJson().at("/summary/out/customers").asInt())
        .isEqualTo(2);
    assertThat(get("/api/isolate?pipe=L-17").parseJson().get("keep_closed")).hasSize(2);
    assertThat(get("/api/isolate?incident=" + isolated.get("id")).parseJson().get("close"))
        .hasSize(2);
    assertThat(get("/api/field-state").parseJson().get("valves").findValuesAsString("id"))
        .containsExactly("V-2", "V-3");
    assertThat(get("/api/asset?id=V-2").parseJson().get("history").findValuesAsString("user"))
        .containsExactly("Crew 2");
    post(incident + "/complete", "{}").assertProblem(409, "'V-2' is still closed");

    logOperation(incident, "open", "V-3", "2026-05-01T12:30:00Z");
    logOperation(incident, "open", "V-2", "2026-05-01T12:40:00Z");
    assertThat(post(incident + "/complete", "").parseJson().get("state").asString())
        .isEqualTo("completed");

    assertThat(get("/api/impact?id=TK-3").body()).isEqualTo(before);
    JsonNode report = get(incident + "/report").parseJson();
    assertThat(report.get("property_minutes").asInt()).isEqualTo(2 * 240);
    assertThat(report.at("/properties_over_hours/3").asInt()).isEqualTo(2);
    assertThat(
            get("/api/reports/interruptions?from=2026-05-01T12:00:00Z&to=2026-06-01T00:00:00Z")
                .parseJson()
                .get("property_minutes")
                .asInt())
        .isEqualTo(2 * 30);
    assertThat(get(incident + "/report?format=csv&zone=America/Puerto_Rico").body())
        .contains("SC-2,1,2026-05-01T04:30:00-04:00,2026-05-01T08:30:00-04:00,240,240");
    assertThat(
            get("/api/incidents?state=completed")
                .parseJson()
                .get("incidents")
                .findValuesAsString("title"))
        .contains("Burst");
  }

  @Test
  void rejectsInvalidInputAndLogsNothing() {
    post("/api/incidents", "{}").assertProblem(400, "ids, pipes");
    post("/api/incidents", "{\"pipes\":[\"none\"]}")
        .assertProblem(404, "pipes: there is no pipe 'none'");
    post("/api/incidents", "{\"ids\":[\"J-1\"],\"skip\":[\"J-2\"]}").assertProblem(400, "skip");
    post(
            "/api/incidents",
            "{\"ids\":[\"J-1\"],\"start\":\"2030-01-02T00:00:00Z\",\"end\":\"2030-01-01T00:00:00Z\"}")
        .assertProblem(400, "end");
    get("/api/incidents/x").assertProblem(404, "no incident");
    get("/api/incidents?state=open").assertProblem(400, "state");
    String incident =
        createIncident(
            "{\"ids\":[\"J-1\"],\"start\":\"2999-01-01T00:00:00Z\",\"end\":\"2999-01-02T00:00:00Z\"}");
    String operations = incident + "/operations";
    post(operations, "{\"id\":\"V-99\",\"action\":\"close\"}").assertProblem(404, "V-99");
    post(operations, "{\"id\":\"V-1\",\"action\":\"shut\"}").assertProblem(400, "action");
    post(operations, "{\"action\":\"close\"}").assertProblem(400, "id");
    post(operations, "{\"id\":\"V-1\",\"action\":\"close\",\"at\":\"2999-01-01T00:00:00Z\"}")
        .assertProblem(400, "future");
    post(operations, "{\"id\":\"V-1\",\"action\":\"close\",\"at\":\"2026-01-01T00:00:00\"}")
        .assertProblem(400, "at");
    post(operations, "{\"id\":\"V-1\",\"action\":\"close\",\"nota\":\"x\"}")
        .assertProblem(400, "nota");
    assertThat(get(incident).parseJson().get("log")).isEmpty();
    assertThat(get(incident).parseJson().get("state").asString()).isEqualTo("planned");
    assertThat(post(incident + "/cancel", "{}").parseJson().get("state").asString())
        .isEqualTo("cancelled");
  }
}
