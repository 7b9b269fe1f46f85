package org.watergraph.web.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.mock.env.MockEnvironment;
import org.watergraph.WaterGraph;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.service.ImportService;
import org.watergraph.service.IncidentBackupService;
import org.watergraph.service.upload.UploadService;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(180)
class UploadApiTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String ASSETS = "id,type,lng,lat\nW,Well,1,1\nA,Valve,1,1.01\n";
  private static final String PIPES = "id,from,to,two_way\n1,W,A,true\n";

  @TempDir static Path dataDirectory;
  private static ConfigurableApplicationContext server;
  private static String url;

  @BeforeAll
  static void startServer() {
    server =
        SpringApplication.run(
            WaterGraph.class,
            "--watergraph.data=" + dataDirectory,
            "--server.port=0",
            "--WATERGRAPH_MAX_UPLOAD=64KB");
    url = "http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port") + "/api/";
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> sendRequest("GET", "status", "").statusCode() == 200);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void reportsOnFilesAndImportsOnlyAfterConfirmation() throws Exception {
    int before = ExternalSqlClient.forDirectory(dataDirectory).countRows("ASSET_DETAIL");
    String upload =
        uploadFiles(Map.of("../assets.csv", ASSETS, "pipes.csv", PIPES + "2,W,a,true\n"));
    JsonNode problem = awaitState(upload, "checked").at("/report/problems/0");
    assertThat(problem.toString())
        .contains(
            "\"kind\":\"missing_asset\"",
            "\"file\":\"pipes.csv\",\"line\":3",
            "\"lng\":1.0,\"lat\":1.0");
    assertThat(sendRequest("POST", upload + "/confirm", "{\"mode\":\"replace\"}").statusCode())
        .isEqualTo(409);

    sendRequest("POST", upload + "/check", "{\"skip_bad_rows\":true,\"pipes\":\"two-way\"}");
    assertThat(awaitState(upload, "checked").path("report").toString())
        .contains("\"ok\":true,\"assets\":2,\"pipes\":1");
    assertThat(sendRequest("GET", upload + "/skipped", "").body()).contains("pipes.csv,3,");
    assertThat(ExternalSqlClient.forDirectory(dataDirectory).countRows("ASSET_DETAIL"))
        .isEqualTo(before);

    assertThat(sendRequest("POST", upload + "/confirm", "{\"mode\":\"replace\"}").statusCode())
        .isEqualTo(202);
    awaitState(upload, "loaded");
    await().atMost(Duration.ofMinutes(1)).until(() -> getAssetCount() == 2);

    String secondUpload =
        uploadFiles(
            Map.of("more.csv", "id,lng,lat\nB,1,1.02\n", "pipes.csv", "id,from,to\n2,A,B\n"));
    assertThat(awaitState(secondUpload, "checked").at("/report/ok").asBoolean()).isFalse();
    sendRequest("POST", secondUpload + "/check", "{\"merge\":true}");
    awaitState(secondUpload, "checked");
    sendRequest("POST", secondUpload + "/confirm", "{\"mode\":\"merge\"}");
    awaitState(secondUpload, "loaded");
    await().atMost(Duration.ofMinutes(1)).until(() -> getAssetCount() == 3);
  }

  @Test
  void rejectsConfirmationWithDifferentModeOrRevision() throws Exception {
    String upload = uploadAndCheck(ASSETS);
    assertThat(confirmUpload(upload, "merge").statusCode()).isEqualTo(409);

    sendRequest("POST", upload + "/check", "{\"merge\":true,\"pipes\":\"two-way\"}");
    JsonNode status = awaitState(upload, "checked");
    assertThat(status.path("options")).hasToString("{\"pipes\":\"two-way\",\"merge\":true}");
    assertThat(status.path("revision").asInt()).isEqualTo(2);
    assertThat(confirmUpload(upload, "replace").body()).contains("409", "mode is replace");
    assertThat(
            sendRequest("POST", upload + "/confirm", "{\"mode\":\"merge\",\"revision\":1}").body())
        .contains("409", "revision is 1");
    awaitState(upload, "checked");
  }

  @Test
  void refreshesOnlyWhatTheReportLists() throws Exception {
    String initialUpload = uploadAndCheck(ASSETS + "B,Valve,1,1.02\n");
    confirmUpload(initialUpload, "replace");
    awaitState(initialUpload, "loaded");
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
    String upload = uploadAndCheck(ASSETS);
    assertThat(confirmUpload(upload, "refresh").statusCode()).isEqualTo(409);
    assertThat(
            sendRequest("POST", upload + "/check", "{\"refresh\":true,\"merge\":true}")
                .statusCode())
        .isEqualTo(400);
    sendRequest("POST", upload + "/check", "{\"refresh\":true}");
    assertThat(awaitState(upload, "checked").at("/report/refresh").toString())
        .contains(
            "\"removed_ids\":{\"assets\":[\"B\"]",
            "\"status_changes\":[]",
            "\"supply_changes\":[]");

    sql.update(
        "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('X', 'Tank', 1, 1)");
    confirmUpload(upload, "refresh");
    assertThat(awaitState(upload, "failed").path("stale").asBoolean()).isTrue();
    assertThat(sql.countRows("ASSET_DETAIL")).isEqualTo(4);

    sendRequest("POST", upload + "/check", "{\"refresh\":true}");
    awaitState(upload, "checked");
    confirmUpload(upload, "refresh");
    assertThat(Path.of(awaitState(upload, "loaded").path("backup").asString())).exists();
    assertThat(sql.countRows("ASSET_DETAIL")).isEqualTo(2);
    await().atMost(Duration.ofMinutes(1)).until(() -> getAssetCount() == 2);
  }

  @Test
  void acceptsOnlyOneOfTwoConcurrentReplaces() throws Exception {
    List<String> uploads =
        List.of(uploadAndCheck(ASSETS), uploadAndCheck(ASSETS + "B,Valve,1,2\n"));
    for (String upload : uploads) {
      confirmUpload(upload, "replace");
    }
    awaitState(uploads.getFirst(), "loaded");
    assertThat(awaitState(uploads.getLast(), "failed").path("stale").asBoolean()).isTrue();
    assertThat(ExternalSqlClient.forDirectory(dataDirectory).countRows("ASSET_DETAIL"))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE ASSET_DETAIL SET status = 'closed' WHERE asset_id = 'A'",
        "UPDATE ASSET_DETAIL SET manufacturer = 'Acme' WHERE asset_id = 'A'",
        "INSERT INTO ASSET_HISTORY (asset_id) VALUES ('removed')"
      })
  void rejectsReplaceAfterUnreportedSqlChange(String statement) throws Exception {
    replaceNetwork();
    String upload = uploadAndCheck(ASSETS);
    ExternalSqlClient.forDirectory(dataDirectory).update(statement);
    confirmUpload(upload, "replace");
    assertThat(awaitState(upload, "failed").path("error").asString())
        .contains("registry has changed");

    sendRequest("POST", upload + "/check", "{}");
    awaitState(upload, "checked");
    confirmUpload(upload, "replace");
    assertThat(Path.of(awaitState(upload, "loaded").path("backup").asString())).isRegularFile();
  }

  @Test
  void rejectsMergeOnlyIfReportIsStale() throws Exception {
    replaceNetwork();
    String upload = uploadAndCheck("id,type,lng,lat\nB,Well,1,2\n");
    sendRequest("POST", upload + "/check", "{\"merge\":true}");
    awaitState(upload, "checked");
    ExternalSqlClient.forDirectory(dataDirectory).addAsset("B", "Tank", 1, 3);
    confirmUpload(upload, "merge");
    assertThat(awaitState(upload, "failed").path("stale").asBoolean()).isTrue();

    sendRequest("POST", upload + "/check", "{\"merge\":true}");
    awaitState(upload, "checked");
    ExternalSqlClient.forDirectory(dataDirectory).updateAsset("A", "health = 0.5");
    confirmUpload(upload, "merge");
    awaitState(upload, "loaded");
  }

  private static void replaceNetwork() throws Exception {
    String upload = uploadAndCheck(ASSETS);
    confirmUpload(upload, "replace");
    awaitState(upload, "loaded");
  }

  private static String uploadAndCheck(String assetsCsv) throws Exception {
    String upload = uploadFiles(Map.of("assets.csv", assetsCsv));
    awaitState(upload, "checked");
    return upload;
  }

  private static HttpResponse<String> confirmUpload(String upload, String mode) throws Exception {
    return sendRequest("POST", upload + "/confirm", "{\"mode\":\"" + mode + "\"}");
  }

  @Test
  void reportsErrorAndDeletesFailedUpload() throws Exception {
    String upload = uploadFiles(Map.of("model.inp", "hello"));
    assertThat(awaitState(upload, "failed").path("error").asString())
        .startsWith("model.inp: it is not an EPANET model");
    assertThat(sendRequest("POST", upload + "/check", "{\"snap\":-1}").statusCode()).isEqualTo(400);
    assertThat(sendRequest("POST", upload + "/check", "{\"sources\":[null]}").statusCode())
        .isEqualTo(400);
    assertThat(sendRequest("POST", upload + "/confirm", "{}").statusCode()).isEqualTo(400);
    assertThat(sendRequest("DELETE", upload, "").statusCode()).isEqualTo(204);
    assertThat(sendRequest("GET", upload, "").statusCode()).isEqualTo(404);
  }

  @Test
  void limitsUploadSizeAndCount() throws Exception {
    assertThat(postMultipart(Map.of("assets.csv", "x".repeat(70_000))).statusCode()).isEqualTo(413);
    String oldest = uploadFiles(Map.of("assets.csv", ASSETS));
    for (int i = 0; i < 4; i++) {
      awaitState(uploadFiles(Map.of("assets.csv", ASSETS)), "checked");
    }
    assertThat(sendRequest("GET", oldest, "").statusCode()).isEqualTo(404);
  }

  @Test
  void disablesImportForExternalRegistry() {
    MockEnvironment settings =
        new MockEnvironment()
            .withProperty("watergraph.data", dataDirectory.toString())
            .withProperty("watergraph.registry.owned", "false");
    try (Registry externalRegistry = new Registry(RegistrySettings.fromEnvironment(settings));
        UploadService uploads =
            new UploadService(
                externalRegistry,
                new ImportService(externalRegistry, new IncidentBackupService(null)))) {
      assertThatThrownBy(() -> uploads.createUpload(List.of()))
          .hasMessageContaining("belongs to another system");
    }
  }

  private static int getAssetCount() throws Exception {
    return parseJson(sendRequest("GET", "status", "")).path("assets").asInt(-1);
  }

  private static JsonNode awaitState(String upload, String expectedState) {
    JsonNode status =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () -> parseJson(sendRequest("GET", upload, "")),
                current -> !current.path("state").asString().endsWith("ing"));
    assertThat(status.path("state").asString()).as("%s", status).isEqualTo(expectedState);
    return status;
  }

  private static String uploadFiles(Map<String, String> files) throws Exception {
    HttpResponse<String> response = postMultipart(files);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(202);
    return "import/" + parseJson(response).path("id").asString();
  }

  private static HttpResponse<String> postMultipart(Map<String, String> files) throws Exception {
    StringBuilder body = new StringBuilder();
    files.forEach(
        (name, text) ->
            body.append(
                "--edge\r\nContent-Disposition: form-data; name=\"files\"; filename=\"%s\"\r\n\r\n%s\r\n"
                    .formatted(name, text)));
    return sendRequest(
        "POST", "import", body + "--edge--\r\n", "multipart/form-data; boundary=edge");
  }

  private static HttpResponse<String> sendRequest(String method, String path, String json)
      throws Exception {
    return sendRequest(method, path, json, "application/json");
  }

  private static HttpResponse<String> sendRequest(
      String method, String path, String body, String type)
      throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Content-Type", type)
            .method(method, BodyPublishers.ofString(body))
            .build(),
        BodyHandlers.ofString());
  }

  private static JsonNode parseJson(HttpResponse<String> response) {
    return JsonMapper.shared().readTree(response.body());
  }
}
