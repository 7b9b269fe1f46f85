package org.watergraph.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.cli.JarProcess;
import org.watergraph.store.LocalCassandra;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Ids, types and names with special characters pass unchanged through SQLite, Cassandra and HTTP.
 */
class TextEscapingIT {
  private static final List<String> TEXTS =
      List.of(
          "'); DELETE FROM ASSET_DETAIL; --",
          "x' OR '1'='1",
          "'; TRUNCATE asset; $$ /*",
          "<img src=x onerror=alert(1)>",
          "=1+1",
          "+SUM(A1)",
          "-2+3",
          "@cmd",
          "a\",\"=1+1",
          "a\r\nSet-Cookie: b=c",
          "100%_\\ ? :id %s {0} ${x} #{1+1}",
          "Año 😀 a/b#2");

  @TempDir Path directory;
  private int port;

  @Test
  void preservesSpecialCharactersEndToEnd() throws IOException, SQLException {
    Map<String, String> settings =
        new HashMap<>(LocalCassandra.getShared().getServerEnvironment("texts"));
    settings.put("WATERGRAPH_MIRROR", "false");
    try (JarProcess server = new JarProcess(directory, settings, "--port", "0")) {
      String url = server.awaitUrl();
      port = URI.create(url).getPort();
      insertAssetChain();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> findDownstreamOfFirst().size() == TEXTS.size() - 1);

      assertThat(findDownstreamOfFirst()).isEqualTo(TEXTS.subList(1, TEXTS.size()));
      TEXTS.forEach(this::assertFoundByText);
      TEXTS.forEach(this::assertNoHeaderInjection);
      assertFormulasEscaped(
          RawHttpConnection.get(port, "/api/outage?format=csv&id=" + encodeUrl(TEXTS.getFirst())));
      try (JarProcess verify = new JarProcess(directory, settings, "verify", "--url", url)) {
        assertThat(verify.awaitExitStatus()).as(verify.readOutput()).isZero();
        assertThat(verify.readOutput()).contains(39 + TEXTS.size() + " assets");
      }
      assertThat(server.readOutput().lines()).noneMatch(line -> line.startsWith("Set-Cookie"));
    }
  }

  private void assertFoundByText(String text) {
    assertThat(getJson("asset?id=", text).get("name").asString()).isEqualTo(text);
    assertThat(getJson("pipe?id=", text).get("to").asString()).isEqualTo(text);
    assertThat(getJson("search?q=", text).at("/results/0/id").asString()).isEqualTo(text);
    assertThat(getJson("outage?pipe=", text).get("dry").valueStream().map(JsonNode::asString))
        .contains(text);
    assertThat(getJson("impact?costs=registry&id=", text).at("/impact/unpriced").asInt())
        .isEqualTo(TEXTS.size() - 1 - TEXTS.indexOf(text));
    String ids = JsonMapper.shared().writeValueAsString(Map.of("ids", List.of(text)));
    assertThat(
            RawHttpConnection.post(port, "/api/names", ids)
                .parseJson()
                .get("names")
                .get(text)
                .asString())
        .isEqualTo(text);
  }

  private void assertNoHeaderInjection(String text) {
    assertThat(
            RawHttpConnection.get(port, "/api/impact?format=csv&id=" + encodeUrl(text)).headers())
        .containsEntry("Content-Disposition", "attachment; filename=\"impact.csv\"")
        .doesNotContainKey("Set-Cookie");
    RawHttpConnection.Response unknown =
        RawHttpConnection.get(port, "/api/impact?id=no" + encodeUrl(text), "Accept: text/html");
    unknown.assertProblem(404, text);
    assertThat(unknown.headers()).containsEntry("X-Content-Type-Options", "nosniff");
  }

  private static void assertFormulasEscaped(RawHttpConnection.Response download) {
    List<String> cells =
        CsvReader.builder().ofCsvRecord(download.body()).stream()
            .flatMap(row -> row.getFields().stream())
            .toList();
    assertThat(cells).noneMatch(cell -> cell.matches("(?s)[=+@-].*") && !cell.matches("-[\\d.]+"));
    assertThat(cells.stream().map(cell -> cell.replaceFirst("^'(?=[=+@'-])", "")))
        .containsAll(TEXTS);
  }

  private void insertAssetChain() throws SQLException {
    try (Connection sql =
            DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("data/registry.db"));
        PreparedStatement asset =
            sql.prepareStatement(
                "INSERT INTO ASSET_DETAIL (asset_id, asset_type, name, lng, lat)"
                    + " VALUES (?1, ?1, ?1, -66, 18)");
        PreparedStatement pipe =
            sql.prepareStatement(
                "INSERT INTO ASSET_FEEDS (pipe_id, to_asset, name, from_asset)"
                    + " VALUES (?1, ?1, ?1, ?2)")) {
      String from = "TP-1";
      for (String text : TEXTS) {
        asset.setString(1, text);
        asset.executeUpdate();
        pipe.setString(1, text);
        pipe.setString(2, from);
        pipe.executeUpdate();
        from = text;
      }
    }
  }

  private List<String> findDownstreamOfFirst() {
    JsonNode impact = getJson("impact?id=", TEXTS.getFirst());
    return impact.path("downstream").valueStream().map(JsonNode::asString).toList();
  }

  private JsonNode getJson(String pathAndQuery, String text) {
    return RawHttpConnection.get(port, "/api/" + pathAndQuery + encodeUrl(text)).parseJson();
  }

  private static String encodeUrl(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
