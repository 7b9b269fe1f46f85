package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default tile URL. The browser aborts every request that is not for the server. */
class TileConsentIT extends AbstractBrowserTest {
  private final List<String> tileRequests = new ArrayList<>();

  @BeforeAll
  static void startServer(@TempDir Path dataDirectory) throws IOException {
    server = new ServerProcess(dataDirectory, null, FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @Test
  void requestsTilesWithoutConsentOnlyForDemo() throws IOException, SQLException {
    Page page = driver.getPage();
    String serverUrl = server.awaitUrl();
    page.context()
        .route(
            url -> !url.startsWith(serverUrl),
            route -> {
              tileRequests.add(route.request().url());
              route.abort();
            });

    openDemo();
    driver.dropFiles(
        Map.of(
            "assets.csv", "id,type,lng,lat\nR,Reservoir,-66.6,18.1\nA,Junction,-66.61,18.1\n",
            "pipes.csv", "id,from,to,two_way\n1,R,A,true\n"));
    driver.assertHeadline("Ready to import");
    assertNoTileRequests("the preview of an upload");

    openDemo();
    server.executeSql("UPDATE ASSET_DETAIL SET lng = lng - 0.8, lat = lat - 0.2");
    assertNoTileRequests("the demo replaced under an open page");
    driver.openUrl("/");
    assertNoTileRequests("a fresh page");

    driver.clickButton("Show the base map");
    page.waitForCondition(() -> !tileRequests.isEmpty());
    driver.openUrl("/");
    assertThat(page.locator(".leaflet-tile")).not().hasCount(0);

    driver.clickButton("Hide the base map");
    page.navigate("about:blank");
    tileRequests.clear();
    driver.openUrl("/");
    assertNoTileRequests("consent withdrawn");
    driver.getBrowserErrors().removeIf(error -> error.contains("ERR_FAILED"));
  }

  private void openDemo() {
    driver.openUrl("/");
    assertThat(driver.getPage().locator(".leaflet-tile")).not().hasCount(0);
    driver.getPage().waitForFunction("[...document.images].every((image) => image.complete)");
    assertThat(tileRequests).isNotEmpty().allMatch(url -> url.contains("openstreetmap"));
    tileRequests.clear();
  }

  private void assertNoTileRequests(String scenario) {
    assertThat(driver.findButton("Show the base map")).isVisible();
    driver.waitUntilIdle();
    assertThat(tileRequests).as(scenario).isEmpty();
  }
}
