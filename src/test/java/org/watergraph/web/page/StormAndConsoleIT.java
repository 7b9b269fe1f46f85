package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.gremlin.graph.NetworkGraph;

/** Tests the Storm and Console tools in a browser, on the demo with tiles disabled. */
class StormAndConsoleIT extends AbstractBrowserTest {
  @BeforeAll
  static void startServer(@TempDir Path dataDirectory) throws IOException {
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @Test
  void explainsMistakesInBothLanguages() {
    driver.openUrl("/#console?gremlin=g.V().outt()");
    driver.assertContainsText("[role=alert]", "Line 1, column 7");
    driver.assertContainsText("[role=alert]", "not a Gremlin step or predicate. Did you mean out?");
    driver.getBrowserErrors().removeIf(error -> error.contains("400"));

    driver.openUrl("/?lang=es#console?gremlin=g.V().has('helth')");
    driver.assertContainsText("#result", "la propiedad «helth». ¿Quiso decir 'health'?");
    assertThat(driver.getPage().locator(".headline")).hasCount(0);
  }

  @Test
  void listsPropertiesKeepsDraftAndDownloadsAllResults() throws IOException {
    Page page = driver.getPage();
    driver.openUrl("/#console");
    page.locator("#controls summary").getByText("Properties").click();
    assertThat(String.join(", ", page.locator("#controls dd").allInnerTexts()))
        .isEqualTo(String.join(", ", NetworkGraph.listPropertyKeys()));

    page.locator("#gremlin").fill("g.inject(1..4000).unfold()");
    page.locator("#tab-storm").click();
    assertThat(page.locator("#gremlin")).hasCount(0);
    page.locator("#tab-console").click();
    assertThat(page.locator("#gremlin")).hasValue("g.inject(1..4000).unfold()");

    driver.clickButton("Run");
    driver.assertHeadline("4,000 results");
    assertThat(driver.downloadFile("Download JSON")).endsWith("3999,4000]}");
  }

  @Test
  void failsOnlyTappedAssetAndLabelsItsRemoval() {
    driver.openUrl("/#storm");
    driver.clickMap(TP_1);
    driver.clickButton("Fails");
    driver.assertContainsText(".headline", "1 failure.");

    driver.clickMap(TP_1);
    driver.clickButton("Remove failure");
    assertThat(driver.getPage().locator(".headline")).hasCount(0);

    driver.openUrl("/#storm?rectangle=-67,18,-65,19&types=&id=P-1");
    driver.assertContainsText(".headline", "1 failure.");
  }

  @Test
  void namesCriticalSitesOnStorage() {
    driver.openUrl("/#storm?id=P-1");
    driver.assertHeadline(
        "1 failure. No customers out, but 1 critical site. 3 customers and 2 critical sites on tank storage.");
    assertThat(driver.getPage().locator("#result details[open]").getByText("TK-3").first())
        .isVisible();
  }

  @Test
  void downloadsRepairsInOrderWithLocationAndStorm() throws IOException {
    driver.openUrl("/#storm?rectangle=-67,18,-65,19&types=Pump,Pipe");
    List<String> rows =
        driver.downloadFile("CSV").lines().filter(row -> row.startsWith("failed,")).toList();
    assertThat(rows).anyMatch(row -> row.startsWith("failed,asset,"));
    assertThat(rows).anyMatch(row -> row.startsWith("failed,pipe,"));
    for (int i = 0; i < rows.size(); i++) {
      assertThat(rows.get(i))
          .containsPattern(",-6\\d\\.\\d+,18\\.\\d+,")
          .containsPattern("," + (i + 1) + ",\\d+,\\d+,\"Pump, Pipe in a shape within -67.0,18.0,");
    }
  }

  @Test
  void readsLargeForecastAndReportsShapeOutsideNetwork() {
    List<List<Double>> ring =
        IntStream.rangeClosed(0, 30_000)
            .mapToDouble(i -> 2 * Math.PI * (i % 30_000) / 30_000)
            .mapToObj(angle -> List.of(-66 + Math.cos(angle), 18.4 + Math.sin(angle)))
            .toList();
    String forecast =
        """
        {"type": "FeatureCollection", "features": [
          {"type": "Feature", "geometry": null},
          {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": []}},
          {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}},
          {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [%s]}}]}""";
    driver.openUrl("/#storm?types=TreatmentPlant");
    driver.dropFiles(Map.of("forecast.geojson", forecast.formatted(ring)));
    driver.assertContainsText(".headline", "failure");

    driver.dropFiles(Map.of("far.geojson", forecast.formatted("[[0,0],[1,0],[1,1],[0,0]]")));
    driver.assertContainsText("#result", "This area misses the network");
    driver.openUrl("/#storm?rectangle=-66.169,18.427,-66.167,18.429&types=Tank");
    driver.assertContainsText("#result", "No asset of those types");
  }
}
