package org.watergraph.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.test.context.TestPropertySource;
import org.watergraph.web.AbstractServerTest;
import org.watergraph.web.RawHttpConnection;

@TestPropertySource(properties = "watergraph.password=hush-password")
@ExtendWith(OutputCaptureExtension.class)
class ThrottledLoginTest extends AbstractServerTest {
  private static String formatBasicHeader(String userAndPassword) {
    return "Authorization: Basic "
        + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
  }

  @Test
  void throttlesUnknownButNotKnownClientsAtSameAddress(CapturedOutput log) {
    String browserLogin = formatBasicHeader("ana:hush-password");
    String scriptLogin = formatBasicHeader("script:hush-password");
    String setCookie = get("/api/status", browserLogin).headers().get("Set-Cookie");
    assertThat(setCookie).contains("HttpOnly").doesNotContain("hush");
    String cookie = "Cookie: " + setCookie.substring(0, setCookie.indexOf(';'));
    assertThat(get("/api/status", scriptLogin).status()).isEqualTo(200);

    for (int index = 0; index < 30; index++) {
      get("/api/status", formatBasicHeader("ana:hush" + index));
      get("/api/status", "Authorization: Bearer hush" + index);
    }
    RawHttpConnection.Response rejected = get("/api/status", "Authorization: Bearer hush-password");
    rejected.assertProblem(429, "too many wrong");
    assertThat(Integer.valueOf(rejected.headers().get("Retry-After"))).isBetween(1, 6);
    post("/api/session", "{\"name\": \"Crew 2\"}", formatBasicHeader("Crew 2:hush-password"))
        .assertProblem(429, "too many wrong");
    get("/gremlin", "Authorization: Bearer hush", "Connection: Upgrade", "Upgrade: websocket")
        .assertProblem(429, "too many wrong");

    assertThat(get("/api/status", browserLogin, cookie).status()).isEqualTo(200);
    assertThat(get("/api/status", scriptLogin).status()).isEqualTo(200);
    get("/api/status", cookie).assertProblem(401, "Authorization");
    assertThat(log.getAll()).containsOnlyOnce("Too many wrong credentials").doesNotContain("hush");
  }
}
