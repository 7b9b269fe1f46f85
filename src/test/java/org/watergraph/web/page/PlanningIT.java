package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.cli.JarProcess;
import org.watergraph.web.page.PageDriver.LngLat;

/**
 * The Planning and Area tools in a browser.
 *
 * <pre>
 * TP -M-1- V-1 -M-2- J-1 -M-3- J-2 -M-4- V-2 -M-5- J-3 -M-6- TK
 *                    C-1     C-2, C-3              C-4
 * </pre>
 */
class PlanningIT {
  private static final String ASSETS =
      """
      id,type,lng,lat,criticality,cost
      TP,TreatmentPlant,-66.107,18.4,1,
      V-1,Valve,-66.106,18.4,1,
      J-1,Junction,-66.105,18.4,1,
      J-2,Junction,-66.103,18.4,1,500
      V-2,Valve,-66.102,18.4,1,
      J-3,Junction,-66.101,18.4,1,
      TK,Tank,-66.100,18.4,1,
      C-1,ServiceConnection,-66.105,18.4005,1,
      C-2,ServiceConnection,-66.103,18.4005,1,700
      C-3,ServiceConnection,-66.103,18.3995,5,
      C-4,ServiceConnection,-66.101,18.4005,1,
      """;

  /** Rows of id, from and to. */
  private static final String PIPES =
      """
      M-1,TP,V-1
      M-2,V-1,J-1
      M-3,J-1,J-2
      M-4,J-2,V-2
      M-5,V-2,J-3
      M-6,J-3,TK
      S-1,J-1,C-1
      S-2,J-2,C-2
      S-3,J-2,C-3
      S-4,J-3,C-4
      """;

  private static final LngLat POINT_ON_M_3 = new LngLat(-66.1044, 18.4);
  private static final LngLat POINT_ON_M_1 = new LngLat(-66.1067, 18.4);

  @TempDir static Path directory;
  @AutoClose private static JarProcess server;
  @AutoClose private static final Chromium CHROMIUM = new Chromium();

  private PageDriver driver;
  private Page page;

  @BeforeAll
  static void startSharedServer() throws IOException {
    server = startServer("complete", ASSETS);
  }

  @AfterEach
  void closePageAndAssertNoErrors() {
    driver.close();
    assertThat(driver.getBrowserErrors()).isEmpty();
  }

  @Test
  void colorsSegmentsAndLinksEachRowToItsIsolation() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#planning");
    driver.assertHeadline("3 segments, by customers out in a repair");
    assertFirstRow("1 critical", "3", "1", "2");
    assertThat(driver.getColorAt(POINT_ON_M_3)).isEqualTo("#7a1500ff");
    assertThat(driver.getColorAt(POINT_ON_M_1)).startsWith("#5f88a8");
    driver.assertContainsText("#legend-body", "Customers out: 2 or more");

