package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.web.page.PageDriver.LngLat;

/** Tests the page while the registry changes, with a mock tile server on loopback. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChangingNetworkIT extends AbstractBrowserTest {
  private static final Set<String> TILE_REFERERS = ConcurrentHashMap.newKeySet();
  private static HttpServer tileServer;
  @TempDir static Path dataDirectory;

  @BeforeAll
  static void startServers() throws IOException {
    tileServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    tileServer.createContext(
        "/",
        exchange -> {
          TILE_REFERERS.add(String.valueOf(exchange.getRequestHeaders().getFirst("Referer")));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    tileServer.start();
    String template =
        "http://127.0.0.1:%d/{z}/{x}/{y}.png".formatted(tileServer.getAddress().getPort());
    server = new ServerProcess(dataDirectory, template, FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @AfterAll
  static void stopTiles() {
    tileServer.stop(0);
  }

  @Test
  void updatesDisplayedResultOnRegistryChangeAndOffersBackFeed() throws SQLException, IOException {
    driver.openUrl("/#break?pipe=L-26");
    driver.assertHeadline("Close 3 valves. 2 customers out, 1 critical.");

    server.executeSql("UPDATE ASSET_DETAIL SET status = 'closed' WHERE asset_id = 'V-8'");

    driver.assertHeadline("Close 2 valves. 3 customers out, 2 critical.");
    driver.clickButton("Try V-8");
    driver.assertContainsText(
        "#result > .notice", "To open V-8: Shut V-6 first. 1 customer gets water back.");
    driver.assertContainsText("#sheet li:has-text('Then open')", "V-8");

    driver.clickButton("Stuck V-6");
    driver.assertContainsText(
        "#result > .warning", "Do not open V-8: it would now feed the break.");
    assertThat(driver.getPage().locator("#sheet")).not().containsText("Then open");
    driver.assertContainsText(".leaflet-control-attribution", "OpenStreetMap");
    assertThat(TILE_REFERERS).containsExactly(server.awaitUrl() + "/");
  }

  /** Well, In, Main, Out and Home in a line. A closed pipe ties Home to a spare well. */
  @Test
  void showsClosedValvesAndUnsafeBackFeedsInPanelSheetAndDownloads()
      throws SQLException, IOException {
    server.executeSql(
        formatAssetInsert("K-Well", "Well", -66.50, 18.10),
        formatAssetInsert("K-In", "Valve", -66.49, 18.10),
        formatAssetInsert("K-Main", "Junction", -66.48, 18.10),
        formatAssetInsert("K-Out", "Valve", -66.47, 18.10),
        formatAssetInsert("K-Home", "ServiceConnection", -66.46, 18.10),
        formatAssetInsert("K-Spare", "Well", -66.45, 18.10),
        formatPipeInsert("K-Well", "K-In"),
        formatPipeInsert("K-In", "K-Main"),
        formatPipeInsert("K-Main", "K-Out"),
        formatPipeInsert("K-Out", "K-Home"),
        formatPipeInsert("K-Spare", "K-Home"),
        "UPDATE ASSET_FEEDS SET status = 'closed' WHERE from_asset = 'K-Spare'");
    awaitInGraph("K-Main");
    driver.openUrl("/#break?id=K-Main");
    driver.assertHeadline("Close 1 valve. 1 customer out.");
    driver.clickButton("Try K-Spare>K-Home");
    driver.assertContainsText("#sheet li:has-text('Then open')", "K-Spare>K-Home");

    driver.clickButton("Stuck K-Out");

    driver.assertHeadline("Close 1 valve. Do not open K-Spare>K-Home. 1 customer out.");
    driver.assertContainsText("#legend", "Do not open");
    driver.assertContainsText("#sheet .steps li:has-text('Do not open')", "K-Spare>K-Home");
    assertThat(driver.getPage().locator("#sheet")).not().containsText("Then open");
    assertThat(driver.downloadFile("CSV")).contains("unsafe_to_open,pipe,K-Spare>K-Home");

    driver.openUrl("/#break?id=K-Main");
    server.executeSql("UPDATE ASSET_DETAIL SET status = 'closed' WHERE asset_id = 'K-In'");

    driver.assertHeadline(
        "No valve to close. Keep 1 closed. 1 customer out. Of those, 1 is already out.");
    driver.assertContainsText("#legend", "Keep closed");
    driver.assertContainsText("#legend", "Already dry");
    driver.assertContainsText("#sheet .steps li:has-text('Keep closed')", "K-In");
    assertThat(driver.downloadFile("CSV"))
        .contains("keep_closed,asset,K-In", "already_dry,asset,K-Home");
    driver.clickButton("Español");
    driver.assertContainsText(
        "#sheet h2", "Mantenga 1 cerrada. 1 cliente sin agua. De ellos, 1 ya lo está.");
  }

  @Test
  void keepsCustomTypesWhenOneTypeIsUnchecked() throws SQLException {
    server.executeSql(
        formatAssetInsert("S-Well", "Well", -65.70, 18.10),
        formatAssetInsert("S-Tank", "Tank", -65.69, 18.10),
        formatAssetInsert("S-Meter", "FlowMeter", -65.68, 18.10),
        formatPipeInsert("S-Well", "S-Tank"),
        formatPipeInsert("S-Tank", "S-Meter"));
    awaitInGraph("S-Meter");
    driver.openUrl("/?view=18.1_-65.69_14#storm");
    driver.clickButton("This view");
    driver.getPage().getByText("What fails").click();
    driver.getPage().getByLabel("Everything").check();
    driver.assertContainsText(".headline", "3 failures.");

    driver.getPage().locator("#storm-types").getByLabel("Tank").uncheck();

    driver.assertContainsText(".headline", "2 failures.");
    driver.assertContainsText("#result > details tbody", "S-Meter");
    driver.assertContainsText("#storm-types summary", "Everything except Tank");
  }

  @Test
  void doesNotHighlightAssetForPipeWithSameId() throws SQLException {
    server.executeSql(
        formatAssetInsert("C-1", "Well", -65.8, 18.1),
        formatAssetInsert("C-2", "Junction", -65.81, 18.1),
        "INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES ('C-1', 'C-1', 'C-2')");
    awaitInGraph("C-2");
    for (String step : List.of("id()", "values('pipe_id')", "project('id').by(id)")) {
      driver.openUrl("/#console?gremlin=g.E('C-1')." + step);
      driver.assertHeadline("1 result");
    }
    driver.openUrl("/#console?gremlin=g.E('C-1').outV().values('id')");
    driver.assertHeadline("1 result, 1 asset on the map");
  }

  @Test
  void escapesMarkupInIdsAndNames() throws SQLException {
    String id = "<u>a/b#2&\"x\"</u>";
    String name = "<img src=x><u>Año</u>";
    server.executeSql(
        formatAssetInsert("Spring", "Well", -66.3, 18.30),
        formatAssetInsert(id, "Valve", -66.28, 18.30),
        formatAssetInsert("End", "<u>Tap</u>", -66.26, 18.30),
        formatPipeInsert("Spring", id),
        formatPipeInsert(id, "End"),
        "UPDATE ASSET_DETAIL SET name = '%s' WHERE asset_id = '%s'".formatted(name, id));
    awaitInGraph("End");
    driver.openUrl("/#break?id=End");
    driver.assertContainsText("#result .rows >> nth=0", id + " " + name);
    driver.assertContainsText("#sheet .steps", id + " " + name);
    assertNoMarkup();

    driver.getPage().locator("#result .target-button").first().click();
    driver.assertContainsText(".menu", id + " " + name);
    assertNoMarkup();
    driver.clickButton("Details");
    driver.assertContainsText(".title", id + " " + name);
    driver.getPage().locator("#search").fill("<img");
    driver.assertContainsText("#search-results", name);
    assertNoMarkup();

    driver.clickMap(new LngLat(-66.26, 18.30));
    driver.assertContainsText("#record", "<u>Tap</u>");
    assertNoMarkup();
  }

  /** A hub with a valve to a well on each spoke. The counts fill each of the sheet's layouts. */
  @ParameterizedTest
  @ValueSource(ints = {9, 34, 70})
  void printsCrewSheetOnOnePage(int valveCount) throws SQLException {
    String hub = "Hub-" + valveCount;
    double lng = -66.6 - valveCount / 100.0;
    List<String> sql = new ArrayList<>(List.of(formatAssetInsert(hub, "Junction", lng, 18.2)));
    for (int i = 0; i < valveCount; i++) {
      double east = Math.cos(2 * Math.PI * i / valveCount) / 100;
      double north = Math.sin(2 * Math.PI * i / valveCount) / 100;
      String valve = "V-%d-%d".formatted(valveCount, i);
      sql.add(formatAssetInsert(valve, "Valve", lng + east, 18.2 + north));
      sql.add(formatAssetInsert("W" + valve, "Well", lng + 2 * east, 18.2 + 2 * north));
      sql.add(formatPipeInsert("W" + valve, valve));
      sql.add(formatPipeInsert(valve, hub));
    }
    server.executeSql(sql.toArray(String[]::new));

    awaitInGraph(hub);
    driver.openUrl("/#break?id=" + hub);

    assertThat(driver.getPage().locator("#sheet .steps li")).hasCount(valveCount);
    assertThat(List.of(driver.countPrintedPages("A4"), driver.countPrintedPages("Letter")))
        .containsOnly(1L);
  }

  @Test
  void drawsLargeResultAsCellsOrAssetsByZoom() throws SQLException {
    String numbers = "WITH n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 7000) ";
    server.executeSql(
        numbers
            + "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat, health)"
            + " SELECT 'N' || i, 'Well', -67 + i / 20000.0, 18.1, 0.1 FROM n",
        numbers
            + "INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset)"
            + " SELECT 'N' || i, 'N' || (i - 1), 'N' || i FROM n WHERE i > 0");
    awaitInGraph("N7000");
    driver.openUrl("/#explore?id=N0");
    driver.assertContainsText(".stat:first-child", "7,000 assets");
    driver.assertContainsText("#result", "The first 100 of 7,000.");
    driver.assertContainsText("#legend", "Density");

    driver.openUrl("/?view=18.1_-66.8_20#explore?id=N0");

    assertThat(driver.getColorAt(new LngLat(-66.8, 18.1))).as("poor health").isEqualTo("#c43d0fff");
  }

  @Test
  void servesTracesWhileRegistryIsUnavailable() throws IOException {
    driver.openUrl("/?view=18.428_-66.168_13");
    Path movedFile =
        Files.move(dataDirectory.resolve("registry.db"), dataDirectory.resolve("moved.db"));
    try {
      driver.assertContainsText("#notices", "details are unavailable");
      driver.clickMap(TP_1);
      driver.assertContainsText(".stat:first-child", "Blast radius");
      driver.assertContainsText("#record", "Details are unavailable");
      assertThat(driver.downloadFile("CSV")).contains("TK-1");
    } finally {
      Files.move(movedFile, dataDirectory.resolve("registry.db"));
    }
    driver.assertContainsText("#record", "Borinquen Process Works");
    driver.getBrowserErrors().removeIf(error -> error.contains("503"));
  }

  @Test
  @Order(Integer.MAX_VALUE) // It replaces the network that the others use.
  void validatesDroppedFilesBeforeReplacingNetwork() throws IOException, SQLException {
    driver.openUrl("/");
    String before = driver.getPage().locator("#status .size").innerText();
    driver.dropFiles(
        Map.of(
            "assets.csv",
            "id,type,lng,lat\nR,Reservoir,2.35,48.85\nA,Junction,2.36,48.85\nB,Junction,2.4,48.9\n",
            "network.json",
            "{\"direction\": \"given\", \"schematic\": true}",
            "pipes.csv",
            "id,from,to,two_way\n1,R,A,true\n2,A,Nowhere,true\n"));
    driver.assertHeadline("Not ready to import");
    driver.assertContainsText("#result", "Nowhere");

    driver.getPage().getByLabel("Skip the rows with errors").check();
    driver.clickButton("Check again");
    driver.assertHeadline("Ready to import");
    driver.expandAllDetails();
    driver.findButton("Zoom").last().click();
    assertThat(driver.getPage()).hasURL(Pattern.compile("view=48\\.[89]"));
    assertThat(driver.downloadFile("Download them")).contains("Nowhere");
    assertThat(driver.getPage().locator("#status .size")).hasText(before);

    driver.getPage().getByLabel("Skip the rows with errors").uncheck();
    driver.clickButton("Replace the network");
    driver.assertContainsText("[role=alert]", "The options have changed");
    driver.getPage().getByLabel("Skip the rows with errors").check();
    driver.clickButton("Replace the network");
    driver.assertHeadline("Imported 3 assets and 1 pipe.");
    driver.assertContainsText("#status", "3 assets · 1 pipe");
    driver.assertContainsText("#notices", "Schematic");
    assertThat(driver.getPage().locator(".land, .leaflet-tile")).hasCount(0);

    driver.dropFiles(Map.of("assets.csv", "id,health\nA,0.5\nB,0.25\n"));
    driver.assertHeadline("Not ready to import");
    driver.getPage().locator("#mode-merge").click();
    driver.assertContainsText("#result", "The merge adds nothing and updates 2.");

    driver.openUrl("/#break?pipe=1");
    driver.assertContainsText("#sheet", "1 Pipe");

    server.executeSql("UPDATE ASSET_DETAIL SET asset_type = 'Junction'");
    driver.openUrl("/#planning?show=weak");
    driver.assertContainsText("#result", "No source reaches 3 open assets.");
  }

  private void awaitInGraph(String id) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .until(() -> driver.getPage().request().get("/api/impact?id=" + id).ok());
  }

  private void assertNoMarkup() {
    assertThat(driver.getPage().locator("u, img[src=x]").count()).isZero();
  }

  private static String formatAssetInsert(String id, String type, double lng, double lat) {
    return "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('%s', '%s', %s, %s)"
        .formatted(id, type, lng, lat);
  }

  private static String formatPipeInsert(String from, String to) {
    return "INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES ('%s', '%s', '%s')"
        .formatted(from + ">" + to, from, to);
  }
}
