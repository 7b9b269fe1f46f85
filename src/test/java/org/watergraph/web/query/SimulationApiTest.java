package org.watergraph.web.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.watergraph.WaterGraph;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.web.RawHttpConnection;
import tools.jackson.databind.JsonNode;

/**
 * The source fills tank T, which supplies LOW and HIGH with 36 m3/h. HIGH has a pressure of 13 m
 * plus the tank's level. SIDE has a main of its own, and a closed tie to LOW.
 */
class SimulationApiTest {
  private static final String ASSETS =
      """
      id,type,lng,lat,status,demand_lps,elevation_m,head_m,volume_m3,level_m,max_level_m
      S,Reservoir,0,0,,,,54,,,
      V1,Valve,0.001,0,,,0,,,,
      V2,Valve,0.002,0,,,0,,,,
      T,Tank,0.003,0,,,50,,360,4,4
      LOW,ServiceConnection,0.004,0,,9,0,,,,
      HIGH,ServiceConnection,0.005,0,,1,37,,,,
      V3,Valve,0,0.001,,,0,,,,
      V4,Valve,0,0.002,,,0,,,,
      SIDE,ServiceConnection,0.002,0.002,,10,0,,,,
      TIE,Valve,0.004,0.002,closed,,0,,,,
      """;
  private static final String PIPES =
      """
      id,from,to,two_way,length_m,diameter_mm,roughness
      1,S,V1,true,10,500,130
      MAIN,V1,V2,true,10,500,130
      3,V2,T,true,10,500,130
      4,T,LOW,true,10,500,130
      5,LOW,HIGH,true,10,500,130
      6,S,V3,true,10,500,130
      BRANCH,V3,V4,true,10,500,130
      8,V4,SIDE,true,10,500,130
      9,SIDE,TIE,true,10,500,130
      10,TIE,LOW,true,10,500,130
      """;

  @TempDir static Path directory;
  private static ConfigurableApplicationContext server;
  private static ExternalSqlClient sql;
  private static int port;

  @BeforeAll
  static void startServer() throws IOException {
    Path dataDirectory = directory.resolve("data");
    try (var registry = Registry.openEmbedded(dataDirectory);
        var records =
            PreparedImport.readFiles(
                Files.writeString(directory.resolve("assets.csv"), ASSETS),
                Files.writeString(directory.resolve("pipes.csv"), PIPES))) {
      registry.replaceRecords(records);
    }
    server =
        SpringApplication.run(
            WaterGraph.class,
            "--watergraph.data=" + dataDirectory,
            "--server.port=0",
            "--watergraph.tiles.url=off");
    port = server.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    sql = ExternalSqlClient.forDirectory(dataDirectory);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> RawHttpConnection.get(port, "/actuator/health/readiness").status() == 200);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void drainsTheTankBehindAnIsolation() {
    JsonNode response =
        getJson("isolate?pipe=MAIN&start_h=2&duration_h=12&tank_level_m=T:3.8&chart=true&draw=all");
    JsonNode pressure = response.get("pressure");
    assertThat(pressure.get("method").asString()).isEqualTo("hydraulic");
    assertThat(listIds(pressure.get("low"))).containsExactly("HIGH", "LOW");
    assertThat(pressure.at("/low/0/first_h").asDouble()).isBetween(9.0, 10.0);
    assertThat(pressure.at("/tanks/0/empty_h").asDouble()).isCloseTo(11.5, within(0.02));
    assertThat(pressure.get("unserved_m3").asDouble()).isCloseTo(90, within(1.0));
    assertThat(pressure.at("/connected/customers").asInt()).isEqualTo(2);
    assertThat(pressure.at("/chart/customers_out").toString())
        .isEqualTo("[0,0,0,0,0,0,0,0,0,0,2,2]");
    assertThat(pressure.at("/chart/tanks/0/level_m/1").asDouble()).isCloseTo(3.4, within(0.01));
    assertThat(pressure.at("/chart/tanks/0/baseline_level_m/0").asDouble()).isEqualTo(3.8);
    assertThat(listIds(response.at("/drawing/low/assets")))
        .containsExactlyInAnyOrder("HIGH", "LOW");
    assertThat(
            RawHttpConnection.get(port, "/api/isolate?pipe=MAIN&duration_h=12&format=csv").body())
        .contains("first_h", "low,asset,HIGH", "close,asset,V1");
  }

