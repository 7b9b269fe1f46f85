package org.watergraph.web.security;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.security.oauth2.jwt.Jwt;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.AuthenticatedUser.NameSource;
import org.watergraph.service.Permission;

/** Reads the audience, the name and the permissions from the claims of verified tokens. */
record OpenIdClaims(AccessSettings.Oidc settings) {
  private static final String WILDCARD_ROLE = "*";

  /** The audience of a Keycloak access token that was requested for no particular service. */
  private static final String KEYCLOAK_DEFAULT_AUDIENCE = "account";

  /**
   * Returns whether a bearer token is meant for this server. Keycloak omits from {@code aud} the
   * client that requested the token, and names it in {@code azp}. That claim alone is not enough,
   * because the client may have requested the token for another service.
   */
  boolean acceptsAudience(Jwt token) {
    List<String> audiences = Objects.requireNonNullElse(token.getAudience(), List.of());
    if (!settings.audience().isEmpty()) {
      return audiences.contains(settings.audience());
    }
    return audiences.contains(settings.clientId())
        || (settings.clientId().equals(token.getClaims().get("azp"))
            && (audiences.isEmpty() || audiences.contains(KEYCLOAK_DEFAULT_AUDIENCE)));
  }

  /**
   * An issuer may authenticate anyone, so a user without a role has no permissions.
   *
   * @param claimSets the claims of each of one user's tokens
   */
  AuthenticatedUser createUser(List<Map<String, Object>> claimSets) {
    List<?> roles = claimSets.stream().flatMap(this::streamRoles).toList();
    Set<Permission> permissions = EnumSet.noneOf(Permission.class);
    for (Permission permission : Permission.values()) {
      String role = settings.getRole(permission);
      if (role.equals(WILDCARD_ROLE) || roles.contains(role)) {
        permissions.addAll(permission.withImplied());
      }
    }
    return new AuthenticatedUser(readName(claimSets), NameSource.ISSUER, permissions);
  }

  private String readName(List<Map<String, Object>> claimSets) {
    Stream<String> claimNames =
        settings.nameClaim().isEmpty()
            ? Stream.of("name", "preferred_username", "email", "sub")
            : Stream.of(settings.nameClaim(), "sub");
    String name =
        claimNames
            .flatMap(claimName -> claimSets.stream().map(claims -> claims.get(claimName)))
            .map(value -> value instanceof String text ? text.strip() : "")
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(settings.issuer());
    return name.substring(0, Math.min(name.length(), AuthenticatedUser.MAX_NAME_LENGTH));
  }

  private Stream<Object> streamRoles(Map<String, Object> claims) {
    return listRolePaths(claims).stream().flatMap(path -> readValues(claims, path).stream());
  }

  /** A configured claim's name may contain dots, or be a path such as realm_access.roles. */
  private List<List<String>> listRolePaths(Map<String, Object> claims) {
    String claim = settings.rolesClaim();
    if (claim.isEmpty()) {
      return List.of(
          List.of("roles"),
          List.of("realm_access", "roles"),
          List.of("resource_access", settings.clientId(), "roles"));
    }
    return List.of(claims.containsKey(claim) ? List.of(claim) : List.of(claim.split("\\.", -1)));
  }

  private static Collection<?> readValues(Map<String, Object> claims, List<String> path) {
    Object claim = claims;
    for (String segment : path) {
      claim = claim instanceof Map<?, ?> map ? map.get(segment) : null;
    }
    return switch (claim) {
      case Collection<?> list -> list;
      case String text -> Arrays.asList(text.split(" ", -1));
      case null, default -> List.of();
    };
  }
}
