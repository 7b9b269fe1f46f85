package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.web.page.PageDriver.LngLat;

/** Tests the user flows in a browser, on the demo with tiles disabled. */
class DemoFlowsIT extends AbstractBrowserTest {
  private static final String TRANSPARENT = "#00000000";

  @BeforeAll
  static void startServer(@TempDir Path dataDirectory) throws IOException {
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @Test
  void showsRecordAndBlastRadiusOnClick() throws IOException {
    List<String> requests = new ArrayList<>();
    driver.getPage().onRequest(request -> requests.add(request.url()));
    driver.openUrl("/");
    assertThat(driver.getPage().locator(".land")).hasCount(78);

    driver.clickMap(TP_1);

    driver.assertContainsText(".stat:first-child", "25 assets");
    driver.assertContainsText(".stat:first-child", "$3,735,000 at risk");
    driver.assertContainsText(".stat:last-child", "0 customers");
    driver.assertContainsText(".wave-chart", "8 waves");
    driver.assertContainsText("#record", "Borinquen Process Works");
    assertThat(driver.getColorAt(new LngLat(-66.058, 18.404))).as("L-30").isNotEqualTo(TRANSPARENT);
    assertThat(driver.getColorAt(new LngLat(-66.023, 18.334))).as("L-37").isEqualTo(TRANSPARENT);
    assertThat(driver.downloadFile("CSV")).contains("Hospital Dorado").doesNotContain("TK-4");
    String serverUrl = server.awaitUrl();
    assertThat(requests).allMatch(url -> url.startsWith(serverUrl));
  }

  @Test
  void reportsCustomersOnStorageInHeadline() {
    driver.openUrl("/#explore?id=V-1&show=outage");
    driver.assertHeadline("If it fails: No customers out, but 3 on tank storage.");
  }

  @Test
  void drawsAndEditsShapes() throws IOException {
    driver.openUrl("/#area");
    driver.clickButton("Circle");
    driver.clickMap(new LngLat(-66.10, 18.39), new LngLat(-66.10, 18.45));
    driver.assertContainsText(".headline", "7 assets within");
    driver.assertContainsText("table", "Centro de Diálisis Frailes");

    driver.getPage().getByLabel("Show cells").check();
    assertThat(driver.getPage().locator(".stats + .stats strong"))
        .hasText(new String[] {"12", "17", "10"});
    assertThat(driver.downloadFile("CSV").lines().skip(1))
        .hasSize(7)
        .allMatch(row -> row.startsWith("inside,"));
    assertThat(driver.downloadFile("GeoJSON")).contains("inside").doesNotContain("dropped");

    driver.clickButton("Rectangle");
    driver.clickMap(new LngLat(-66.04, 18.29), new LngLat(-65.99, 18.335));
    driver.assertHeadline("3 assets inside");
    driver.dragOnMap(new LngLat(-65.99, 18.335), new LngLat(-65.99, 18.357));
    driver.assertHeadline("4 assets inside");

    driver.clickButton("Polygon");
    LngLat oldHandle = new LngLat(-66.04, 18.29);
    driver.clickMap(oldHandle, new LngLat(-66.04, 18.35), new LngLat(-66.0, 18.29), oldHandle);
    driver.assertHeadline("2 assets inside");
  }

  @Test
  void isolatesBreakInTwoClicksAndRestoresStepsFromLink() {
    driver.openUrl("/");
    driver.clickMap(MIDDLE_OF_L_26);
    driver.clickButton("Isolate");
    driver.assertHeadline("Close 3 valves. 2 customers out, 1 critical.");
    driver.assertContainsText(".pressure-verdict", "1 more on low pressure, 1 critical");
    assertThat(driver.getColorAt(new LngLat(-66.146, 18.373)))
        .as("work zone")
        .isEqualTo("#ffdf3dff");

    driver.clickMap(new LngLat(-66.092, 18.366));
    driver.assertContainsText(
        "#result > .notice", "With V-6 stuck: Also close V-8. 1 more customer is out.");
    driver.submitSearch("L-41");
    driver.clickButton("Add a break here");
    driver.assertHeadline("Close 3 valves. 5 customers out, 3 critical.");

    driver.waitUntilIdle();
    String link = driver.getPage().url();
    String scale = driver.getPage().locator(".leaflet-control-scale").innerText();
    driver.openUrl(link);
    driver.assertHeadline("Close 3 valves. 5 customers out, 3 critical.");
    driver.assertContainsText(".leaflet-control-scale", scale);
    driver.clickButton("Undo");
    driver.assertHeadline("Close 3 valves. 3 customers out, 2 critical.");
    driver.clickButton("Undo");
    driver.assertHeadline("Close 3 valves. 2 customers out, 1 critical.");
  }

  @Test
  void restoresResultOnHistoryNavigationAfterMapMove() {
    driver.getPage().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    driver.openUrl("/#break?pipe=L-26");
    String firstUrl = driver.getPage().url();
    driver.clickButton("Stuck V-6");
    driver.assertHeadline("Close 3 valves. 3 customers out, 2 critical.");
    String urlBeforeZoom = driver.getPage().url();
    driver.clickButton("Zoom out");
    assertThat(driver.getPage()).not().hasURL(urlBeforeZoom);

    driver.getPage().goBack();

    driver.assertHeadline("Close 3 valves. 2 customers out, 1 critical.");
    driver.clickButton("Link");
    driver.assertContainsText("#export-actions", "Copied");
    assertThat(driver.getPage().evaluate("navigator.clipboard.readText()").toString())
        .endsWith(firstUrl.substring(firstUrl.indexOf('#')));
    driver.getPage().goForward();
    driver.assertHeadline("Close 3 valves. 3 customers out, 2 critical.");
  }

  @Test
  void keepsPlanUnchangedOnSearch() {
    driver.openUrl("/#break?pipe=L-26&skip=V-6");
    Map.of("V-8", "Mark as stuck", "V-6", "It is not stuck", "L-26", "Remove this break")
        .forEach(
            (id, choice) -> {
              driver.submitSearch(id);
              driver.assertContainsText(".menu:focus", choice);
              driver.getPage().keyboard().press("Enter");
              assertThat(driver.getPage().url()).endsWith("#break?pipe=L-26&skip=V-6");
            });
  }

  @Test
  void ignoresClicksOnStaleResult() {
    Page page = driver.getPage();
    driver.openUrl("/#break?pipe=L-26");
    List<Route> heldRequests = new ArrayList<>();
    page.route("**/api/isolate?*", heldRequests::add);
    driver.clickButton("Stuck V-6");
    page.waitForCondition(() -> heldRequests.size() == 2);

    driver.findButton("Stuck V-5").click(new Locator.ClickOptions().setForce(true));
    driver.findButton("Stuck V-5").press("Enter");
    driver.clickWithoutWaiting(new LngLat(-66.128, 18.402));

    assertThat(page.url()).endsWith("#break?pipe=L-26&skip=V-6");
    assertThat(page.locator(".menu")).hasCount(0);
    heldRequests.forEach(Route::resume);
    driver.assertHeadline("Close 3 valves. 3 customers out, 2 critical.");
  }

  @Test
  void isolatesBreakOnMobileAndInSpanish() throws IOException {
    driver.close();
    driver = chromium.openMobilePage(server.awaitUrl());
    driver.openUrl("/?view=18.373_-66.127_13");
    driver.tapMap(MIDDLE_OF_L_26);
    driver.findButton("Isolate").tap();
    driver.assertContainsText(".headline", "Close 3 valves.");
    driver.waitUntilIdle();

    driver.findButton("Español").tap();

    driver.assertHeadline("Cierre 3 válvulas. 2 clientes sin agua, 1 sitio crítico.");
    assertThat(driver.getPage().locator(".headline")).isInViewport();
    assertThat(driver.getPage().locator("#tab-import")).isInViewport();
  }

  @Test
  void acceptsDrawnOrDroppedStormShape() throws IOException {
    driver.openUrl("/#storm");
    driver.clickButton("Rectangle");
    driver.clickMap(new LngLat(-66.27, 18.38), new LngLat(-66.19, 18.44));
    driver.assertContainsText(".headline", "1 failure.");
    driver.assertContainsText(".stat:last-child strong", "3");

    driver.getPage().getByText("What fails").click();
    driver.getPage().locator("#storm-types").getByLabel("Tank").check();
    driver.assertContainsText(".headline", "2 failures. 3 customers out");
    driver.assertContainsText("#result > details tbody tr:first-child", "+3");
    assertThat(driver.downloadFile("CSV")).contains(",order,customers,off_storage");

    driver.dropFiles(Map.of("track.json", "{\"type\": \"Point\", \"coordinates\": [0, 0]}"));
    driver.assertContainsText("[role=alert]", "track.json is not GeoJSON with a polygon");
    String cone =
        """
        {"type": "Polygon", "coordinates": [[[-67, 18], [-65, 18], [-66, 20], [-67, 18]]]}""";
    driver.dropFiles(Map.of("cone.geojson", cone));
    driver.assertContainsText(".headline", "9 failures. 8 customers");
  }

  @Test
  void ranksCriticalAssetsAndFindsRoute() {
    driver.openUrl("/#planning?show=weak");
    driver.assertHeadline("13 single points of failure");
    driver.assertContainsText("tbody tr:nth-child(1)", "TP-1");
    driver.clickButton("Pieces");
    driver.assertHeadline("The network is in one piece");

    driver.clickButton("Route");
    driver.assertContainsText("#result", "where the route starts");
    driver.clickMap(new LngLat(-66.015, 18.300));
    driver.assertContainsText("#result", "where it ends");
    driver.clickMap(TP_1);
    driver.assertHeadline("No route");
    driver.getPage().getByLabel("Only the ways that water can run").uncheck();
    driver.assertContainsText(".headline", "along 12 pipes");
  }

  @Test
  void refetchesRankingOfEarlierVersion() {
    String earlier = "{\"count\": 1, \"ranking\": [], \"drawing\": {}, \"version\": -1}";
    driver
        .getPage()
        .route(
            "**/api/criticality?*",
            route -> route.fulfill(new Route.FulfillOptions().setBody(earlier)),
            new Page.RouteOptions().setTimes(1));
    driver.openUrl("/#planning?show=weak");
    driver.assertHeadline("13 single points of failure");
  }

  @Test
  void supportsKeyboardOnlyNavigation() {
    driver.openUrl("/");
    driver.getPage().keyboard().press("/");
    driver.getPage().keyboard().type("dialisis");
    driver.getPage().keyboard().press("Enter");
    driver.assertContainsText(".title", "SC-5");
    driver.getPage().keyboard().press("Tab");
    driver.getPage().keyboard().press("Enter");
    driver.assertContainsText(".headline", "Close 3 valves.");

    driver.openUrl("/?view=18.428_-66.168_14");
    driver.getPage().locator("#map").press("Enter");
    driver.assertContainsText(".title", "TP-1");
  }

  @Test
  void runsConsoleExamplesAndHighlightsAssets() {
    driver.openUrl("/#console");
    driver.clickButton("Sources");
    driver.assertHeadline("2 results, 2 assets on the map");
    driver.clickButton("Critical and weak");
    driver.assertHeadline("7 results, 7 assets on the map");
    driver.clickButton("Dead ends");
    driver.assertHeadline("3 results, 3 assets on the map");
    driver.clickButton("Count by type");
    driver.assertHeadline("1 result");
    driver.clickButton("A tank’s blast radius");
    driver.assertContainsText(".headline", "assets on the map");

    driver.getPage().locator("#gremlin").fill("g.V().has('asset', 'id', 'TP-1').values('id')");
    driver.clickButton("Run");
    driver.assertHeadline("1 result, 1 asset on the map");
    assertThat(driver.getColorAt(TP_1)).as("fair health").isEqualTo("#f5c242ff");
  }

  @Test
  void showsErrorForLinkToMissingAsset() {
    driver.openUrl("/#explore?id=TP-99");
    driver.assertContainsText("[role=alert]", "TP-99");
    driver.getBrowserErrors().removeIf(error -> error.contains("404"));
  }
}
