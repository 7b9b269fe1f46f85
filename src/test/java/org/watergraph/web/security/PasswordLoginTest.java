package org.watergraph.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.test.context.TestPropertySource;
import org.watergraph.web.AbstractServerTest;
import org.watergraph.web.RawHttpConnection;

@TestPropertySource(
    properties = {
      "server.forward-headers-strategy=native",
      "watergraph.token=hush-token-for-reading",
      "watergraph.password=hush: añ old pass phrase",
      "watergraph.operate-token=hush-token-for-operating",
      "watergraph.operate-password=hush-password-for-crews",
      "watergraph.import-token=hush-token-for-importing"
    })
@ExtendWith(OutputCaptureExtension.class)
class PasswordLoginTest extends AbstractServerTest {
  private static final String READ_TOKEN_HEADER = "Authorization: Bearer hush-token-for-reading";
  private static final String IMPORT_TOKEN_HEADER =
      "Authorization: bearer hush-token-for-importing";
  private static final String OPERATE_TOKEN_HEADER =
      "Authorization: Bearer hush-token-for-operating";
  private static final String CREW_PASSWORD_HEADER =
      "Authorization: Basic "
          + Base64.getEncoder().encodeToString("any:hush-password-for-crews".getBytes(UTF_8));
  private static final String PASSWORD_HEADER =
      "Authorization: Basic "
          + Base64.getEncoder().encodeToString("ana:hush: añ old pass phrase".getBytes(UTF_8));

  @Test
  void requiresLoginExceptForProbes() {
    for (String path :
        List.of(
            "/",
            "/settings.json",
            "/api/status",
            "/api/events",
            "/api/user",
            "/api/incidents",
            "/api/contents/assets",
            "/gremlin",
            "/v3/api-docs",
            "/swagger-ui/index.html",
            "/actuator/health",
            "/actuator/health/readiness/graph",
            "/actuator/prometheus",
            "/nothing")) {
      RawHttpConnection.Response response = get(path);
      response.assertProblem(401, "Authorization");
      assertThat(response.headers().get("WWW-Authenticate"))
          .startsWith("Basic ")
          .contains("Bearer ");
      assertThat(response.headers()).doesNotContainKey("Set-Cookie");
    }
    for (String probe : AccessPolicy.PROBE_PATHS) {
      assertThat(get(probe).body()).isEqualTo("{\"status\":\"UP\"}");
    }
  }

  @Test
  void grantsReadAccessToTokenOrPassword() {
    for (String header : List.of(READ_TOKEN_HEADER, IMPORT_TOKEN_HEADER, PASSWORD_HEADER)) {
      assertThat(get("/api/impact?id=TP-1", header).parseJson().get("count").asInt()).isEqualTo(25);
      assertThat(post("/api/outage", "{\"ids\": [\"TP-1\"]}", header).status()).isEqualTo(200);
      try (RawHttpConnection events =
          new RawHttpConnection(port).sendHeaders("GET /api/events", header)) {
        assertThat(events.readHeaders().status()).isEqualTo(200);
      }
    }
  }

