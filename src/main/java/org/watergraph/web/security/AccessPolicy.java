package org.watergraph.web.security;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.Permission;

/**
 * The access rules derived from the settings.
 *
 * @param loopback whether the server listens on a loopback address
 * @param hosts the server's host names, besides the loopback names
 * @param secrets the configured tokens and passwords
 */
record AccessPolicy(
    boolean loopback,
    boolean needsLogin,
    List<String> hosts,
    List<Secret> secrets,
    @Nullable OpenIdProvider openId) {

  /** An orchestrator has no credentials, and these paths reveal only up or down. */
  static final List<String> PROBE_PATHS =
      List.of("/actuator/health/liveness", "/actuator/health/readiness");

  private static final Pattern HOST_PATTERN =
      Pattern.compile("([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

  static AccessPolicy fromEnvironment(Environment environment) {
    Binder binder = Binder.get(environment);
    AccessSettings settings = binder.bindOrCreate("watergraph", AccessSettings.class);
    // With no address, a server listens on all of them.
    boolean loopback =
        !environment.getProperty("server.address", "").isBlank()
            && binder.bind("server.address", InetAddress.class).get().isLoopbackAddress();
    List<Secret> secrets = readSecrets(settings);
    OpenIdProvider openId = OpenIdProvider.fromSettings(settings.oidc());
    String credential =
        !secrets.isEmpty()
            ? secrets.getFirst().toString()
            : openId != null ? "WATERGRAPH_OIDC_ISSUER" : null;

    boolean needsLogin =
        switch (settings.login()) {
          case "auto" -> !loopback || credential != null;
          case "required" -> true;
          case "none" -> false;
          // The value is omitted, because it may be a misplaced password.
          default ->
              throw InvalidRequestException.forBadInput(
                  "WATERGRAPH_LOGIN must be auto, required or none");
        };
    if (!needsLogin && credential != null) {
      throw InvalidRequestException.forBadInput(
          "WATERGRAPH_LOGIN=none would leave " + credential + " unused. Remove one of them.");
    }
    return new AccessPolicy(loopback, needsLogin, validateHosts(settings.hosts()), secrets, openId);
  }

  /**
   * A browser sends credentials only to the host name that they were entered for, so DNS rebinding
   * gains nothing when a login is required.
   */
  boolean acceptsAnyHost() {
    return needsLogin && !loopback && hosts.isEmpty();
  }

  /** The servlet path is decoded, and Spring Security rejects a URL that is not normalized. */
  static Permission getRequiredPermission(HttpServletRequest request) {
    String path = request.getServletPath() + "/";
    if (path.startsWith("/api/import/")) {
      return Permission.IMPORT;
    }
    boolean isRead = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
    return path.startsWith("/api/incidents/") && !isRead ? Permission.OPERATE : Permission.READ;
  }

  private static List<Secret> readSecrets(AccessSettings settings) {
    return Stream.of(
            new Secret("WATERGRAPH_TOKEN", settings.token(), Permission.READ),
            new Secret("WATERGRAPH_PASSWORD", settings.password(), Permission.READ),
            new Secret("WATERGRAPH_OPERATE_TOKEN", settings.operateToken(), Permission.OPERATE),
            new Secret(
                "WATERGRAPH_OPERATE_PASSWORD", settings.operatePassword(), Permission.OPERATE),
            new Secret("WATERGRAPH_IMPORT_TOKEN", settings.importToken(), Permission.IMPORT),
            new Secret("WATERGRAPH_IMPORT_PASSWORD", settings.importPassword(), Permission.IMPORT))
        .filter(Secret::isSet)
        .toList();
  }

  private static List<String> validateHosts(List<String> hosts) {
    for (String host : hosts) {
      if (!HOST_PATTERN.matcher(host).matches()) {
        throw InvalidRequestException.forBadInput(
            "WATERGRAPH_HOSTS must list names like water.example.org or gis:8443, not '%s'"
                .formatted(host));
      }
    }
    return hosts;
  }
}