  @Test
  void opensTheAcceptedBackFeeds() {
    JsonNode pressure = getJson("isolate?pipe=BRANCH&duration_h=2&limit=5").get("pressure");
    assertThat(listIds(pressure.get("low"))).containsExactly("SIDE");
    assertThat(pressure.at("/low/0/out").asBoolean()).isTrue();
    assertThat(pressure.at("/connected/customers").asInt()).isZero();
    assertThat(pressure.get("unserved_m3").asDouble()).isCloseTo(72, within(0.1));
    assertThat(getJson("isolate?pipe=BRANCH&open=TIE&duration_h=2").at("/pressure/low")).isEmpty();
  }

  @Test
  void closesATrialValveInTheSimulation() {
    String isolation = "isolate?id=HIGH&duration_h=2";
    assertThat(listIds(getJson(isolation).at("/pressure/low"))).contains("HIGH", "LOW");
    assertThat(listIds(getJson(isolation + "&add_valve=5&add_valve_at=LOW").at("/pressure/low")))
        .containsExactly("HIGH");
  }

  @Test
  void returnsSeriesAndAMap() {
    JsonNode response =
        postJson(
            "simulate",
            """
            {"ids": ["V3"], "start_h": 1, "duration_h": 2, "series": true,
             "pressure_map": "0.0015,0.0015,0.003,0.003"}""");
    assertThat(response.get("times_h").toString()).isEqualTo("[1,2]");
    assertThat(response.at("/pressure_m/SIDE").toString()).isEqualTo("[null,null]");
    assertThat(response.at("/pressure_m/HIGH/0").asDouble()).isCloseTo(17, within(0.5));
    assertThat(response.at("/flow_lps/4/0").asDouble()).isCloseTo(10, within(0.01));
    assertThat(listIds(response.at("/pressure/map/points"))).containsExactly("SIDE");
    assertThat(postJson("outage", "{\"ids\": [\"V3\"], \"duration_h\": 2}").at("/pressure/low"))
        .hasSize(1);
    assertThat(getJson("outage?id=V3").has("pressure")).isFalse();
  }

  @Test
  void describesTheModelAndTheNormalDay() {
    JsonNode model = getJson("model?start_h=0");
    assertThat(model.get("method").asString()).isEqualTo("hydraulic");
    assertThat(model.at("/tanks/0/max_level_m").asDouble()).isEqualTo(4);
    assertThat(model.at("/tanks/0/start_level_m").asDouble()).isEqualTo(4);
    JsonNode normal = getJson("normal?id=SIDE");
    assertThat(normal.get("pressure_m")).hasSize(24);
    assertThat(normal.at("/pressure_m/5").asDouble()).isCloseTo(54, within(0.02));
  }

  @Test
  void appliesARegistryClosureToTheBaselineToo() {
    sql.updateAsset("V4", "status = 'closed'");
    try {
      await().until(() -> postJson("simulate", "{}").at("/pressure/unserved_m3").asDouble() > 863);
      assertThat(postJson("simulate", "{}").at("/pressure/low")).isEmpty();
    } finally {
      sql.updateAsset("V4", "status = 'open'");
      await().until(() -> postJson("simulate", "{}").at("/pressure/unserved_m3").asDouble() < 1);
      await().until(() -> getJson("outage?id=V3").get("dry").size() == 2);
    }
  }

  @Test
  void appliesFieldStateToTheScenarioOnly() {
    String incident =
        RawHttpConnection.post(
                port, "/api/incidents", "{\"title\": \"x\", \"pipes\": [\"BRANCH\"]}")
            .parseJson()
            .get("id")
            .asString();
    String operations = "/api/incidents/" + incident + "/operations";
    RawHttpConnection.post(port, operations, "{\"id\": \"V3\", \"action\": \"close\"}");
    try {
      assertThat(listIds(postJson("simulate", "{}").at("/pressure/low"))).containsExactly("SIDE");
    } finally {
      RawHttpConnection.post(port, operations, "{\"id\": \"V3\", \"action\": \"open\"}");
      RawHttpConnection.post(port, "/api/incidents/" + incident + "/cancel", "{}");
    }
  }

