package org.watergraph.web.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

/**
 * Tests the policy derived from the settings. No socket is opened, so the addresses are only
 * parsed.
 */
class AccessPolicyTest {
  /** Parses {@code address name=value...}, where names are relative to {@code watergraph}. */
  static AccessPolicy parsePolicy(String settings) {
    MockEnvironment environment = new MockEnvironment();
    for (String setting : settings.split(" ", -1)) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2) {
        environment.setProperty("watergraph." + parts[0], parts[1]);
      } else {
        environment.setProperty("server.address", setting);
      }
    }
    return AccessPolicy.fromEnvironment(environment);
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, false",
    "::1, false",
    "localhost token= login=, false",
    "127.0.0.1 token=abc, true",
    "127.0.0.1 import-password=abc, true",
    "127.0.0.1 oidc.issuer=http://127.0.0.1:1 oidc.client-id=map, true",
    "127.0.0.1 login=required, true",
    "0.0.0.0, true",
    "::, true",
    "192.0.2.7, true",
    "login=auto, true",
    "0.0.0.0 login= token=, true",
    "0.0.0.0 login=None, false"
  })
  void requiresLoginUnlessLoopbackOrDisabled(String settings, boolean expected) {
    assertThat(parsePolicy(settings).needsLogin()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0.0.0.0 login=hush, WATERGRAPH_LOGIN must be",
    "0.0.0.0 login=none password=hush, WATERGRAPH_PASSWORD unused",
    "0.0.0.0 oidc.client-secret=hush, WATERGRAPH_OIDC_ISSUER must be",
    "0.0.0.0 oidc.issuer=https://me:hush@example.org oidc.client-id=a, WATERGRAPH_OIDC_ISSUER must",
    "0.0.0.0 oidc.issuer=https://example.org, WATERGRAPH_OIDC_CLIENT_ID",
    "0.0.0.0 hosts=https://example.org/, WATERGRAPH_HOSTS"
  })
  void namesInvalidSettingWithoutSecret(String settings, String expectedMessage) {
    assertThatThrownBy(() -> parsePolicy(settings))
        .hasMessageContaining(expectedMessage)
        .hasMessageNotContaining("hush");
  }

  @Test
  void generatesAndPrintsPasswordWithoutCredentials() {
    List<String> console = new ArrayList<>();
    CredentialAuthenticator authenticator =
        new CredentialAuthenticator(parsePolicy("0.0.0.0"), console::add);
    new CredentialAuthenticator(parsePolicy("0.0.0.0"), console::add);
    List<String> passwords = console.stream().map(text -> text.split("Password: ", -1)[1]).toList();

    assertThat(authenticator.findUser(passwords.getFirst()).permissions())
        .containsOnly(Permission.READ, Permission.OPERATE, Permission.IMPORT);
    assertThat(passwords.getFirst()).hasSize(32);
    assertThat(authenticator.findUser(passwords.getLast())).isNull();
    assertThat(authenticator.findUser("")).isNull();
  }

  @Test
  void neverPrintsConfiguredSecret() {
    List<String> console = new ArrayList<>();
    AccessPolicy policy =
        parsePolicy(
            "0.0.0.0 token=hush oidc.issuer=http://127.0.0.1:1 oidc.client-id=a oidc.client-secret=hush");
    assertThat(new CredentialAuthenticator(policy, console::add).findUser("hush"))
        .isEqualTo(
            new AuthenticatedUser(
                "WATERGRAPH_TOKEN",
                AuthenticatedUser.NameSource.CREDENTIAL,
                Set.of(Permission.READ)));
    assertThat(console).isEmpty();
    assertThat(policy.toString()).doesNotContain("hush");
    var oidc = new AccessSettings.Oidc("", "a", "hush", "", "", "", "", "", "", "");
    assertThat(
            oidc
                + " "
                + new AccessSettings(
                    "", List.of(), "hush", "hush", "hush", "hush", "hush", "hush", oidc))
        .doesNotContain("hush");
  }
}
