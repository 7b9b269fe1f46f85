package org.watergraph.web.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.watergraph.ingest.TestDirectory;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.web.AbstractServerTest;
import org.watergraph.web.RawHttpConnection;
import tools.jackson.databind.JsonNode;

/**
 * Runs on one main, which the import splits at each asset, with a service pipe to each customer.
 *
 * <pre>
 * R ---- V1 ---- + ---- V2 ---- + ---- + ---- end
 *              flats          home  clinic
 * </pre>
 */
class CustomerApiTest extends AbstractServerTest {
  private static final String MAIN_ID = "Año \"1\"/a";
  private static final String MAIN = encodeValue(MAIN_ID);

  @Autowired Registry registry;

  @BeforeEach
  void importNetwork(@TempDir Path directory) {
    if (get("/api/asset?id=flats").status() == 200) {
      return;
    }
    String customer = "type=ServiceConnection,id=";
    registry.replaceRecords(
        TestDirectory.createIn(directory)
            .writeLayer("mains", TestDirectory.formatFeature("id=" + MAIN_ID, 0, 0, 600, 0))
            .writeLayer(
                "assets",
                TestDirectory.formatFeature("id=R,type=Reservoir", 0, 0),
                TestDirectory.formatFeature("id=V1,type=Valve,VALVE_NO=WV-0077", 100, 0),
                TestDirectory.formatFeature("id=V2,type=Valve", 300, 0),
                TestDirectory.formatFeature(
                    customer + "flats,address=2 Mill Lane,account=007,properties=40", 200, 20),
                TestDirectory.formatFeature(
                    customer + "home,phone=0555 0100,reason=@rent", 400, 20),
                TestDirectory.formatFeature(customer + "clinic,criticality=5", 500, 20))
            .readFiles()
            .getRecords());
    ExternalSqlClient.forDirectory(dataDirectory).updateAsset("home", "address = '=1+1'");
    await().until(() -> get("/api/impact?id=flats").status() == 200);
  }

  private static String encodeValue(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private JsonNode fetchJson(String target) {
    RawHttpConnection.Response response = get("/api/" + target);
    assertThat(response.status()).as(response.body()).isEqualTo(200);
    return response.parseJson();
  }

  private List<String> listCustomers(String target) {
    return fetchJson(target + "&rows=customers")
        .get("customers")
        .valueStream()
        .map(row -> row.get("id").asString() + " " + row.get("reason").asString())
        .toList();
  }

  @Test
  void listsEachCustomerOnceWithCriticalSitesFirst() {
    assertThat(listCustomers("isolate?id=flats"))
        .containsExactly("clinic dry", "flats segment", "home dry");
    assertThat(listCustomers("isolate?id=flats&limit=1")).containsExactly("clinic dry");
    assertThat(listCustomers("isolate?id=flats&reason=segment")).containsExactly("flats segment");
    assertThat(listCustomers("outage?id=home")).containsExactly("home failed");
    assertThat(listCustomers("impact?id=V2"))
        .containsExactly("clinic downstream", "home downstream");
  }

  @Test
  void countsTheSamePropertiesInTallyAndList() {
    JsonNode list = fetchJson("outage?id=V1&rows=customers&limit=0");
    JsonNode tally = fetchJson("outage?id=V1").at("/summary/out");
    assertThat(List.of(list.get("count").asInt(), tally.get("customers").asInt())).containsOnly(3);
    assertThat(List.of(list.get("properties").asInt(), tally.get("properties").asInt()))
        .containsOnly(42);
  }

  @Test
  void downloadsContactsSafelyUnderTheEventsName() {
    RawHttpConnection.Response response =
        get("/api/isolate?format=csv&rows=customers&pipe=" + MAIN);
    List<NamedCsvRecord> rows =
        CsvReader.builder().ofNamedCsvRecord(response.body().substring(1)).stream().toList();
    assertThat(rows)
        .extracting(row -> row.getField("id"))
        .containsExactly("clinic", "flats", "home");
    assertThat(rows.get(1).getFieldsAsMap())
        .containsEntry("address", "2 Mill Lane")
        .containsEntry("account", "007")
        .containsEntry("properties", "40");
    assertThat(rows.get(2).getFieldsAsMap())
        .containsEntry("address", "'=1+1")
        .containsEntry("phone", "0555 0100")
        .containsEntry("reason", "segment")
        .containsEntry("spec:reason", "'@rent");
    assertThat(response.headers().get("content-disposition"))
        .matches("attachment; filename=\"[\\w.-]+\"; filename.=UTF-8''.*")
        .endsWith("customers-isolation-A%C3%B1o__1__a_1-and-5-more.csv");
  }

  @Test
  void resolvesOriginalIdOfSplitPipe() {
    assertThat(fetchJson("outage?pipe=" + MAIN).at("/failed/pipes")).hasSize(6);
    assertThat(fetchJson("outage?pipe=" + MAIN + ":2").at("/failed/pipes")).hasSize(1);
  }

  @Test
  void goesFromAddressToNearestMain() {
    JsonNode result = fetchJson("search?q=mill+2").at("/results/0");
    assertThat(result.get("account").asString()).isEqualTo("007");
    JsonNode nearest = fetchJson("nearest?lng=" + result.get("lng") + "&lat=" + result.get("lat"));
    assertThat(nearest.get("pipe").asString()).isEqualTo(MAIN_ID + ":2");
    assertThat(nearest.get("distance_m").asDouble()).isEqualTo(20);
  }

  @Test
  void searchesGisIdsAndCoordinatesInEitherOrder() {
    assertThat(fetchJson("search?q=wv-0077").at("/results/0/gis_id").asString())
        .isEqualTo("VALVE_NO WV-0077");
    for (String text : List.of("0.001, 10.002", "10.002 0.001")) {
      assertThat(fetchJson("search?q=" + encodeValue(text)).get("results").toString())
          .isEqualTo(
              "[{\"kind\":\"location\",\"id\":\"0.001, 10.002\",\"lng\":10.002,\"lat\":0.001}]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          upstream?id=home&rows=customers             | no tally
          outage?id=V1&rows=customers&format=geojson  | geojson
          outage?id=V1&rows=customers&reason=segment  | failed, dry, on_storage
          outage?id=V1&reason=dry                     | requires rows=customers
          nearest?lng=10&lat=91                       | lat
          nearest?lng=10                              | lat
          """)
  void rejectsInvalidParameters(String target, String expectedDetail) {
    get("/api/" + target).assertProblem(400, expectedDetail);
  }
}
