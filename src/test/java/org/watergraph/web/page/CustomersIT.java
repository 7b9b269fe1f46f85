package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.Media;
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

/**
 * Follows a call from the address to the notice, in a browser.
 *
 * <pre>
 * C-0 - TP -M-1- V-1 -M-2- J-1 -M-3- J-2 - C-1, C-2 and the clinic
 * </pre>
 */
class CustomersIT {
  private static final String ASSETS =
      """
      id,type,lng,lat,criticality,name,address,account,phone,properties,VALVE_NO
      TP,TreatmentPlant,-66.104,18.4,1,,,,,,
      V-1,Valve,-66.103,18.4,1,,,,,,70412
      J-1,Junction,-66.102,18.4,1,,,,,,
      J-2,Junction,-66.100,18.4,1,,,,,,
      C-0,ServiceConnection,-66.104,18.4002,1,,1 Plant Road,00100,555-0100,,
      C-1,ServiceConnection,-66.1002,18.4002,1,<b>Flats</b>,12 Marine Parade,00101,555-0101,40,
      C-2,ServiceConnection,-66.1004,18.4002,1,,14 Marine Parade,00102,,,
      C-3,ServiceConnection,-66.1002,18.3998,5,Clinic,3 Sooning Street,00103,(787) 555-0103,,
      """;

  private static final String PIPES =
      """
      id,from,to,two_way,diameter_mm
      M-1,TP,V-1,true,200
      M-2,V-1,J-1,true,200
      M-3,J-1,J-2,true,200
      S-0,TP,C-0,true,25
      S-1,J-2,C-1,true,25
      S-2,J-2,C-2,true,25
      S-3,J-2,C-3,true,25
      """;

  @TempDir static Path directory;
  @AutoClose private static JarProcess server;
  @AutoClose private static final Chromium CHROMIUM = new Chromium();

  private PageDriver driver;
  private Page page;

  @BeforeAll
  static void startServer() throws IOException {
    Files.writeString(directory.resolve("assets.csv"), ASSETS);
    Files.writeString(directory.resolve("pipes.csv"), PIPES);
    server =
        new JarProcess(
            directory,
            Map.of("WATERGRAPH_TILES_URL", "off"),
            "serve",
            "assets.csv",
            "pipes.csv",
            "--port",
            "0");
  }

  @AfterEach
  void closePageAndAssertNoErrors() {
    driver.close();
    assertThat(driver.getBrowserErrors()).isEmpty();
  }

  @Test
  void goesFromAddressToListOfCustomersOnPhone() throws IOException {
    openUrl(CHROMIUM.openMobilePage(server.awaitUrl()), "/");
    page.locator("#search").fill("parade 12");
    driver.findButton("Break on the nearest main C-1").tap();
    assertThat(page).hasURL(Pattern.compile("#break\\?pipe=M-3$"));
    driver.assertContainsText(".headline", "3 customers out, 1 critical; 42 properties in all");
    assertThat(page.locator("#customers li"))
        .containsText(new String[] {"Clinic C-33 Sooning StreetCritical", "<b>Flats</b>"});
    assertThat(page.locator("#customers a").first()).hasAttribute("href", "tel:7875550103");

    Download download = page.waitForDownload(() -> driver.clickButton("Download list"));
    assertThat(download.suggestedFilename()).isEqualTo("customers-isolation-M-3.csv");
    assertThat(
            Files.readAllLines(download.path()).stream().skip(1).map(row -> row.split(",", 2)[0]))
        .containsExactlyInAnyOrder("C-1", "C-2", "C-3");
  }

  @Test
  void searchesWithoutChangingPlan() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#break?pipe=M-2");
    Map.of("00102", "C-2", "70412", "V-1", "18.4001, -66.101", "M-3")
        .forEach(
            (searchText, expectedId) -> {
              driver.submitSearch(searchText);
              driver.assertContainsText(".menu:focus", expectedId);
              assertThat(page.url()).endsWith("#break?pipe=M-2");
            });
    page.locator("#search").fill("18.4001, -66.101");
    assertThat(page.getByRole(AriaRole.OPTION).first()).containsText("Nearest main, 11.1 m");
    page.keyboard().press("Shift+Enter");
    assertThat(page).hasURL(Pattern.compile("#break\\?pipe=M-3$"));
    page.goBack();
    assertThat(page).hasURL(Pattern.compile("#break\\?pipe=M-2$"));
  }

  @Test
  void showsContactDetailsOnAssetCard() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#explore?id=C-1");
    driver.assertContainsText(
        "#record", "Address12 Marine ParadeAccount00101Phone555-0101Properties40");
    driver.clickButton("Break on the nearest main");
    assertThat(page).hasURL(Pattern.compile("#break\\?pipe=M-3$"));
  }

  @Test
  void listsCustomersOfStorm() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#storm");
    driver.clickButton("This view");
    assertThat(page.locator("#customers li")).hasCount(4);
    driver.assertContainsText("#customers", "4 customers · 43 properties");
  }

  @Test
  void printsNoticeInEitherLanguage() throws IOException {
    openUrl(CHROMIUM.openDesktopPage(server.awaitUrl()), "/#break?pipe=M-3");
    driver.clickButton("Print notice");
    Locator notice = page.locator("#customer-notice");
    assertThat(notice).containsText("Emergency water shutoff");
    Locator dialog = page.getByRole(AriaRole.DIALOG);
    dialog.getByLabel("Reason").selectOption("planned");
    dialog.getByLabel("Language").selectOption("es");
    dialog.getByLabel("Start").fill("2030-03-05T09:00");
    dialog.getByLabel("Expected end").fill("2030-03-05T08:00");
    assertThat(dialog.locator("input:invalid")).hasCount(1);
    dialog.getByLabel("Expected end").fill("2030-03-05T14:30");
    assertThat(dialog.locator("input:invalid")).hasCount(0);

    page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
    assertThat(page.locator("body > :visible")).hasId("customer-notice");
    assertThat(notice.textContent())
        .contains("Corte de agua programado", "5 de marzo de 2030", "9:00", "2:30")
        .contains("callesMarine Parade, Sooning Street")
        .doesNotContain("Clinic", "555");
    assertThat(driver.countPrintedPages("A4")).isEqualTo(1);

    page.keyboard().press("Escape");
    assertThat(page.locator("body > :visible")).hasId("sheet");
  }

  private void openUrl(PageDriver newDriver, String url) {
    driver = newDriver;
    page = driver.getPage();
    driver.openUrl(url);
  }
}
