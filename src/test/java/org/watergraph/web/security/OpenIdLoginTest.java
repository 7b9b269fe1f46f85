package org.watergraph.web.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.web.AbstractServerTest;

@Import(OpenIdLoginTest.TrialController.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OpenIdLoginTest extends AbstractServerTest {
  private static final MockOidcIssuer ISSUER = new MockOidcIssuer();
  private static final String BEARER = "Authorization: Bearer ";

  @RestController
  static class TrialController {
    @GetMapping("/api/trial/user")
    String describeUser(AuthenticatedUser user) {
      return user.name() + " " + new TreeSet<>(user.permissions());
    }
  }

  @DynamicPropertySource
  static void registerIssuerProperties(DynamicPropertyRegistry settings) {
    ISSUER.unavailable = true;
    settings.add("watergraph.oidc.issuer", ISSUER::getUrl);
    settings.add("watergraph.oidc.client-id", () -> MockOidcIssuer.CLIENT_ID);
    settings.add("watergraph.oidc.client-secret", () -> MockOidcIssuer.CLIENT_SECRET);
    settings.add("watergraph.oidc.scopes", () -> "profile, groups");
    settings.add("watergraph.token", () -> "hush-token-for-reading");
  }

  @AfterAll
  static void stopIssuer() {
    ISSUER.close();
  }

  @Test
  @Order(1)
  void acceptsStaticTokenWhileIssuerIsUnavailable() {
    try {
      assertThat(get("/api/status", BEARER + "hush-token-for-reading").status()).isEqualTo(200);
      get("/api/status", BEARER + ISSUER.createToken(claims -> {}))
          .assertProblem(503, "login service");
      get(AuthFailureHandler.ISSUER_LOGIN_PATH).assertProblem(503, "login service");
    } finally {
      ISSUER.unavailable = false;
    }
  }

  @Test
  void passesUserToController() {
    ISSUER.roles = List.of("watergraph-import");
    String token = ISSUER.createToken(claims -> claims.subject("operator-7"));
    assertThat(get("/api/trial/user", BEARER + token).body())
        .isEqualTo("operator-7 [READ, OPERATE, IMPORT]");
    assertThat(get("/api/trial/user", BEARER + "hush-token-for-reading").body())
        .isEqualTo("WATERGRAPH_TOKEN [READ]");
  }

  @Test
  void mapsTokenRolesToPermissions() {
    get("/api/status", createBearerHeader("other")).assertProblem(403, "watergraph-read");
    assertThat(get("/api/status", createBearerHeader("watergraph-read")).status()).isEqualTo(200);
    get("/api/import/1", createBearerHeader("watergraph-read"))
        .assertProblem(403, "watergraph-import");
    assertThat(get("/api/status", createBearerHeader("watergraph-import")).status()).isEqualTo(200);
    get("/api/import/1", createBearerHeader("watergraph-import")).assertProblem(404, "");
  }

  @Test
  void rejectsTokenWithInvalidIssuerAudienceExpiryOrSignature() {
    ISSUER.roles = List.of("watergraph-read");
    String[] validTokenParts = ISSUER.createToken(claims -> {}).split("\\.", -1);
    for (String token :
        List.of(
            ISSUER.createToken(claims -> claims.audience("other")),
            ISSUER.createToken(claims -> claims.audience("account").claim("azp", "other")),
            ISSUER.createToken(
                claims -> claims.audience("other").claim("azp", MockOidcIssuer.CLIENT_ID)),
            ISSUER.createToken(claims -> claims.issuer("http://127.0.0.1:1")),
            ISSUER.createToken(
                claims -> claims.claim("exp", Instant.now().getEpochSecond() - 3600)),
            ISSUER.createToken(claims -> claims.expirationTime(null)),
            ISSUER.createToken(MockOidcIssuer.generateKey(), claims -> {}),
            "eyJhbGciOiJub25lIn0." + validTokenParts[1] + ".",
            "eyJ.a.b")) {
      get("/api/status", BEARER + token).assertProblem(401, "wrong, or has expired");
    }
  }

  @Test
  void returnsProblemWithoutRedirectToApiClient() {
    get("/api/status").assertProblem(401, "log in");
    assertThat(get("/api/status").headers())
        .containsEntry("WWW-Authenticate", "Bearer realm=\"WaterGraph\"")
        .doesNotContainKey("Set-Cookie");
    get("/login/oauth2/code/oidc?code=a&state=b").assertProblem(401, "The login failed");
    get("/oauth2/authorization/other").assertProblem(401, "The login failed");
  }

  @Test
  void requiresOperateRoleAndLogsIssuerName() {
    String incident = "{\"title\": \"Burst\", \"pipes\": [\"L-26\"], \"user\": \"Other\"}";
    post("/api/incidents", incident, createBearerHeader("watergraph-read"))
        .assertProblem(403, "watergraph-operate");
    ISSUER.roles = List.of("watergraph-operate");
    String header =
        BEARER
            + ISSUER.createToken(
                claims ->
                    claims
                        .audience("account")
                        .claim("azp", MockOidcIssuer.CLIENT_ID)
                        .claim("preferred_username", "crew-7"));
    assertThat(post("/api/incidents", incident, header).parseJson().get("created_by").asString())
        .isEqualTo("crew-7");
    get("/api/import/1", header).assertProblem(403, "watergraph-import");
    post("/api/session", "{\"name\": \"Other\"}", header).assertProblem(400, "needs a password");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsRolesFromIdTokenOrAccessToken(boolean imitatesKeycloak) throws Exception {
    ISSUER.roles = List.of("watergraph-operate");
    ISSUER.imitatesKeycloak = imitatesKeycloak;
    try (HttpClient browser = createBrowserClient()) {
      HttpResponse<String> page =
          sendGet(browser, AuthFailureHandler.ISSUER_LOGIN_PATH, "text/html,*/*");
      assertThat(page.uri()).hasPath("/login").hasQuery("state=signed-in");
      assertThat(ISSUER.requestedScope).isEqualTo("openid profile groups");
      assertThat(page.previousResponse().orElseThrow().headers().firstValue("Set-Cookie"))
          .hasValueSatisfying(cookie -> assertThat(cookie).contains("HttpOnly", "SameSite=Lax"));
      assertThat(sendGet(browser, "/api/trial/user", "*/*").body())
          .isEqualTo("Night Operator [READ, OPERATE]");
      assertThat(sendGet(browser, "/api/import/1", "*/*").statusCode()).isEqualTo(403);
    }
  }

  @Test
  void deniesUserWithoutRole() throws Exception {
    ISSUER.roles = List.of();
    try (HttpClient browser = createBrowserClient()) {
      sendGet(browser, AuthFailureHandler.ISSUER_LOGIN_PATH, "text/html");
      assertThat(sendGet(browser, "/", "text/html").uri()).hasQuery("state=denied");
      assertThat(sendGet(browser, "/api/user", "*/*").body()).contains("the role watergraph-read");
    }
  }

  private static String createBearerHeader(String role) {
    ISSUER.roles = List.of(role);
    return BEARER + ISSUER.createToken(claims -> {});
  }

  private static HttpClient createBrowserClient() {
    return HttpClient.newBuilder()
        .cookieHandler(new CookieManager())
        .followRedirects(HttpClient.Redirect.NORMAL)
        .build();
  }

  private HttpResponse<String> sendGet(HttpClient browser, String target, String accept)
      throws Exception {
    return browser.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target))
            .header("Accept", accept)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
