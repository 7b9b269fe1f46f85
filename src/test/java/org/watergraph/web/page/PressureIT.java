package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.web.page.PageDriver.LngLat;

/**
 * Pressure and storage on the page.
 *
 * <pre>
 * R -- A -V1- B -MAIN- C -V2- TOWN -- T
 *                               |
 *                              HILL
 * </pre>
 *
 * R holds HILL at 35 m. With MAIN isolated, the full tank T holds it at 9 m, and its 314 m³ last 9
 * hours at a mean 9.7 L/s. The model's time 0 is 06:00.
 */
class PressureIT extends AbstractBrowserTest {
  private static final String MODEL =
      """
      [JUNCTIONS]
      A 0 0
      B 0 0
      C 0 0
      TOWN 0 9
      HILL 25 1
      [RESERVOIRS]
      R 60
      [TANKS]
      T 30 4 0 4 10 0
      [PIPES]
      SUPPLY R A 100 300 130
      MAIN B C 100 300 130
      RISER TOWN HILL 100 300 130
      OUTLET TOWN T 100 300 130
      [VALVES]
      V1 A B 300 TCV 1
      V2 C TOWN 300 TCV 1
      [TIMES]
      Start ClockTime 6 AM
      [OPTIONS]
      Units LPS
      [COORDINATES]
      R 1.000 1.001
      A 1.001 1.001
      B 1.002 1.001
      C 1.003 1.001
      TOWN 1.004 1.001
      T 1.005 1.001
      HILL 1.004 1.000
      """;

  private static final LngLat HILL = new LngLat(1.004, 1.000);
  private static final String BREAK_URL = "/?view=1.0005_1.0025_17#break?start=08:00&pipe=MAIN";
  private static final String VERDICT = ".pressure-verdict";
  private static final String SHEET_SUMMARY = "#sheet .pressure-summary";
  private static final String LOW_COLOR = "#c2378aff";
  private static final Pattern SIMULATION_URL = Pattern.compile("duration_h=");

