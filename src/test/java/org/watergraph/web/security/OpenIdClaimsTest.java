package org.watergraph.web.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.security.oauth2.jwt.Jwt;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

class OpenIdClaimsTest {
  @ParameterizedTest
  @CsvSource({
    // AUDIENCE setting, aud, azp, expected
    "'', map, map, true",
    "'', map account, script, true",
    "'', account, map, true",
    "'', billing account, map, true",
    "'', , map, true",
    "'', account, billing, false",
    "'', billing, map, false",
    "'', , , false",
    "api, api, script, true",
    "api, account, map, false",
    "api, map, map, false"
  })
  void acceptsOnlyTokensMeantForThisServer(
      String setting, String audiences, String authorizedParty, boolean expected) {
    Jwt token =
        Jwt.withTokenValue("token")
            .header("alg", "RS256")
            .subject("operator")
            .audience(audiences == null ? null : List.of(audiences.split(" ", -1)))
            .claim("azp", authorizedParty)
            .build();
    assertThat(createClaims("audience", setting).acceptsAudience(token)).isEqualTo(expected);
  }

  @Test
  void readsClientRolesOfThisClientOnly() {
    Map<String, Object> claims =
        Map.of(
            "resource_access",
            Map.of(
                "map", Map.of("roles", List.of("watergraph-operate")),
                "billing", Map.of("roles", List.of("watergraph-import"))));
    assertThat(createUser("roles-claim", "", claims).permissions())
        .containsExactly(Permission.READ, Permission.OPERATE);
  }

  @Test
  void readsOnlyConfiguredRolesClaim() {
    Map<String, Object> claims =
        Map.of("roles", List.of("watergraph-import"), "example.org/roles", "staff watergraph-read");
    assertThat(createUser("roles-claim", "example.org/roles", claims).permissions())
        .containsExactly(Permission.READ);
  }

  @Test
  void grantsOnlyReadingToWildcardReadRole() {
    assertThat(createUser("read-role", "*", Map.of()).permissions())
        .containsExactly(Permission.READ);
  }

  @Test
  void prefersReadableName() {
    Map<String, Object> claims =
        Map.of("sub", "8f1c", "preferred_username", "crew-7", "name", "Night Operator");
    assertThat(createUser("name-claim", "", claims).name()).isEqualTo("Night Operator");
    assertThat(createUser("name-claim", "preferred_username", claims).name()).isEqualTo("crew-7");
    assertThat(createUser("name-claim", "", Map.of("sub", "8f1c", "name", " ")).name())
        .isEqualTo("8f1c");
    assertThat(createUser("name-claim", "", Map.of("name", "a".repeat(300))).name())
        .hasSize(AuthenticatedUser.MAX_NAME_LENGTH);
  }

  private static AuthenticatedUser createUser(
      String setting, String value, Map<String, Object> claims) {
    return createClaims(setting, value).createUser(List.of(claims));
  }

  private static OpenIdClaims createClaims(String setting, String value) {
    var source =
        new MapConfigurationPropertySource(
            Map.of("oidc.client-id", "map", "oidc." + setting, value));
    return new OpenIdClaims(new Binder(source).bindOrCreate("oidc", AccessSettings.Oidc.class));
  }
}
