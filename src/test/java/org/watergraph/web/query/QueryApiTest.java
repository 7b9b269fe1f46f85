package org.watergraph.web.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.Registry;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Tests the query endpoints on the demo, then on networks that replace it. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@DirtiesContext
class QueryApiTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String WEST_POLYGON =
      "{\"polygon\": [[-66.4, 18.3], [-66.19, 18.3], [-66.19, 18.5], [-66.4, 18.5]]}";

  @TempDir static Path dataDirectory;
  @LocalServerPort int port;
  @Autowired GraphStore store;
  @Autowired Registry registry;

  @DynamicPropertySource
  static void registerProperties(DynamicPropertyRegistry settings) {
    settings.add("watergraph.data", dataDirectory::toString);
  }

  @BeforeEach
  void awaitSeed() {
    await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).until(store::isReady);
  }

  @Test
  void returnsBlastRadiusOfPlant() throws Exception {
    JsonNode impact = fetchJson("impact?id=TP-1");
    assertThat(impact.get("count").asInt()).isEqualTo(25);
    assertThat(toStrings(impact.get("downstream"))).hasSize(25).startsWith("TK-1", "TK-2", "P-1");
    assertThat(impact.get("waves").size()).isEqualTo(8);
    assertThat(impact.get("impact").toString())
        .isEqualTo(
            "{\"headline\":\"Downstream replacement value at risk\",\"value\":3735000,\"unit\":\"usd\",\"unpriced\":0}");
    assertThat(fetchJson("impact?id=TP-1&costs=registry")).isEqualTo(impact);
    assertThat(toStrings(fetchJson("upstream?id=SC-6").get("sources")))
        .containsExactlyInAnyOrder("TP-1", "TP-2");
  }

  @Test
  void appliesLimitToListsButNotCounts() throws Exception {
    JsonNode impact = fetchJson("impact?id=TP-1&limit=2&draw=all");
    assertThat(impact.get("downstream").size()).isEqualTo(2);
    assertThat(impact.get("count").asInt()).isEqualTo(25);
    assertThat(fetchJson("gremlin?limit=1", "{\"gremlin\": \"g.V('TP-1').out().id()\"}").toString())
        .endsWith("\"count\":3,\"result\":[\"TK-1\"]}");
    assertThat(impact.at("/drawing/downstream/assets").size()).isEqualTo(25);
    assertThat(impact.at("/drawing/downstream/assets/24/wave").asInt()).isEqualTo(8);
    assertThat(impact.at("/drawing/downstream/pipes/0/id").asString()).isEqualTo("L-1");
  }

  @Test
  void explainsCirclePrefilter() throws Exception {
    JsonNode circle =
        fetchJson("circle?lng=-66.10&lat=18.39&radius_deg=0.06&explain=true&draw=all");
    assertThat(circle.get("count").asInt()).isEqualTo(7);
    assertThat(circle.at("/prefilter/candidates").asInt()).isEqualTo(17);
    assertThat(circle.at("/drawing/dropped/count").asInt()).isEqualTo(10);
    assertThat(String.join(" ", toStrings(circle.at("/prefilter/cells"))))
        .isEqualTo("de2bq de2br de2bw de2bx de2by de2bz de302 de303 de308 de309 de30b de30c");
    assertThat(fetchJson("circle?lng=293.75&lat=18.42&radius_deg=0.06").get("assets").size())
        .isEqualTo(13);
    assertThat(GeohashCell.fromPoint(-66.168, 18.428, 5).toGeohash()).isEqualTo("de2by");
    assertThat(GeohashCell.fromPoint(-66.128, 18.420, 5).toGeohash()).isEqualTo("de2bz");
  }

  @Test
  void acceptsPolygonInGeoJsonWrapper() throws Exception {
    String geometry =
        "{\"type\":\"MultiPolygon\",\"coordinates\":[[[[-66.4,18.3],[-66.19,18.3],[-66.19,18.5],[-66.4,18.5],[-66.4,18.3]]]]}";
    String collection =
        "{\"type\":\"FeatureCollection\",\"features\":[{\"type\":\"Feature\",\"geometry\":%s}]}"
            .formatted(geometry);
    assertThat(fetchJson("polygon", WEST_POLYGON).get("count").asInt()).isEqualTo(13);
    assertThat(fetchJson("polygon", collection)).isEqualTo(fetchJson("polygon", WEST_POLYGON));
  }

  @Test
  void failsSelectedTypesInsideShape() throws Exception {
    JsonNode storm =
        fetchJson(
            "outage?order=true", "{\"shape\": %s, \"types\": [\" pump\"]}".formatted(WEST_POLYGON));
    assertThat(toStrings(storm.at("/failed/assets"))).containsExactly("P-1");
    assertThat(
            fetchJson("outage", "{\"shape\": %s, \"types\": []}".formatted(WEST_POLYGON))
                .at("/counts/failed")
                .asInt())
        .isEqualTo(13);
    assertThat(toStrings(storm.get("dry"))).containsExactlyInAnyOrder("V-1", "J-1");
    assertThat(toStrings(storm.at("/summary/on_storage/critical")))
        .containsExactlyInAnyOrder("TK-3", "SC-2");
    assertThat(storm.get("restore_order").toString())
        .isEqualTo("[{\"id\":\"P-1\",\"kind\":\"asset\",\"customers\":0,\"off_storage\":3}]");
  }

  @Test
  void failsIntersectingPipesOrAllButExcludedTypes() throws Exception {
    String strip = "[[-66.185, 18.41], [-66.184, 18.41], [-66.184, 18.44], [-66.185, 18.44]]";
    JsonNode pipes = fetchJson("outage", "{\"shape\": %s, \"types\": [\"pipe\"]}".formatted(strip));
    assertThat(toStrings(pipes.at("/failed/pipes"))).contains("L-3");
    assertThat(pipes.at("/counts/failed").asInt()).isZero();
    assertThat(pipes.at("/counts/failed_pipes").asInt())
        .isEqualTo(pipes.at("/failed/pipes").size());
    JsonNode others =
        fetchJson(
            "outage", "{\"shape\": %s, \"except_types\": [\"pump\"]}".formatted(WEST_POLYGON));
    assertThat(toStrings(others.at("/failed/assets"))).hasSize(12).doesNotContain("P-1");
  }

  @Test
  void returnsValvesToClose() throws Exception {
    JsonNode isolation = fetchJson("isolate?pipe=L-17");
    assertThat(toStrings(isolation.get("close"))).containsExactlyInAnyOrder("V-2", "V-3");
    assertThat(isolation.at("/summary/out").toString())
        .isEqualTo(
            "{\"customers\":2,\"properties\":2,\"demand_lps\":23.5,\"critical\":[\"SC-2\"]}");
    assertThat(toStrings(fetchJson("isolate?pipe=L-17&skip=V-2").get("sources_inside")))
        .containsExactly("TK-3");
  }

  @Test
  void returnsPathsDistancesCriticalityAndComponents() throws Exception {
    assertThat(fetchJson("path?from=TP-2&to=TK-4&weight=hops&all=true").get("paths").size())
        .isEqualTo(2);
    assertThat(fetchJson("path?from=TK-4&to=TP-2").get("paths").size()).isZero();
    assertThat(
            fetchJson("path?from=TK-4&to=TP-2&directed=false")
                .at("/paths/0/geometry/coordinates")
                .size())
        .isEqualTo(3);
    assertThat(
            fetchJson("distances?weight=hops", "{\"ids\": [\"TP-2\", \"TK-4\"]}")
                .get("distances")
                .toString())
        .isEqualTo("[[0,2],[null,0]]");
    assertThat(fetchJson("criticality?kind=pipe&limit=1").at("/ranking/0/id").asString())
        .isEqualTo("L-3");
    assertThat(fetchJson("components").at("/components/0/size").asInt()).isEqualTo(39);
  }

  @Test
  void includesRegistryNamesInDownloads() throws Exception {
    HttpResponse<String> csv = sendRequest("isolate?pipe=L-17&format=csv", null);
    assertThat(csv.headers().firstValue("Content-Disposition"))
        .hasValue("attachment; filename=\"isolation.csv\"");
    assertThat(csv.body())
        .contains("close,asset,V-3,Válvula Espinosa,Valve,-66.276,18.404,open,0.63,2,24000,");
    JsonNode features = fetchJson("path?from=TP-1&to=P-1&format=geojson").get("features");
    assertThat(features.valueStream().map(feature -> feature.at("/geometry/type").asString()))
        .containsExactly("Point", "Point", "LineString");
    assertThat(features.at("/0/properties/name").asString()).isEqualTo("Planta de Filtros Bayamón");
  }

  @Test
  void includesAllValvesInDownloadDespiteLimit() throws Exception {
    assertThat(sendRequest("isolate?pipe=L-17&format=csv&limit=0", null).body())
        .contains("close,asset,V-2,", "close,asset,V-3,")
        .doesNotContain("segment,");
  }

  @Test
  void returnsPipeThatOnlyCrossesViewport() throws Exception {
    JsonNode fullGraph = fetchJson("graph");
    assertThat(fullGraph.get("assets").size()).isEqualTo(39);
    assertThat(fullGraph.get("pipes").size()).isEqualTo(55);
    JsonNode between = fetchJson("graph?bbox=-66.185,18.426,-66.184,18.427");
    assertThat(between.get("assets").size()).isZero();
    assertThat(between.at("/pipes/0/id").asString()).isEqualTo("L-3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          impact                                    |                        | 400 | id:
          impact?id=tp-1                            |                        | 404 | id: there is no asset 'tp-1'
          impact?id=TP-1&limit=-1                   |                        | 400 | limit:
          impact?id=TP-1&format=xml                 |                        | 400 | format:
          circle?lng=0&lat=91&radius_m=1            |                        | 400 | lat:
          circle?lng=NaN&lat=0&radius_m=1           |                        | 400 | lng:
          circle?lng=0&lat=0&radius_m=5d            |                        | 400 | radius_m:
          circle?lng=0&lat=0                        |                        | 400 | radius_m
          graph?bbox=1,2,3                          |                        | 400 | bbox:
          outage?pipe=TP-1                          |                        | 404 | pipe:
          isolate?id=J-1&skip=V-1,V-2               |                        | 404 | skip:
          polygon                                   | {"polygon":[[0,0],[1,1]]} | 400 | polygon: a ring needs
          polygon                                   | {"type":"Point"}       | 400 | polygon: type
          polygon                                   | {                      | 400 | body:
          outage                                    | {"type":["Pump"]}      | 400 | type: is not a field
          isolate?id=J-1&skip=TP-1                  |                        | 400 | skip: 'TP-1' is a
          outage | {"shape":[[0,0],[1,0],[1,1]],"types":["pumps"]}           | 400 | types: 'pumps' is not a type of this network. Its types are
          outage | {"shape":[[0,0],[1,0],[1,1]],"types":["Pump",""]}         | 400 | types: '' is not a type
          outage | {"shape":[[0,0],[1,0],[1,1]],"except_types":["Pmup"]}     | 400 | except_types: 'Pmup'
          isolate?pipe=L-17&stuck=V-2               |                        | 400 | stuck: is not a parameter
          outage?id=P-1&pipes=L-1                   |                        | 400 | pipes: is not a parameter
          outage?id=TP-1                            | {"ids":["P-1"]}        | 400 | id: is not a parameter
          asset?id=TP-1&id=TP-2                     |                        | 400 | id: give it only once
          search?q=a&limit=x                        |                        | 400 | limit: must be a number
          impact?id=TP-1&limit=1.5                  |                        | 400 | limit: must be a whole number, not '1.5'
          impact?id=TP-1&draw=1,2                   |                        | 400 | draw: must be west,south,east,north, not '1,2'
          outage?id=P-1&order=1                     |                        | 400 | order: must be one of true, false, not '1'
          outage?id=P-1&order=true&order=true       |                        | 400 | order: give it only once
          isolate?id=J-1&open_pipe=a,b              |                        | 404 | open_pipe: there is no pipe 'a,b'
          outage                                    | {"pipes":["none"]}     | 404 | pipes: there is no pipe 'none'
          outage                                    | {"shape":null}         | 400 | ids, pipes, shape: give at least one
          outage                                    | null                   | 400 | body: must be a JSON object
          names                                     | {"ids":"TP-1"}         | 400 | ids: must be a list of strings
          import/1/check                            | {"snap":"near"}        | 400 | snap: has an invalid value, 'near'
          isolation?id=J-1                          |                        | 404 | There is nothing at /api/isolation.
          distances                                 | {"ids":[1]}            | 400 | ids:
          """)
  void namesInvalidParameterInProblem(String target, String body, int status, String detail)
      throws Exception {
    HttpResponse<String> response = sendRequest(target, body);
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).hasValue("application/problem+json");
    assertThat(JsonMapper.shared().readTree(response.body()).get("detail").asString())
        .startsWith(detail);
  }

  @Test
  void documentsEveryQueryInOpenApi() throws Exception {
    JsonNode paths = fetchJson("../v3/api-docs").get("paths");
    assertThat(paths.propertyNames())
        .contains("/api/impact", "/api/polygon", "/api/isolate", "/api/graph", "/api/asset");
    assertThat(paths.at("/~1api~1isolate/get/parameters").findValuesAsString("name"))
        .contains("skip", "limit");
    assertThat(paths.findValues("parameters").stream().flatMap(JsonNode::valueStream))
        .allMatch(parameter -> parameter.path("schema").has("type"));
  }

  @Test
  @Order(Integer.MAX_VALUE - 3)
  void reportsAlreadyClosedValvesInEveryFormat() throws Exception {
    replaceNetwork(
        TestNetwork.parse("source - V1! - a - V2! - c1 - c2; a -! tank - c3").toRecords(), 8);
    String target = "isolate?id=a&open=V1&limit=1";
    JsonNode plan = fetchJson(target + "&draw=all");
    assertThat(plan.get("keep_closed").findValuesAsString("id"))
        .containsExactlyInAnyOrder("V1", "V2", "a>tank");
    assertThat(plan.get("unsafe_to_open").toString())
        .isEqualTo("[{\"id\":\"V1\",\"kind\":\"asset\"}]");
    assertThat(toStrings(plan.get("already_dry"))).containsExactly("c1");
    assertThat(plan.at("/counts/already_dry").asInt()).isEqualTo(2);
    assertThat(plan.at("/summary/already_out/customers").asInt()).isEqualTo(2);
    assertThat(plan.at("/summary/already_on_storage/customers").asInt()).isEqualTo(1);
    assertThat(plan.get("open")).isEmpty();
    assertThat(plan.at("/summary/total_out/customers").asInt()).isEqualTo(2);
    String csv = sendRequest(target + "&format=csv", null).body();
    JsonNode features = fetchJson(target + "&format=geojson");
    for (String group :
        List.of("keep_closed", "unsafe_to_open", "already_dry", "already_on_storage")) {
      assertThat(plan.at("/drawing/" + group + "/assets").size()).as(group).isPositive();
      assertThat(csv).contains(group + ",asset,");
      assertThat(features.findValuesAsString("group")).contains(group);
    }
  }

  @Test
  @Order(Integer.MAX_VALUE - 4)
  void listsAcceptedOpeningsAndTotalsAllCustomersOut() throws Exception {
    replaceNetwork(TestNetwork.parse("source - V1 - c1 - V2! - c2; source -! c3").toRecords(), 6);
    String target = "isolate?id=c1&open_pipe=source%3Ec3&limit=0";
    JsonNode plan = fetchJson(target);
    assertThat(plan.get("open")).hasToString("[{\"id\":\"source>c3\",\"kind\":\"pipe\"}]");
    assertThat(plan.at("/summary/out/customers").asInt()).isEqualTo(1);
    assertThat(plan.at("/summary/total_out/customers").asInt()).isEqualTo(2);
    assertThat(sendRequest(target + "&format=csv", null).body()).contains("open,pipe,source>c3,");
  }

  @Test
  @Order(Integer.MAX_VALUE - 2)
  void countsOnlyPreviouslySuppliedFailedAssets() throws Exception {
    replaceNetwork(
        TestNetwork.parse("source - c1 - c2! - c3").add(new Asset("m", "Meter", 0, 0)).toRecords(),
        5);
    assertThat(fetchJson("outage?id=c1&id=c2&id=c3").at("/summary/out/customers").asInt())
        .isEqualTo(1);
    // A custom type is valid even if the shape contains no asset of that type.
    JsonNode storm =
        fetchJson("outage", "{\"shape\": %s, \"types\": [\"meter\"]}".formatted(WEST_POLYGON));
    assertThat(storm.at("/counts/failed").asInt()).isZero();
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void aggregatesLargeNetworkIntoCellsWithExactTotals() throws Exception {
    replaceNetwork(new NetworkGenerator(30_000, 1), 30_000);
    HttpResponse<String> overview = sendRequest("graph", null);
    assertThat(overview.body().length()).isLessThan(1_000_000);
    JsonNode map = JsonMapper.shared().readTree(overview.body());
    assertThat(map.get("cells").valueStream().mapToInt(cell -> cell.get("count").asInt()).sum())
        .isEqualTo(30_000);
    assertThat(map.get("assets").findValuesAsString("id")).contains("TP-1");
    assertThat(map.get("pipes").size()).isPositive();

    JsonNode impact = fetchJson("impact?id=TP-1&draw=all");
    assertThat(impact.get("downstream").size())
        .isEqualTo(impact.get("count").asInt())
        .isGreaterThan(15_000);
    assertThat(
            impact
                .at("/drawing/downstream/cells")
                .valueStream()
                .mapToInt(cell -> cell.get("count").asInt())
                .sum())
        .isEqualTo(impact.get("count").asInt());
    JsonNode zoomedIn =
        fetchJson("impact?id=TP-1&limit=0&draw=-98.5,39,-98.495,39.003").at("/drawing/downstream");
    assertThat(zoomedIn.get("clipped").asBoolean()).isTrue();
    assertThat(zoomedIn.get("assets").size()).isBetween(1, 3000);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void rejectsOutageQueryWithoutSupply() throws Exception {
    replaceNetwork(TestNetwork.parse("a - V1 - c1").toRecords(), 3);
    for (String target : List.of("outage?id=a", "isolate?id=a")) {
      HttpResponse<String> response = sendRequest(target, null);
      assertThat(response.statusCode()).isEqualTo(400);
      assertThat(response.body()).contains("no source and no tank", "--source.");
    }
  }

  private void replaceNetwork(RecordStream records, int assetCount) {
    registry.replaceRecords(records);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> store.executeQuery(GraphView::getSummary).assets() == assetCount);
  }

  private static List<String> toStrings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  private JsonNode fetchJson(String target) throws Exception {
    return fetchJson(target, null);
  }

  private JsonNode fetchJson(String target, String body) throws Exception {
    HttpResponse<String> response = sendRequest(target, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body());
  }

  private HttpResponse<String> sendRequest(String target, String body) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/").resolve(target));
    if (body != null) {
      request
          .header("Content-Type", "application/x-www-form-urlencoded")
          .POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