  @BeforeAll
  static void startServer(@TempDir Path dataDirectory) throws IOException, InterruptedException {
    Path modelFile = Files.writeString(dataDirectory.resolve("town.inp"), MODEL);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, FAST_STARTUP_OPTION, "-jar", "target/watergraph.jar"));
    command.addAll(List.of("import", modelFile.toString(), "--crs", "EPSG:4326"));
    command.addAll(List.of("--data", dataDirectory.toString()));
    Process importer = new ProcessBuilder(command).redirectErrorStream(true).start();
    String report = new String(importer.getInputStream().readAllBytes(), UTF_8);
    assertThat(importer.waitFor()).as(report).isZero();
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @Test
  void showsLowPressureInHeadlineMapSheetAndDownload() throws IOException {
    driver.openUrl(BREAK_URL.replace("start=", "hours=6&start="));

    driver.assertContainsText(VERDICT, "1 customer on low pressure From 08:00.");
    assertThat(driver.getColorAt(HILL)).isEqualTo(LOW_COLOR);
    driver.assertContainsText("#legend", "Low pressure");
    driver.assertContainsText(SHEET_SUMMARY, "Customers: HILL. Low pressure begins at 08:00.");
    driver.assertContainsText(SHEET_SUMMARY, "Water not delivered: ");
    assertThat(driver.countPrintedPages("Letter")).isOne();
    assertThat(driver.downloadFile("CSV")).containsPattern("low.*HILL|HILL.*low");
  }

  @Test
  void showsValvesWhileSimulationIsPendingAndCancelsItForNewerPlan() {
    Page page = driver.getPage();
    List<Route> heldRequests = new ArrayList<>();
    List<String> abortedUrls = new ArrayList<>();
    page.route(SIMULATION_URL, heldRequests::add);
    page.onRequestFailed(request -> abortedUrls.add(request.url()));
    page.navigate(BREAK_URL);

    driver.assertContainsText(".headline", "Close 2 valves.");
    driver.assertContainsText(VERDICT, "Checking pressure");
    driver.assertContainsText(SHEET_SUMMARY, "had not finished");
    page.waitForCondition(() -> heldRequests.size() == 1);

    driver.clickButton("Stuck valve:V1");
    page.waitForCondition(() -> heldRequests.size() == 2 && !abortedUrls.isEmpty());
    assertThat(abortedUrls).contains(heldRequests.getFirst().request().url());
    assertThat(heldRequests.getLast().request().url()).contains("skip=");
    heldRequests.getLast().resume();
    driver.assertContainsText(SHEET_SUMMARY, "T empties");
  }

  @Test
  void sweepsEverySegmentAndLinksToItsIsolation() {
    driver.openUrl("/#planning?show=pressure");
    driver.clickButton("Simulate every segment");

    driver.assertContainsText(".headline", "3 segments, by customers out or on low pressure");
    driver.assertContainsText("tbody tr:has-text('MAIN') td:last-child", "2");
    driver.getPage().locator("tbody a:has-text('MAIN')").click();
    driver.assertContainsText(".headline", "Close 2 valves.");
  }

  @Test
  void keepsSettingsInUrlAcrossReloadAndBack() {
    Page page = driver.getPage();
    ZonedDateTime now = ZonedDateTime.of(2026, 6, 1, 2, 40, 0, 0, ZoneId.systemDefault());
    page.clock().setFixedTime(now.toInstant().toEpochMilli());
    driver.openUrl("/#break?pipe=MAIN");
    assertThat(page.getByLabel("Start", matchExactly())).hasValue("02:30");
    driver.assertContainsText(VERDICT, "T empties after 9 h");

    page.getByLabel("Start", matchExactly()).fill("22:00");
    page.getByLabel("Hours").fill("6");
    page.getByText("Today’s tank levels").click();
    assertThat(page.getByLabel("T (0 to 4 m)")).hasAttribute("placeholder", "4");
    page.getByLabel("T (0 to 4 m)").fill("1");
    String url = page.waitForRequest(SIMULATION_URL, () -> driver.clickButton("Simulate")).url();
    assertThat(url).contains("start_h=16&duration_h=6");
    driver.assertContainsText(VERDICT, "T empties after 2.3 h, at 00:1");

    page.reload();
    driver.assertContainsText(SHEET_SUMMARY, "From 22:00, for 6 h. Tank levels entered: T 1 m.");
    assertThat(page.getByLabel("T (0 to 4 m)")).hasValue("1");

    page.goBack();
    driver.assertContainsText(VERDICT, "T empties after 9 h");
  }

  @Test
  void colorsMapAtSliderTime() {
    driver.openUrl(BREAK_URL);
    Locator slider = driver.getPage().getByLabel("Time", matchExactly());

    slider.press("Home");
    assertThat(slider).hasAttribute("aria-valuetext", "08:00");
    driver.assertContainsText(".time-chart:has-text('Lowest pressure')", "9 mNormal 35 m");
    driver.assertContainsText("#legend", "Under 14 m");
    assertThat(driver.getColorAt(HILL)).isEqualTo(LOW_COLOR);

    slider.press("End");
    assertThat(slider).hasAttribute("aria-valuetext", "07:00 on day 2");
    assertThat(driver.getColorAt(HILL)).isEqualTo("#14222eff");

    driver.getPage().locator("#tab-explore").click();
    assertThat(driver.getPage().locator("#legend")).not().containsText("Under 14 m");
  }

  @Test
  void showsStormCustomersOutByHourOnMobileAndInSpanish() throws IOException {
    driver.close();
    driver = chromium.openMobilePage(server.awaitUrl());
    driver.openUrl(
        "/?lang=es#storm?start=08:00&types=Reservoir&rectangle=0.9995,1.0005,1.0005,1.0015");
    Page page = driver.getPage();
    driver.assertContainsText(VERDICT, "T se vacía en 9 h");

    page.locator(VERDICT).tap();
    assertThat(page.getByLabel("Inicio")).isInViewport();
    Locator chart = page.locator(".time-chart").first();
    assertThat(chart).containsText("Sin agua 2");
    chart.locator(".plot").tap(new Locator.TapOptions().setPosition(20, 40));
    assertThat(chart).containsText("Sin agua 0");
    driver.assertContainsText(".pressure-legend", "Menos de 14 m");
  }

  @Test
  void showsNormalDayAndHydraulicAttributes() {
    driver.openUrl("/#explore?id=HILL");
    driver.assertContainsText(".normal-day", "Pressure on a normal day");
    driver.assertContainsText(".normal-day", "Lowest 35 m");
    driver.assertContainsText("#record", "Elevation25 m");

    driver.openUrl("/#explore?id=T");
    driver.assertContainsText(".normal-day", "Level on a normal day");
    driver.assertContainsText("#record", "Maximum level4 m");
  }

  @Test
  void namesMissingAndEstimatedData() throws SQLException {
    driver.openUrl(BREAK_URL);
    try {
      server.executeSql(
          "UPDATE ASSET_FEEDS SET roughness = NULL, material = 'PVC' WHERE roughness = 130");
      driver.assertContainsText(VERDICT, "Some data is estimated.");
      driver.assertContainsText(SHEET_SUMMARY, "approximate: roughness (4 pipes");

      server.executeSql("UPDATE ASSET_DETAIL SET head_m = NULL WHERE asset_id = 'R'");
      driver.assertContainsText(VERDICT, "Pressure is not checked T empties after 8.7 h");
      driver.assertContainsText(".pressure .warning", "Missing: source head (1 asset, such as R)");

      server.executeSql("UPDATE ASSET_DETAIL SET diameter_m = NULL WHERE asset_id = 'T'");
      driver.assertContainsText(SHEET_SUMMARY, "Neither pressure nor hours of storage");
    } finally {
      server.executeSql(
          "UPDATE ASSET_FEEDS SET roughness = 130 WHERE material = 'PVC'",
          "UPDATE ASSET_DETAIL SET head_m = 60 WHERE asset_id = 'R'",
          "UPDATE ASSET_DETAIL SET diameter_m = 10 WHERE asset_id = 'T'");
    }
    driver.assertContainsText(VERDICT, "2 customers on low pressure");
  }

  @Test
  void keepsValvesAndReportsUnknownPressureIfModelIsInvalid() throws IOException, SQLException {
    driver.openUrl(BREAK_URL);
    try {
      server.executeSql("UPDATE ASSET_DETAIL SET min_level_m = 9 WHERE asset_id = 'T'");
      driver.assertContainsText(VERDICT, "Pressure is not known");
      driver.assertContainsText(".pressure .error", "level");
      driver.assertContainsText(SHEET_SUMMARY, "Pressure is not known. The simulation failed.");
      assertThat(driver.downloadFile("CSV")).contains("valve:V1", "pressure_unknown");
    } finally {
      server.executeSql("UPDATE ASSET_DETAIL SET min_level_m = 0 WHERE asset_id = 'T'");
    }
    driver.assertContainsText(VERDICT, "2 customers on low pressure");
  }

  @Test
  void recoversFromMalformedSettingInUrl() {
    driver.openUrl("/#break?pipe=MAIN&start=noon");
    driver.assertContainsText(".pressure .error", "cannot be read");

    driver.clickButton("Reset to now");
    driver.assertContainsText(VERDICT, "2 customers on low pressure");
  }

  private static Page.GetByLabelOptions matchExactly() {
    return new Page.GetByLabelOptions().setExact(true);
  }
}
