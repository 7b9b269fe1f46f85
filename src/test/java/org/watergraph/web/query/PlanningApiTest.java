package org.watergraph.web.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.Registry;
import org.watergraph.web.AbstractServerTest;
import tools.jackson.databind.JsonNode;

class PlanningApiTest extends AbstractServerTest {
  private static final String NETWORK = "source - V1 - c1 - a - V2 - c2 - c3 - V3 - tank - c4";

  @Autowired Registry registry;

  @Test
  void ranksSegmentsAndDrawsAllOfThem() {
    loadNetwork(TestNetwork.parse(NETWORK).toRecords());
    JsonNode segments = fetchJson("segments?limit=1&draw=all");
    assertThat(segments.get("count").asInt()).isEqualTo(4);
    assertThat(segments.get("ranking")).hasSize(1);
    assertThat(segments.at("/ranking/0").toString())
        .contains(
            "\"customers\":2,\"properties\":2,\"on_storage\":1,\"close_count\":2,\"critical\":0,\"length_m\":3");
    assertThat(segments.at("/drawing/segments/pipes").findValuesAsString("rank"))
        .hasSize(9)
        .containsOnly("1", "2", "3", "4");
    assertThat(segments.get("notices")).isEmpty();
    assertThat(get("/api/segments?format=csv").body().lines()).hasSize(5);
    assertThat(listNotices("segments?order=risk")).containsExactly("no_breaks");
  }

  @Test
  void boundsTheDrawingOfALargeNetwork() {
    loadNetwork(new NetworkGenerator(8000, 1));
    JsonNode overview = fetchJson("segments?limit=1&draw=all");
    assertThat(overview.at("/drawing/segments/pipes")).isEmpty();
    assertThat(overview.at("/drawing/segments/cells").findValuesAsString("rank"))
        .contains("1")
        .hasSizeLessThanOrEqualTo(4096);
    double lng = overview.at("/ranking/0/lng").asDouble();
    double lat = overview.at("/ranking/0/lat").asDouble();
    JsonNode layer =
        fetchJson(
                "segments?limit=0&draw=%s,%s,%s,%s"
                    .formatted(lng - 1e-3, lat - 1e-3, lng + 1e-3, lat + 1e-3))
            .at("/drawing/segments");
    assertThat(layer.get("clipped").asBoolean()).isTrue();
    assertThat(layer.get("pipes").findValuesAsString("rank")).contains("1");
  }

  @Test
  void readsBreaksAndOperationsFromHistory() {
    LocalDate today = LocalDate.now(ZoneId.systemDefault());
    loadNetwork(
        new RecordStream() {
          @Override
          public Provenance provenance() {
            return Provenance.SURVEYED;
          }

          @Override
          public void writeTo(Sink sink) {
            TestNetwork.parse(NETWORK.replace("V2", "V8")).toRecords().writeTo(sink);
            sink.acceptHistory(new HistoryEntry("c1>a", today.minusYears(4), "Burst", null));
            sink.acceptHistory(new HistoryEntry("V1>c1", today, "leak", null));
            sink.acceptHistory(new HistoryEntry("c2>c3", today, "inspection", null));
            sink.acceptHistory(new HistoryEntry("V8", LocalDate.of(2024, 3, 1), "Exercised", null));
            sink.acceptHistory(new HistoryEntry("V8", LocalDate.of(2020, 3, 1), "operated", null));
          }
        });
    JsonNode ranking = fetchJson("segments?order=risk").get("ranking");
    assertThat(ranking.at("/0/customers").asInt()).isEqualTo(1);
    assertThat(ranking.at("/0/risk").asDouble()).isCloseTo(0.5, within(1e-3));
    assertThat(ranking.at("/1/risk").asDouble()).isZero();
    assertThat(fetchJson("valves").findValuesAsString("last_operated")).contains("2024-03-01");
    assertThat(get("/api/valves?format=csv").body())
        .contains("order,added_customers,pipe,last_operated")
        .containsPattern("V8,.*,2,a>V8,2024-03-01");
  }

