package org.watergraph.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.watergraph.web.page.PageDriver.LngLat;

/** Opens a new page for each test, and fails the test if the browser reported an error. */
abstract class AbstractBrowserTest {
  static final LngLat TP_1 = new LngLat(-66.168, 18.428);
  static final LngLat MIDDLE_OF_L_26 = new LngLat(-66.127, 18.373);

  /** A short-lived server starts sooner without the optimising compiler. */
  static final String FAST_STARTUP_OPTION = "-XX:TieredStopAtLevel=1";

  static ServerProcess server;
  static Chromium chromium;
  PageDriver driver;

  @BeforeEach
  void openPage() throws IOException {
    driver = chromium.openDesktopPage(server.awaitUrl());
  }

  @AfterEach
  void closePageAndAssertNoErrors() {
    driver.close();
    assertThat(driver.getBrowserErrors()).isEmpty();
  }

  @AfterAll
  static void stopServerAndBrowser() {
    server.close();
    chromium.close();
  }
}