  @Test
  void givesTheValvesButNoNumbersForAnInvalidModel() {
    sql.updateAsset("T", "level_m = 9");
    try {
      await().until(() -> getJson("model").has("error"));
      RawHttpConnection.post(port, "/api/simulate", "{}").assertProblem(422, "\"T\"");
      JsonNode response = getJson("isolate?pipe=MAIN&duration_h=6");
      assertThat(response.get("close")).hasSize(2);
      assertThat(response.get("pressure").propertyNames()).containsExactly("method", "error");
      assertThat(response.at("/pressure/error/id").asString()).isEqualTo("T");
      String download = "/api/isolate?pipe=MAIN&duration_h=6&format=csv";
      assertThat(RawHttpConnection.get(port, download).body())
          .contains("close,asset,V1", "pressure_unknown,pipe,MAIN");
      RawHttpConnection.get(port, download + "&rows=customers").assertProblem(422, "\"T\"");
    } finally {
      sql.updateAsset("T", "level_m = 4");
      await().until(() -> !getJson("model").has("error"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"duration_h": 0}                   | 400 | duration_h
          {"duration_h": 337}                 | 413 | duration_h
          {"start_h": -1}                     | 400 | start_h
          {"start_h": 1e9}                    | 413 | start_h
          {"min_pressure_m": 0}               | 400 | min_pressure_m
          {"tank_levels_m": {"T": 4.5}}       | 400 | from 0.0 to 4.0
          {"tank_levels_m": {"T": null}}      | 400 | tank_levels_m
          {"tank_levels_m": {"V1": 1}}        | 400 | is not a tank
          {"pipes": ["none"]}                 | 404 | pipes
          {"hours": 1}                        | 400 | hours
          """)
  void rejectsInvalidSettings(String body, int status, String detail) {
    RawHttpConnection.post(port, "/api/simulate", body).assertProblem(status, detail);
  }

  @Test
  void sweepsEverySegmentAndDropsTheResultWhenTheModelChanges() {
    postJson("pressure-sweep", "{\"duration_h\": 12}");
    await().until(() -> getJson("pressure-sweep").get("state").asString().equals("completed"));
    JsonNode ranking = getJson("pressure-sweep").get("ranking");
    assertThat(ranking).hasSize(getJson("segments").get("count").asInt());
    assertThat(ranking.findValuesAsString("low_pressure")).contains("2", "0");
    for (JsonNode row : ranking) {
      JsonNode isolation = getJson("isolate?duration_h=12&pipe=" + row.get("pipe").asString());
      assertThat(row.get("customers")).isEqualTo(isolation.at("/summary/out/customers"));
      assertThat(row.get("low_pressure")).isEqualTo(isolation.at("/pressure/connected/customers"));
    }

    sql.updateAsset("T", "level_m = 3");
    try {
      await().until(() -> getJson("pressure-sweep").get("state").asString().equals("stale"));
      assertThat(getJson("pressure-sweep").get("ranking")).isEmpty();
    } finally {
      sql.updateAsset("T", "level_m = 4");
    }
  }

  @Test
  void requiresADurationWithOtherSettings() {
    RawHttpConnection.get(port, "/api/outage?id=V1&start_h=1").assertProblem(400, "duration_h");
  }

  private static JsonNode getJson(String target) {
    return requireJson(RawHttpConnection.get(port, "/api/" + target));
  }

  private static JsonNode postJson(String target, String body) {
    return requireJson(RawHttpConnection.post(port, "/api/" + target, body));
  }

  private static JsonNode requireJson(RawHttpConnection.Response response) {
    assertThat(response.status()).as(response.body()).isEqualTo(200);
    return response.parseJson();
  }

  private static List<String> listIds(JsonNode rows) {
    return rows.valueStream().map(row -> row.get("id").asString()).toList();
  }
}