  @Test
  void followsFieldState() {
    loadNetwork(TestNetwork.parse("source - V4 - c1 - V5 - c2 - V6 - well").toRecords());
    assertThat(fetchJson("segments").at("/ranking/0/customers").asInt()).isEqualTo(1);
    String operations =
        "/api/incidents/"
            + post("/api/incidents", "{\"title\":\"Leak\",\"ids\":[\"c1\"]}").parseJson().get("id")
            + "/operations";
    post(operations, "{\"id\":\"V5\",\"action\":\"stuck\"}");
    assertThat(fetchJson("segments").at("/ranking/0/customers").asInt()).isEqualTo(2);
    assertThat(fetchJson("reach?id=c1").get("close").toString()).isEqualTo("[\"V4\",\"V6\"]");
    post(operations, "{\"id\":\"V5\",\"action\":\"close\",\"at\":\"2026-05-01T12:00:00Z\"}");
    post(operations, "{\"id\":\"V5\",\"action\":\"open\",\"at\":\"2026-05-03T12:00:00Z\"}");
    post(operations, "{\"action\":\"void\",\"entry\":1}");
    post(operations, "{\"id\":\"V5\",\"action\":\"open\",\"at\":\"2026-06-03T12:00:00Z\"}");
    post(operations, "{\"action\":\"void\",\"entry\":5}");
    assertThat(fetchJson("segments").at("/ranking/0/customers").asInt()).isEqualTo(1);
    assertThat(fetchJson("valves").findValuesAsString("last_operated"))
        .singleElement()
        .asString()
        .startsWith("2026-05-0");
  }

  @Test
  void proposesASiteAndTriesItInAnIsolation() {
    loadNetwork(TestNetwork.parse("source - V1 - c1 - c2 - V2 - well").toRecords());
    JsonNode plan = fetchJson("valve-sites?count=1");
    assertThat(plan.get("mean_customers").asDouble()).isCloseTo(1.2, within(1e-9));
    assertThat(plan.at("/sites/0/pipe").asString()).isEqualTo("c1>c2");
    assertThat(plan.at("/sites/0/mean_customers").asDouble()).isCloseTo(0.6, within(1e-9));
    assertThat(listNotices("valve-sites?count=20")).containsExactly("no_more_sites");

    String site = "&add_valve=c1%3Ec2&add_valve_at=c2";
    JsonNode isolation = fetchJson("isolate?id=c2&draw=all" + site);
    assertThat(isolation.get("close").toString()).contains("new:c1>c2:c2", "V2");
    assertThat(isolation.at("/summary/out/customers").asInt()).isEqualTo(1);
    assertThat(get("/api/isolate?id=c2&format=csv" + site).body())
        .contains("close,asset,new:c1>c2:c2,,Valve");
    assertThat(fetchJson("isolate?id=c2").at("/summary/out/customers").asInt()).isEqualTo(2);
    get("/api/isolate?id=c2&add_valve=c1%3Ec2").assertProblem(400, "add_valve_at");
    get("/api/isolate?id=c2&add_valve=c1%3Ec2&add_valve_at=V1").assertProblem(400, "not an end");
    get("/api/valve-sites?count=101").assertProblem(400, "count");
  }

  @Test
  void reportsMissingValvesCustomersAndSupply() {
    loadNetwork(TestNetwork.parse("source - a - b").toRecords());
    for (String path : List.of("segments", "valves", "valve-sites")) {
      assertThat(listNotices(path)).contains("no_valves", "no_customers");
    }
    loadNetwork(TestNetwork.parse("c1 - V1 - c2").toRecords());
    get("/api/segments").assertProblem(400, "no source and no tank");
  }

  @Test
  void listsTheNoticeOfAContamination() {
    loadNetwork(TestNetwork.parse(NETWORK).toRecords());
    JsonNode reach = fetchJson("reach?id=c3&limit=0");
    assertThat(reach.at("/summary/normal/customers").asInt()).isEqualTo(1);
    assertThat(reach.at("/summary/possible/customers").asInt()).isEqualTo(3);
    assertThat(reach.at("/summary/notice/customers").asInt()).isEqualTo(4);
    assertThat(reach.get("close")).hasSize(2);
    assertThat(get("/api/reach?id=c3&format=csv&rows=customers").body().lines()).hasSize(5);

    JsonNode area = post("/api/polygon", reach.get("polygon").toString()).parseJson();
    assertThat(area.at("/summary/customers").asInt()).isEqualTo(4);
    assertThat(area.at("/replacement/unpriced").asInt()).isEqualTo(10);
    get("/api/reach").assertProblem(400, "id, pipe");
  }

  private void loadNetwork(RecordStream records) {
    registry.replaceRecords(records);
    long version = registry.readVersion().version();
    await().until(() -> fetchJson("status").path("version").asLong(0) >= version);
  }

  private List<String> listNotices(String target) {
    return fetchJson(target).get("notices").findValuesAsString("code");
  }

  private JsonNode fetchJson(String target) {
    return get("/api/" + target).parseJson();
  }
}
