package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Incidents on the demo, with a control room ({@code driver}) and a crew's phone open at once. V-5,
 * V-4 and V-6 isolate L-26, and V-8 is behind V-6. Each test ends the incidents that it starts.
 */
class IncidentFlowsIT extends AbstractBrowserTest {
  @TempDir static Path dataDirectory;
  private PageDriver phone;

  @BeforeAll
  static void startServer() throws IOException, SQLException {
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
    server.awaitUrl();
    server.executeSql(
        "UPDATE ASSET_DETAIL SET address = '12 <i>Calle Luna' WHERE asset_id = 'V-5'");
  }

  @BeforeEach
  void openPhonePage() throws IOException {
    phone = chromium.openMobilePage(server.awaitUrl());
  }

  @AfterEach
  void closePhonePage() {
    phone.close();
    // The tests cause both: requests while offline, and the conflict of a flooding opening.
    assertThat(phone.getBrowserErrors())
        .allMatch(error -> error.matches("Failed to load resource: .*(DISCONNECTED|409).*"));
  }

  @Test
  void runsBreakFromPlanToReport() throws IOException {
    driver.openUrl("/#break?pipe=L-26");
    driver.clickButton("Start incident");
    enterName(driver, "Control");
    driver.assertContainsText(".headline", "3 valves to close.");
    String incidentUrl = driver.getPage().url();
    phone.openUrl(incidentUrl);
    phone.assertContainsText(".isolate .card:has-text('V-5')", "mm · 12 <i>Calle Luna");

    phone.findButton("Mark closed V-5").tap();
    enterName(phone, "Crew 2");
    driver.assertContainsText(".isolate .card.done", "Crew 2");
    driver.clickButton("Mark closed V-4");
    phone.assertContainsText(".headline", "1 valve to close.");
    driver.clickButton("Void Closed V-4");
    driver.clickButton("Void the entry");
    phone.assertContainsText(".headline", "2 valves to close.");

    logOperationsOffline();
    driver.assertContainsText("#result", "The plan has widened. Also close V-8 (step 7).");
    assertThat(driver.getPage().locator(".incident-log .count")).hasText("5");
    assertThat(driver.getPage().locator(".isolate .badge"))
        .hasText(new String[] {"1", "2", "3", "7"});

    phone.findButton("Log V-8 with a time or note").tap();
    phone
        .getPage()
        .getByLabel("Note", new Page.GetByLabelOptions().setExact(true))
        .fill("14 turns");
    phone.findButton("Log it").tap();
    driver.assertHeadline("Isolated. 3 customers out, 2 critical.");
    driver.assertContainsText(".incident-log li:has-text('V-8')", "14 turns");
    driver.assertContainsText("#sheet li:has-text('V-6')", "Stuck: does not close");
    driver.assertContainsText("#sheet header", "Printed");
    assertThat(driver.countPrintedPages("Letter")).isOne();

    driver.openUrl("/#incidents");
    driver.assertHeadline("1 active incident");
    driver.assertContainsText("#result li:has-text('V-8')", "Closed since");
    driver.openUrl("/#explore?id=V-8");
    driver.assertContainsText("#record .notice", "Crew 2 (self-declared)");

    driver.openUrl(incidentUrl);
    phone.findButton("Mark opened V-8").tap();
    driver.assertContainsText(".headline", "2 valves to put back.");
    phone.findButton("Mark opened V-4").tap();
    driver.assertContainsText(".headline", "1 valve to put back.");
    driver.clickButton("Complete");
    driver.assertContainsText("dialog .notice", "V-5 is still closed.");
    driver.clickButton("Complete the incident");
    driver.clickButton("Back");
    phone.findButton("Mark opened V-5").tap();
    // V-6 was freed, so that it does not widen the plans of the other tests.
    postJson(getIncidentPath(incidentUrl) + "/operations", "{'id': 'V-6', 'action': 'open'}");
    driver.assertHeadline("Every valve is back.");
    driver.clickButton("Complete");
    driver.clickButton("Complete the incident");
    phone.assertHeadline("Completed.");

    driver.clickButton("Show report");
    driver.assertHeadline("3 properties interrupted");
    assertThat(driver.downloadFile("Download CSV").lines()).hasSize(4);
    driver.openUrl("/#incidents?show=report&from=2020-01-01");
    driver.assertContainsText("#sheet tr:has-text('SC-6')", "SC-6");
    driver.openUrl("/#incidents?show=report&from=2020-01-01&to=2020-01-31");
    driver.assertHeadline("No properties interrupted");
  }

