package org.watergraph.web.security;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.cli.JarProcess;
import org.watergraph.web.page.Chromium;
import org.watergraph.web.page.PageDriver;
import tools.jackson.databind.json.JsonMapper;

/** Logs in at a real Keycloak on loopback, which is set up as docs/operations.md describes. */
@EnabledIfEnvironmentVariable(named = "KEYCLOAK_HOME", matches = ".+")
class KeycloakLoginIT {
  private static final String SECRET = "hush-test-secret";

  @TempDir Path directory;
  private Process keycloak;

  @AfterEach
  void stopKeycloak() {
    if (keycloak != null) {
      keycloak.descendants().forEach(ProcessHandle::destroyForcibly);
      keycloak.destroyForcibly().onExit().join();
    }
  }

  @Test
  void signsInAndOutAndAcceptsOnlyOwnTokens() throws IOException {
    int port = findFreePort();
    String issuer = "http://127.0.0.1:%d/realms/water".formatted(port);
    Map<String, String> settings =
        Map.of(
            "WATERGRAPH_OIDC_ISSUER",
            issuer,
            "WATERGRAPH_OIDC_CLIENT_ID",
            "map",
            "WATERGRAPH_OIDC_CLIENT_SECRET",
            SECRET,
            "WATERGRAPH_TILES_URL",
            "off");
    try (JarProcess server = new JarProcess(directory, settings, "--port", "0");
        Chromium chromium = new Chromium();
        PageDriver driver = chromium.openDesktopPage(server.awaitUrl())) {
      startKeycloak(port, server.awaitUrl().replaceFirst("/$", ""));
      Page page = driver.getPage();
      page.navigate("/#break?pipe=L-26");
      submitLoginForm(page, "operator");
      assertThat(page.locator(".headline")).containsText("Close 3 valves");
      page.locator("#account-button").click();
      assertThat(page.locator("#account-menu")).containsText("Night OperatorYou may read, and log");

      page.getByText("Sign out").click();
      page.getByText("Sign in with your work account").click();
      submitLoginForm(page, "reader");
      page.locator("#account-button").click();
      assertThat(page.locator("#account-menu")).containsText("Day ReaderYou may read, but not");

      assertThat(getStatusWithToken(page, issuer, "map")).isEqualTo(200);
      assertThat(getStatusWithToken(page, issuer, "billing")).isEqualTo(401);
    }
  }

  private void startKeycloak(int port, String serverUrl) throws IOException {
    Path home = Path.of(System.getenv("KEYCLOAK_HOME"));
    Files.writeString(
        Files.createDirectories(home.resolve("data/import")).resolve("water-realm.json"),
        formatRealm(serverUrl));
    Path logFile = directory.resolve("keycloak.log");
    keycloak =
        new ProcessBuilder(
                "sh",
                home.resolve("bin/kc.sh").toString(),
                "start-dev",
                "--import-realm",
                "--db=dev-mem",
                "--http-host=127.0.0.1",
                "--http-port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(logFile.toFile())
            .start();
    await()
        .atMost(Duration.ofMinutes(15))
        .until(() -> !keycloak.isAlive() || Files.readString(logFile).contains("Listening on"));
    assertThat(logFile).content().contains("Listening on");
  }

  private static String formatRealm(String serverUrl) {
    return """
      {"realm": "water", "enabled": true,
       "roles": {"realm": [{"name": "watergraph-operate"}],
                 "client": {"map": [{"name": "watergraph-read"}]}},
       "clients": [
         {"clientId": "map", "secret": "%2$s", "directAccessGrantsEnabled": true,
          "redirectUris": ["%1$s/login/oauth2/code/oidc"],
          "attributes": {"post.logout.redirect.uris": "%1$s/login"}},
         {"clientId": "billing", "secret": "%2$s", "directAccessGrantsEnabled": true}],
       "users": [
         {"username": "operator", "firstName": "Night", "lastName": "Operator", "enabled": true,
          "email": "operator@example.org", "credentials": [{"type": "password", "value": "%2$s"}],
          "realmRoles": ["default-roles-water", "watergraph-operate"]},
         {"username": "reader", "firstName": "Day", "lastName": "Reader", "enabled": true,
          "email": "reader@example.org", "credentials": [{"type": "password", "value": "%2$s"}],
          "realmRoles": ["default-roles-water"], "clientRoles": {"map": ["watergraph-read"]}}]}
      """
        .formatted(serverUrl, SECRET);
  }

  private static void submitLoginForm(Page page, String userName) {
    page.locator("#username").fill(userName);
    page.locator("#password").fill(SECRET);
    page.keyboard().press("Enter");
  }

  /** Returns the HTTP status of a query with the operator's access token for {@code clientId}. */
  private static int getStatusWithToken(Page page, String issuer, String clientId) {
    FormData form =
        FormData.create()
            .set("grant_type", "password")
            .set("client_id", clientId)
            .set("client_secret", SECRET)
            .set("username", "operator")
            .set("password", SECRET);
    String response =
        page.request()
            .post(issuer + "/protocol/openid-connect/token", RequestOptions.create().setForm(form))
            .text();
    String token = JsonMapper.shared().readTree(response).get("access_token").asString();
    return page.request()
        .get("/api/status", RequestOptions.create().setHeader("Authorization", "Bearer " + token))
        .status();
  }

  private static int findFreePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
