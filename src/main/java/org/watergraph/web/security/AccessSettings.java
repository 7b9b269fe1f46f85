package org.watergraph.web.security;

import java.util.List;
import java.util.Locale;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.watergraph.service.Permission;

/**
 * The access settings. An empty value, which a compose file passes for an unset variable, selects
 * the default.
 *
 * @param login {@code auto}, {@code required} or {@code none}
 * @param hosts the server's host names, besides the loopback names
 */
@ConfigurationProperties("watergraph")
public record AccessSettings(
    @DefaultValue("") String login,
    @DefaultValue List<String> hosts,
    @DefaultValue("") String token,
    @DefaultValue("") String password,
    @DefaultValue("") String operateToken,
    @DefaultValue("") String operatePassword,
    @DefaultValue("") String importToken,
    @DefaultValue("") String importPassword,
    @DefaultValue Oidc oidc) {

  /** The OpenID Connect client, and the roles that grant each permission. */
  public record Oidc(
      @DefaultValue("") String issuer,
      @DefaultValue("") String clientId,
      @DefaultValue("") String clientSecret,
      @DefaultValue("") String audience,
      @DefaultValue("") String scopes,
      @DefaultValue("") String nameClaim,
      @DefaultValue("") String rolesClaim,
      @DefaultValue("") String readRole,
      @DefaultValue("") String operateRole,
      @DefaultValue("") String importRole) {
    public Oidc {
      issuer = issuer.strip();
      clientId = clientId.strip();
      clientSecret = clientSecret.strip();
      audience = audience.strip();
      scopes = stripOrDefault(scopes, "profile");
      nameClaim = nameClaim.strip();
      rolesClaim = rolesClaim.strip();
      readRole = stripOrDefault(readRole, "watergraph-read");
      operateRole = stripOrDefault(operateRole, "watergraph-operate");
      importRole = stripOrDefault(importRole, "watergraph-import");
    }

    String getRole(Permission permission) {
      return switch (permission) {
        case READ -> readRole;
        case OPERATE -> operateRole;
        case IMPORT -> importRole;
      };
    }

    /** Omits the client secret. */
    @Override
    public String toString() {
      return "Oidc[clientId=" + clientId + "]";
    }
  }

  public AccessSettings {
    login = stripOrDefault(login, "auto").toLowerCase(Locale.ROOT);
    hosts = hosts.stream().map(host -> host.strip().toLowerCase(Locale.ROOT)).toList();
  }

  /** Omits the secrets. */
  @Override
  public String toString() {
    return "AccessSettings[hosts=" + hosts + "]";
  }

  private static String stripOrDefault(String value, String defaultValue) {
    return value.isBlank() ? defaultValue : value.strip();
  }
}
