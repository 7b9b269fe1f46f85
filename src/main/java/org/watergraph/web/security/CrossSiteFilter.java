package org.watergraph.web.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects cross-site requests. Another site can make a browser call this server, with the user's
 * credentials or from the user's machine. The Host header reveals DNS rebinding, and the Origin
 * header or the fetch metadata reveals the rest, so no CSRF token is needed.
 */
final class CrossSiteFilter extends HttpFilter {
  private static final Pattern LOOPBACK_PATTERN =
      Pattern.compile("127(\\.\\d{1,3}){3}|\\[[0:]+:1]");

  private final AccessPolicy accessPolicy;
  private final Set<String> allowedHosts;
  private final String contentSecurityPolicy;

  CrossSiteFilter(AccessPolicy accessPolicy, Optional<String> tileOrigin) {
    this.accessPolicy = accessPolicy;
    allowedHosts =
        Stream.concat(Stream.of("localhost", "127.0.0.1"), accessPolicy.hosts().stream())
            .map(CrossSiteFilter::stripPort)
            .collect(Collectors.toUnmodifiableSet());
    contentSecurityPolicy =
        "default-src 'self'; img-src 'self' data:%s; object-src 'none'; base-uri 'none';"
                .formatted(tileOrigin.map(origin -> " " + origin).orElse(""))
            + " form-action 'self'; frame-ancestors 'none'";
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.getServletPath().startsWith("/api/")) {
      response.setHeader("Cache-Control", "no-store");
    } else {
      response.setHeader("Cache-Control", "private, no-cache");
      // Swagger UI's logo contains a style element.
      boolean isSwaggerUi = request.getServletPath().startsWith("/swagger-ui/");
      response.setHeader(
          "Content-Security-Policy",
          isSwaggerUi
              ? contentSecurityPolicy + "; style-src 'self' 'unsafe-inline'"
              : contentSecurityPolicy);
      // Tile servers require the origin; nothing needs the path.
      response.setHeader("Referrer-Policy", "strict-origin");
    }
    String violation = findViolation(request);
    if (violation == null) {
      chain.doFilter(request, response);
    } else {
      response.sendError(HttpServletResponse.SC_FORBIDDEN, violation);
    }
  }

  private @Nullable String findViolation(HttpServletRequest request) {
    // Not getServerName(), which can follow X-Forwarded-Host, a header that any page may set.
    String host = request.getHeader("Host");
    if (host != null && !isAllowedHost(stripPort(host)) && !isRemoteProbe(request)) {
      return "Host: is not a name of this server. WATERGRAPH_HOSTS adds names.";
    }
    String origin = request.getHeader("Origin");
    if (origin != null && !isAllowedOrigin(origin, request)) {
      return "Origin: pages of other sites may not call this server."
          + " Behind a proxy, put its name in WATERGRAPH_HOSTS.";
    }
    String fetchSite = request.getHeader("Sec-Fetch-Site");
    if (fetchSite != null
        && !fetchSite.equals("same-origin")
        && !fetchSite.equals("none")
        && !isTopLevelNavigation(request)) {
      return "Sec-Fetch-Site: pages of other sites may only link to this server.";
    }
    return null;
  }

  /** Ignores the port, because tunnels and containers remap it. */
  private boolean isAllowedHost(String name) {
    return accessPolicy.acceptsAnyHost()
        || allowedHosts.contains(name.toLowerCase(Locale.ROOT))
        || LOOPBACK_PATTERN.matcher(name).matches();
  }

  /** An orchestrator uses whatever address it assigned to the container. */
  private boolean isRemoteProbe(HttpServletRequest request) {
    return !accessPolicy.loopback() && AccessPolicy.PROBE_PATHS.contains(request.getServletPath());
  }

  /**
   * Compares the port, which identifies the program, but not the scheme, which a proxy may change.
   */
  private boolean isAllowedOrigin(String origin, HttpServletRequest request) {
    String authority = origin.substring(origin.indexOf("://") + 1).toLowerCase(Locale.ROOT);
    return authority.equalsIgnoreCase("//" + request.getHeader("Host"))
        || accessPolicy.hosts().stream().anyMatch(host -> authority.equals("//" + host));
  }

  private static String stripPort(String host) {
    int colon = host.lastIndexOf(':');
    return colon > host.lastIndexOf(']') ? host.substring(0, colon) : host;
  }

  private static boolean isTopLevelNavigation(HttpServletRequest request) {
    return request.getMethod().equals("GET")
        && "document".equals(request.getHeader("Sec-Fetch-Dest"));
  }
}