    page.locator("tbody a").first().click();
    driver.assertHeadline("Close 2 valves. 3 customers out, 1 critical.");
    page.goBack();
    driver.clickButton("Weak points");
    assertFirstRow("TP", "10", "0", "4");
  }

  @Test
  void ranksValvesAndDownloadsProgramme() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#planning?show=valves");
    assertFirstRow("V-", "3", "No record");
    assertThat(driver.downloadFile("Exercising programme")).contains("last_operated", "V-1", "V-2");
    page.locator("tbody a", new Page.LocatorOptions().setHasText("V-2")).click();
    assertThat(page).hasURL(Pattern.compile("#break\\?pipe=.*&skip=V-2$"));
    driver.assertContainsText("#result", "3 more customers are out.");
  }

  @Test
  void triesProposedValveWithoutSavingIt() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#planning?show=sites");
    assertThat(page.locator(".benefit-chart rect")).hasCount(page.locator("tbody tr").count() + 1);
    page.locator("tbody a").first().click();
    driver.assertContainsText(".headline", "1 customer out, against 3 today");
    page.reload();
    driver.assertContainsText("#result .rows", "New valve on M-3, beside J-2");
    assertThat(driver.findButton("Crew sheet")).hasCount(0);

    driver.clickMap(new LngLat(-66.103, 18.40025));
    driver.assertHeadline("A break at S-2: 2 customers out, against 3 today");
    driver.clickButton("All proposed valves");
    assertThat(page.locator(".benefit-chart")).isVisible();
  }

  @Test
  void offersContaminationFromEstimatedBlastRadiusOnPhone() throws IOException {
    openUrl(CHROMIUM.openMobilePage(server.awaitUrl()), "/#explore?id=TK");
    driver.assertContainsText("#result", "Flow directions here are estimated");
    driver.findButton("Who could get this water?").tap();
    driver.assertHeadline("4 customers could get this water");
    driver.assertContainsText("#result .numbered", "V-2");
    assertThat(driver.downloadFile("Customers to notify")).contains("C-1", "C-2", "C-3", "C-4");
    assertThat(driver.downloadFile("Notice area")).contains("\"Polygon\"");

    driver.openUrl("/?lang=es#planning?show=contamination&pipe=M-3");
    driver.assertHeadline("4 clientes podrían recibir esta agua");
  }

  @Test
  void finishesPolygonOnDoubleClickAndShowsTotals() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#area");
    driver.clickButton("Polygon");
    driver.clickMap(
        new LngLat(-66.1035, 18.401), new LngLat(-66.1025, 18.401), new LngLat(-66.1025, 18.399));
    driver.doubleClickMap(new LngLat(-66.1035, 18.399));
    driver.assertHeadline("3 assets inside");
    assertThat(page.locator(".stat strong")).hasText(new String[] {"$1,200", "2"});
    driver.assertContainsText(".stats", "1 has no cost on record");
  }

  @Test
  void reportsMissingValvesAndCustomers() throws IOException {
    try (JarProcess junctionServer =
        startServer("junctions", ASSETS.replaceAll("Valve|ServiceConnection", "Junction"))) {
      openUrl(CHROMIUM.openDesktopPage(junctionServer.awaitUrl()), "/");
      for (String view : new String[] {"segments", "valves", "sites"}) {
        driver.openUrl("/#planning?show=" + view);
        driver.assertContainsText("#result", "This network has no valves");
        driver.assertContainsText("#result", "This network has no customers");
      }
      page.navigate("about:blank");
    }
  }

  @Test
  void showsRiskAndLastOperationFromHistory(@TempDir Path dataDirectory) throws Exception {
    try (ServerProcess demoServer =
        new ServerProcess(dataDirectory, "off", AbstractBrowserTest.FAST_STARTUP_OPTION)) {
      String url = demoServer.awaitUrl();
      demoServer.executeSql(
          "DELETE FROM ASSET_HISTORY",
          "INSERT INTO ASSET_HISTORY (asset_id, kind) VALUES ('L-26', 'break')",
          "INSERT INTO ASSET_HISTORY VALUES ('V-1', '2020-03-04', 'operated', NULL)");
      openUrl(CHROMIUM.openDesktopPage(url), "/#planning");
      driver.clickButton("By risk");
      driver.assertContainsText(".headline", "by risk");
      assertThat(page.locator("tbody tr:first-child td:last-child")).hasText("2");
      driver.assertContainsText("#legend-body", "Risk: 1 or more");
      driver.clickButton("Valves");
      driver.assertContainsText("tbody", "2020-03-04");
      page.navigate("about:blank");
    }
  }

  private static JarProcess startServer(String name, String assets) throws IOException {
    Path serverDirectory = Files.createDirectory(directory.resolve(name));
    Files.writeString(serverDirectory.resolve("assets.csv"), assets);
    Files.writeString(serverDirectory.resolve("pipes.geojson"), formatPipesAsGeoJson());
    return new JarProcess(
        serverDirectory,
        Map.of("WATERGRAPH_TILES_URL", "off"),
        "serve",
        "assets.csv",
        "pipes.geojson",
        "--port",
        "0");
  }

  /** Lines have no direction, so the import estimates it. */
  private static String formatPipesAsGeoJson() {
    Map<String, String> positions =
        ASSETS
            .lines()
            .map(line -> line.split(","))
            .collect(toMap(row -> row[0], row -> row[2] + "," + row[3]));
    return PIPES
        .lines()
        .map(line -> line.split(","))
        .map(
            row ->
                """
        {"type": "Feature", "properties": {"id": "%s"},
         "geometry": {"type": "LineString", "coordinates": [[%s], [%s]]}}"""
                    .formatted(row[0], positions.get(row[1]), positions.get(row[2])))
        .collect(joining(",", "{\"type\": \"FeatureCollection\", \"features\": [", "]}"));
  }

  private void openUrl(PageDriver newDriver, String url) {
    driver = newDriver;
    page = driver.getPage();
    driver.openUrl(url);
  }

  private void assertFirstRow(String... expectedCells) {
    assertThat(page.locator("tbody tr:first-child td")).containsText(expectedCells);
  }
}