  @Test
  void authenticatesGremlinAtHandshake() {
    try (RawHttpConnection socket =
        new RawHttpConnection(port)
            .sendHeaders(
                "GET /gremlin",
                READ_TOKEN_HEADER,
                "Origin: http://127.0.0.1:" + port,
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==")) {
      assertThat(socket.readHeaders().status()).isEqualTo(101);
    }
  }

  @Test
  void requiresSeparateImportPermission() {
    for (String path : List.of("/api/import", "/api/import/1/confirm", "/api/%69mport/1/confirm")) {
      post(path, "{}", READ_TOKEN_HEADER).assertProblem(403, "not import");
      post(path, "{}", PASSWORD_HEADER).assertProblem(403, "not import");
      post(path, "{}", OPERATE_TOKEN_HEADER).assertProblem(403, "not import");
      assertThat(post(path, "{}", IMPORT_TOKEN_HEADER).status()).isNotIn(401, 403);
    }
    for (String nonCanonicalPath : List.of("//api/import", "/api/x/../import", "/api;a/import")) {
      post(nonCanonicalPath, "{}", READ_TOKEN_HEADER).assertProblem(400, "");
    }
  }

  @Test
  void requiresSeparateOperatePermission() {
    for (String path :
        List.of(
            "/api/incidents",
            "/api/%69ncidents",
            "/api/incidents/999/operations",
            "/api/incidents/999/complete",
            "/api/incidents/999/cancel")) {
      for (String header : List.of(READ_TOKEN_HEADER, PASSWORD_HEADER, signIn(PASSWORD_HEADER))) {
        post(path, "{}", header).assertProblem(403, "WATERGRAPH_OPERATE_PASSWORD");
      }
      for (String header :
          List.of(OPERATE_TOKEN_HEADER, CREW_PASSWORD_HEADER, IMPORT_TOKEN_HEADER)) {
        assertThat(post(path, "{}", header).status()).isIn(400, 404);
      }
    }
    assertThat(get("/api/incidents", READ_TOKEN_HEADER).status()).isEqualTo(200);
  }

  @Test
  void logsSessionNameThenDeclaredNameThenCredentialName() {
    String incident = "{\"title\": \"Burst\", \"pipes\": [\"L-26\"]}";
    String path =
        "/api/incidents/%s/operations"
            .formatted(
                post("/api/incidents", incident, OPERATE_TOKEN_HEADER)
                    .parseJson()
                    .get("id")
                    .asString());
    String operation = "{\"id\": \"V-3\", \"action\": \"%s\", \"user\": %s}";
    post(path, operation.formatted("close", "\"Other\""), signIn(CREW_PASSWORD_HEADER));
    post(path, operation.formatted("open", "\"SCADA\""), OPERATE_TOKEN_HEADER);
    assertThat(
            post(path, operation.formatted("close", "null"), OPERATE_TOKEN_HEADER)
                .parseJson()
                .get("log"))
        .map(entry -> entry.get("user").asString() + " " + entry.get("self_declared"))
        .containsExactly("Brigada Añasco true", "SCADA true", "WATERGRAPH_OPERATE_TOKEN false");
    // Restores the network for the other tests.
    post(path, operation.formatted("open", "null"), OPERATE_TOKEN_HEADER);
  }

  @Test
  void redirectsOnlyBrowsersToSignInPage() {
    assertThat(get("/?lang=es", "Accept: text/html").headers())
        .containsEntry("Location", "/login?next=%2F%3Flang%3Des");
    assertThat(get("/login").body()).contains("app/login.js");
    assertThat(
            get("/api/status", "Accept: text/html, image/gif, */*")
                .headers()
                .get("WWW-Authenticate"))
        .startsWith("Basic ");
    assertThat(get("/api/status", "Sec-Fetch-Site: same-origin").headers().get("WWW-Authenticate"))
        .doesNotContain("Basic");
  }

  @Test
  void replacesSessionAtSignInAndEndsItAtSignOut() {
    String readerCookie = signIn(PASSWORD_HEADER);
    String crewCookie = signIn(CREW_PASSWORD_HEADER, readerCookie);
    get("/api/user", readerCookie).assertProblem(401, "log in");
    assertThat(get("/api/user", crewCookie).parseJson().get("permissions"))
        .hasToString("[\"read\",\"operate\"]");
    post("/api/session", "{\"name\": \"Other\"}", crewCookie)
        .assertProblem(400, "needs a password");

    String otherOrigin = "Origin: http://other.example";
    post("/api/session", "{}", CREW_PASSWORD_HEADER, otherOrigin).assertProblem(403, "Origin");
    post("/api/incidents", "{}", crewCookie, otherOrigin).assertProblem(403, "Origin");
    assertThat(signOut(crewCookie, otherOrigin)).isEqualTo(403);
    assertThat(get("/api/user", crewCookie).status()).isEqualTo(200);

    assertThat(signOut(crewCookie)).isEqualTo(200);
    get("/api/user", crewCookie).assertProblem(401, "log in");
  }

  @Test
  void rejectsInvalidNameAtSignIn() {
    for (String name : List.of("null", "\" \"", "\"a\\nb\"", "\"" + "a".repeat(101) + "\"")) {
      post("/api/session", "{\"name\": " + name + "}", PASSWORD_HEADER).assertProblem(400, "name");
    }
  }

  /** Returns the Cookie header of the new session. */
  private String signIn(String... headers) {
    String setCookie =
        post("/api/session", "{\"name\": \" Brigada Añasco \"}", headers)
            .headers()
            .get("Set-Cookie");
    assertThat(setCookie).contains("HttpOnly", "SameSite=Lax");
    return "Cookie: " + setCookie.replaceFirst(".*(WATERGRAPH_SESSION=\\w+).*", "$1");
  }

  private int signOut(String... headers) {
    try (RawHttpConnection connection =
        new RawHttpConnection(port).sendHeaders("DELETE /api/session", headers)) {
      return connection.readHeaders().status();
    }
  }

  @Test
  void rejectsAuthenticatedCrossSiteRequests() {
    get("/api/status", READ_TOKEN_HEADER, "Host: other.example", "X-Forwarded-Host: localhost")
        .assertProblem(403, "Host");
    post("/api/import", "{}", IMPORT_TOKEN_HEADER, "Origin: http://other.example")
        .assertProblem(403, "Origin");
  }

  @Test
  void rejectsInvalidCredentialsWithoutLeakingSecrets(CapturedOutput log) {
    for (String invalidCredential :
        List.of(
            "Bearer hush-token-for-readin",
            "Bearer hush-token-for-reading1",
            "Bearer ",
            "Basic hush!",
            "Basic aHVzaA==",
            "Basic",
            "Digest hush")) {
      RawHttpConnection.Response response =
          get("/api/status", "Authorization: " + invalidCredential);
      response.assertProblem(401, "Authorization");
      assertThat(response.body()).doesNotContain("hush");
    }
    RawHttpConnection.Response malformed = get("/api/status", READ_TOKEN_HEADER + "\0");
    malformed.assertProblem(400, "");
    assertThat(malformed.body()).doesNotContain("hush");
    for (String endpoint : List.of("env", "configprops", "heapdump", "loggers", "beans")) {
      get("/actuator/" + endpoint, IMPORT_TOKEN_HEADER).assertProblem(404, "");
    }
    assertThat(get("/actuator/prometheus", READ_TOKEN_HEADER).body())
        .contains("status=\"401\"")
        .doesNotContain("hush");
    assertThat(log.getAll()).doesNotContain("hush");
  }
}
