package org.watergraph.web.security;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.cli.JarProcess;
import org.watergraph.web.page.Chromium;
import org.watergraph.web.page.PageDriver;

/** Tests the page and Swagger UI in a browser, with each login method. */
class BrowserLoginIT {
  @AutoClose private static final Chromium CHROMIUM = new Chromium();

  @TempDir Path directory;

  @Test
  void logsInWithGeneratedPassword() throws IOException {
    try (JarProcess server = startServer(Map.of("WATERGRAPH_LOGIN", "required"));
        PageDriver driver = CHROMIUM.openDesktopPage(server.awaitUrl())) {
      String password = server.readOutput().replaceFirst("(?s).*Password: (\\w+).*", "$1");
      Page page = driver.getPage();
      page.navigate(
          "/login?next=//localhost:%d/".formatted(URI.create(server.awaitUrl()).getPort()));
      submitPassword(page, password);
      assertThat(page.locator("#tab-import")).isVisible();
      assertThat(page.url()).startsWith(server.awaitUrl());
      assertPageAndSwaggerUiWork(driver);
      assertThat(server.readOutput()).containsOnlyOnce(password);
    }
  }

  @Test
  void signsInAndOutOnPhone() throws IOException {
    try (JarProcess server =
            startServer(Map.of("WATERGRAPH_OPERATE_PASSWORD", "contraseña: de la brigada"));
        PageDriver driver = CHROMIUM.openMobilePage(server.awaitUrl())) {
      Page page = driver.getPage();
      page.navigate("/?lang=en#break?pipe=L-26");
      submitPassword(page, "wrong");
      assertThat(page.getByRole(AriaRole.ALERT)).hasText("The password is wrong.");
      page.getByText("Español").click();
      page.getByLabel("Su nombre").fill("Brigada: <b>2</b>");
      page.getByLabel("Contraseña").fill("contraseña: de la brigada");
      page.keyboard().press("Enter");
      assertThat(page.locator(".headline")).containsText("3 válvulas");
      assertThat(page.locator("#tab-import")).isHidden();

      page.context().clearCookies();
      page.locator("#account").getByText("Iniciar sesión").click();
      assertThat(page.getByLabel("Su nombre")).hasValue("Brigada: <b>2</b>");
      page.getByLabel("Contraseña").fill("contraseña: de la brigada");
      page.keyboard().press("Enter");
      assertThat(page.locator(".headline")).containsText("3 válvulas");

      page.locator("#account-button").click();
      assertThat(page.locator("#account-menu")).containsText("Brigada: <b>2</b>Nombre declarado");
      page.getByText("Cerrar sesión").click();
      assertThat(page.getByRole(AriaRole.ALERT)).hasText("Cerró su sesión.");
      assertThat(page.request().get("/api/status").status()).isEqualTo(401);
    }
  }

  @Test
  void logsInWithOpenIdConnect() throws IOException {
    try (MockOidcIssuer issuer = new MockOidcIssuer();
        JarProcess server =
            startServer(
                Map.of(
                    "WATERGRAPH_OIDC_ISSUER",
                    issuer.getUrl(),
                    "WATERGRAPH_OIDC_CLIENT_ID",
                    MockOidcIssuer.CLIENT_ID,
                    "WATERGRAPH_OIDC_CLIENT_SECRET",
                    MockOidcIssuer.CLIENT_SECRET,
                    "WATERGRAPH_OIDC_ROLES_CLAIM",
                    "realm_access.roles"));
        // With the host name localhost, the server and the issuer are cross-site, as in production.
        PageDriver driver =
            CHROMIUM.openDesktopPage(server.awaitUrl().replace("127.0.0.1", "localhost"))) {
      Page page = driver.getPage();
      issuer.imitatesKeycloak = true;
      page.navigate("/");
      assertThat(page.getByRole(AriaRole.ALERT)).containsText("the role watergraph-read");
      issuer.roles = List.of("watergraph-read");
      page.getByText("Sign out").click();
      page.getByText("Sign in with your work account").click();
      assertThat(page.locator("#account-button")).hasText("Night Operator");

      page.navigate("about:blank");
      page.context().clearCookies();
      page.navigate("/#break?pipe=L-26");
      assertThat(page.locator(".headline")).containsText("Close 3 valves");
      assertThat(driver.getBrowserErrors()).singleElement().asString().contains("403");
      driver.getBrowserErrors().clear();
      assertPageAndSwaggerUiWork(driver);
      assertThat(server.readOutput()).doesNotContain(MockOidcIssuer.CLIENT_SECRET);
    }
  }

  private static void submitPassword(Page page, String password) {
    page.getByLabel("Your name").fill("Crew 2");
    page.getByLabel("Password").fill(password);
    page.keyboard().press("Enter");
  }

  private static void assertPageAndSwaggerUiWork(PageDriver driver) throws IOException {
    Page page = driver.getPage();
    assertThat(
            page.waitForResponse("**/api/events", () -> driver.openUrl("/#break?pipe=L-26"))
                .status())
        .isEqualTo(200);
    assertThat(page.locator(".headline")).containsText("Close 3 valves");
    Path csv =
        page.waitForDownload(
                page.getByText("CSV", new Page.GetByTextOptions().setExact(true))::click)
            .path();
    assertThat(Files.readString(csv)).contains("L-26");

    page.navigate("/swagger-ui.html");
    page.locator("[data-path='/api/polygon']").click();
    page.getByText("Try it out").click();
    page.getByText("Execute").click();
    assertThat(page.locator(".live-responses-table")).containsText("\"count\": 6");
    assertThat(driver.getBrowserErrors()).isEmpty();
  }

  private JarProcess startServer(Map<String, String> loginSettings) throws IOException {
    Map<String, String> settings = new HashMap<>(loginSettings);
    settings.put("WATERGRAPH_TILES_URL", "off");
    return new JarProcess(directory, settings, "--port", "0");
  }
}
