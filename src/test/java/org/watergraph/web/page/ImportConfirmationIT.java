package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The confirm button applies exactly the displayed report, or changes nothing. */
class ImportConfirmationIT extends AbstractBrowserTest {
  private static final String ASSETS = "id,type,lng,lat\nR,Well,1,1\nV,Valve,1,1.01\n";

  @BeforeAll
  static void startServer(@TempDir Path dataDirectory) throws IOException {
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @BeforeEach
  void replaceNetwork() {
    driver.openUrl("/");
    uploadAssets(driver, ASSETS);
    driver.clickButton("Replace the network");
    driver.assertHeadline("Imported 2 assets and 0 pipes.");
  }

  @Test
  void keepsMergeModeAfterReloadAndLanguageSwitch() {
    uploadAssets(driver, "id,type,lng,lat\nT,Tank,1,1.02\n");
    checkAsMerge(driver);

    driver.getPage().reload();
    assertThat(driver.findButton("Merge into the network")).isVisible();
    assertThat(driver.getPage().locator("#mode-merge")).isChecked();

    driver.getPage().locator("#language").click();
    driver.clickButton("Combinar con la red");
    driver.assertContainsText("#status", "3 activos");
  }

  @Test
  void previewsAndLoadsRefresh() {
    uploadAssets(driver, "id,type,lng,lat,status\nV,Valve,1,1.01,closed\n");
    driver.getPage().locator("#mode-refresh").click();
    driver.assertContainsText("#result", "adds nothing, updates 1 and removes 1.");
    driver.assertContainsText("#result", "Removes 1 asset: R");
    driver.assertContainsText("#result", "Closes 1 open asset: V");
    driver.getPage().reload();
    driver.clickButton("Refresh the network");
    driver.assertContainsText("#result", "The previous records are in");
    driver.assertContainsText("#status", "1 asset");
  }

  @Test
  void showsLossesAndRejectsReplaceAfterConcurrentReplace() throws IOException, SQLException {
    server.executeSql(
        "UPDATE ASSET_DETAIL SET status = 'closed' WHERE asset_id = 'V'",
        "INSERT INTO ASSET_HISTORY (asset_id) VALUES ('R'), ('V')");
    uploadAssets(driver, "id,type,lng,lat\nV,Valve,1,1.01\n");
    driver.assertContainsText("#result", "Removes 1 asset: R");
    driver.assertContainsText("#result", "Opens 1 closed asset: V");
    driver.assertContainsText("#result", "Discards 1 past event and keeps 1");
    try (PageDriver other = chromium.openDesktopPage(server.awaitUrl())) {
      other.openUrl("/");
      uploadAssets(other, ASSETS + "T,Tank,1,1.02\n");
      other.clickButton("Replace the network");
      other.assertContainsText("#result", "The previous records are in");
    }

    driver.clickButton("Replace the network");
    driver.assertContainsText("#result", "the registry has changed since this report");
    assertThat(driver.findButton("Replace the network")).hasCount(0);
    driver.clickButton("Update the report");
    driver.assertContainsText("#result", "Removes 2 assets: R, T");
    driver.getBrowserErrors().removeIf(error -> error.contains("409"));
  }

  @Test
  void rejectsConfirmationAfterRecheckInAnotherWindow() throws IOException {
    uploadAssets(driver, ASSETS);
    try (PageDriver other = chromium.openDesktopPage(server.awaitUrl())) {
      other.openUrl("/#" + driver.getPage().url().split("#", 2)[1]);
      other.assertHeadline("Ready to import");
      checkAsMerge(other);
    }

    driver.clickButton("Replace the network");
    driver.assertContainsText("#result", "checked again elsewhere");
    assertThat(driver.findButton("Merge into the network")).isVisible();
    driver.getBrowserErrors().removeIf(error -> error.contains("409"));
  }

  @Test
  void abortsPendingUploadOnNewUpload() {
    Page page = driver.getPage();
    List<Route> heldRoutes = new ArrayList<>();
    page.route(
        "**/api/import",
        route -> {
          if (heldRoutes.isEmpty()) {
            heldRoutes.add(route);
          } else {
            route.resume();
          }
        });
    driver.dropFiles(Map.of("earlier.csv", ASSETS));
    page.waitForCondition(() -> !heldRoutes.isEmpty());

    uploadAssets(driver, ASSETS);

    page.waitForCondition(() -> heldRoutes.getFirst().request().failure() != null);
    driver.assertContainsText("#result", "assets.csv");
    assertThat(page.locator("#result")).not().containsText("earlier.csv");
  }

  private static void uploadAssets(PageDriver pageDriver, String csv) {
    pageDriver.dropFiles(Map.of("assets.csv", csv));
    pageDriver.assertHeadline("Ready to import");
  }

  private static void checkAsMerge(PageDriver pageDriver) {
    pageDriver.getPage().locator("#mode-merge").click();
    assertThat(pageDriver.findButton("Merge into the network")).isVisible();
  }
}