  @Test
  void keepsRejectedOpeningUntilItIsForced() {
    String first = postJson("/api/incidents", "{'pipes': ['L-26']}");
    String firstPath = "/api/incidents/" + extractId(first);
    postJson(firstPath + "/operations", "{'id': 'V-5', 'action': 'close'}");
    String secondId = extractId(postJson("/api/incidents", "{'pipes': ['L-25']}"));
    phone.openUrl("/#incidents?incident=" + extractId(first));
    phone.getPage().locator(".reopen summary").tap();

    phone.findButton("Mark opened V-5").tap();
    enterName(phone, "Crew 2");
    phone.assertContainsText("dialog.form-dialog", "work zone of Incident " + secondId);
    phone.getPage().reload();
    phone.assertContainsText("#map-queue", "1 tick was not logged");
    assertThat(phone.getPage().locator(".incident-log .count")).hasText("1");

    phone.getPage().locator("#map-queue button").tap();
    phone.getPage().locator("dialog input[type=checkbox]").check();
    phone.findButton("Log it anyway").tap();
    assertThat(phone.getPage().locator("#map-queue")).isEmpty();
    phone.assertContainsText(".incident-log", "V-5 Opened");
    postJson(firstPath + "/cancel", "{}");
    postJson("/api/incidents/" + secondId + "/cancel", "{}");
  }

  @Test
  void checksPlannedShutdownOverItsOwnHours() {
    driver.openUrl("/#break?pipe=L-26");
    driver.clickButton("Plan a shutdown");
    Locator times = driver.getPage().locator("dialog input[type=datetime-local]");
    times.first().fill("2099-01-05T22:30");
    times.last().fill("2099-01-06T04:30");
    driver.clickButton("Save");
    enterName(driver, "Control");

    driver.assertContainsText(".incident-header .tag", "Planned");
    assertThat(driver.getPage().locator("#pressure-start")).hasValue("22:30");
    assertThat(driver.getPage().locator("#pressure-hours")).hasValue("6");
    phone.openUrl("/#incidents");
    phone.assertHeadline("No active incidents, 1 planned");
    driver.clickButton("Cancel incident");
    driver.clickButton("Cancel the incident");
    phone.assertHeadline("No active incidents");
  }

  @Test
  void keepsBreakPlanWhileOffline() {
    phone.openUrl("/#break?pipe=L-26");
    phone.getPage().context().setOffline(true);

    phone.findButton("Stuck V-6").tap();

    phone.assertContainsText("#result", "Your last change is not in this plan.");
    assertThat(phone.findButton("Stuck V-4")).isVisible();
    phone.getPage().context().setOffline(false);
    phone.assertHeadline("Close 3 valves. 3 customers out, 2 critical.");
  }

  /** Closes V-4 and finds V-6 stuck, with a reload before and after, then reconnects. */
  private void logOperationsOffline() {
    Page page = phone.getPage();
    awaitPageCache(page);
    page.context().setOffline(true);
    page.reload();
    phone.assertContainsText("#result", "This is the copy from");
    phone.findButton("Mark closed V-4").tap();
    phone.assertContainsText(".isolate .card:has-text('V-4')", "Unsent");
    phone.findButton("Mark stuck V-6").tap();
    phone.assertContainsText("#map-queue", "2 ticks not sent yet");
    page.reload();
    phone.assertContainsText(".headline", "Isolation is not confirmed.");
    driver.assertContainsText(".headline", "2 valves to close.");
    page.context().setOffline(false);
    assertThat(page.locator("#map-queue")).isEmpty();
  }

  private static void awaitPageCache(Page page) {
    String isCached =
        """
        async () => {
          const urls = performance.getEntriesByType("resource").map(({ name }) => name);
          const files = ["./", ...urls.filter((url) => /\\.(js|css|json)$/.test(url))];
          return (await Promise.all(files.map((url) => caches.match(url)))).every(Boolean);
        }""";
    page.waitForCondition(() -> (Boolean) page.evaluate(isCached));
  }

  private static void enterName(PageDriver device, String name) {
    Locator input = device.getPage().locator(".name-dialog input");
    input.fill(name);
    input.press("Enter");
  }

  /** Returns the response body. {@code json} has single quotes in place of double ones. */
  private String postJson(String path, String json) {
    APIResponse response =
        driver
            .getPage()
            .request()
            .post(path, RequestOptions.create().setData(json.replace('\'', '"')));
    assertThat(response.ok()).as(response.text()).isTrue();
    return response.text();
  }

  private static String extractId(String incidentJson) {
    return Pattern.compile("\"id\":(\\d+)")
        .matcher(incidentJson)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String getIncidentPath(String pageUrl) {
    return "/api/incidents/" + pageUrl.substring(pageUrl.lastIndexOf('=') + 1);
  }
}
