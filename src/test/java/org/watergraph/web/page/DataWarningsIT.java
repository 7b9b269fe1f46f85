package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.registry.ExternalSqlClient;

/** The page on a registry with an unknown value, and on one that has lost a trigger. */
class DataWarningsIT extends AbstractBrowserTest {
  @TempDir static Path dataDirectory;

  @BeforeAll
  static void startServer() throws IOException {
    server = new ServerProcess(dataDirectory, "off", FAST_STARTUP_OPTION);
    chromium = new Chromium();
  }

  @Test
  void warnsOfUnknownStatusUntilCorrected() throws SQLException {
    driver.openUrl("/#break?pipe=L-26");
    server.executeSql("UPDATE ASSET_DETAIL SET status = '<u>ajar' WHERE asset_id = 'V-8'");
    driver.assertContainsText("#result .warning", "V-8 has status “<u>ajar”");
    driver.assertContainsText("#sheet .danger", "V-8 has status “<u>ajar”");
    assertThat(driver.countPrintedPages("Letter")).isOne();

    server.executeSql("UPDATE ASSET_DETAIL SET status = 'abierta' WHERE asset_id = 'V-8'");
    assertThat(driver.getPage().locator("#result")).not().containsText("ajar");
  }

  @Test
  void showsStaleWarningWhileTriggerIsMissing() throws SQLException {
    driver.openUrl("/#break?pipe=L-26");
    server.executeSql("DROP TRIGGER PIPE_CHANGED");
    driver.assertContainsText("#map-warning", "PIPE_CHANGED");
    driver.assertContainsText("#status", "Limited");
    driver.assertContainsText("#sheet .danger:has-text('This answer')", "may be out of date");
    driver.assertContainsText("#sheet", "names and addresses are missing");

    ExternalSqlClient.forDirectory(dataDirectory).restoreSqliteTriggers();
    driver.assertContainsText("#status", "Live");
    assertThat(driver.getPage().locator("#result")).not().containsText("out of date");
    // Names come from the registry, which returns 503 until it is repaired.
    driver.getBrowserErrors().removeIf(error -> error.contains("503"));
  }
}
