package org.watergraph.web.security;

import static jakarta.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ProblemDetail;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.access.AccessDeniedHandler;
import org.springframework.security.web.authentication.AuthenticationFailureHandler;
import org.watergraph.service.Permission;
import org.watergraph.web.ProblemMapper;

/**
 * Writes the responses to failed authentication and authorization: a redirect to the sign-in page
 * for a person, and a problem for a program. They never echo a credential.
 */
record AuthFailureHandler(@Nullable OpenIdProvider openId)
    implements AuthenticationEntryPoint, AuthenticationFailureHandler, AccessDeniedHandler {

  static final String LOGIN_PATH = "/login";
  static final String ISSUER_LOGIN_PATH = "/oauth2/authorization/" + OpenIdProvider.REGISTRATION_ID;

  private static final Logger LOG = LoggerFactory.getLogger(AuthFailureHandler.class);

  @Override
  public void commence(
      HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
      throws IOException {
    if (isPageNavigation(request)) {
      String query = request.getQueryString();
      String target = request.getRequestURI() + (query == null ? "" : "?" + query);
      redirectToLogin(request, response, "next=" + URLEncoder.encode(target, UTF_8));
    } else {
      sendChallenge(request, response, "Authorization: log in, with a bearer token or a password");
    }
  }

  @Override
  public void onAuthenticationFailure(
      HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
      throws IOException {
    if (cause instanceof LoginThrottle.ThrottledException throttled) {
      response.setHeader("Retry-After", Long.toString(throttled.retryAfterSeconds));
    }
    ProblemDetail problem = ProblemMapper.toProblem(cause);
    boolean isRejected = problem.getStatus() == SC_UNAUTHORIZED;
    if (isPageNavigation(request)) {
      LOG.debug("A login at the issuer failed: {}", problem.getDetail());
      redirectToLogin(request, response, isRejected ? "state=failed" : "state=unavailable");
    } else if (isRejected) {
      sendChallenge(request, response, problem.getDetail());
    } else {
      response.sendError(problem.getStatus(), problem.getDetail());
    }
  }

  @Override
  public void handle(
      HttpServletRequest request, HttpServletResponse response, AccessDeniedException cause)
      throws IOException {
    Permission required = AccessPolicy.getRequiredPermission(request);
    if (required == Permission.READ && isPageNavigation(request)) {
      redirectToLogin(request, response, "state=denied");
    } else if (openId != null) {
      response.sendError(SC_FORBIDDEN, "This needs the role " + openId.getRequiredRole(required));
    } else {
      response.sendError(
          SC_FORBIDDEN,
          "This login may read but not %s. Use WATERGRAPH_%2$s_TOKEN or WATERGRAPH_%2$s_PASSWORD."
              .formatted(required == Permission.IMPORT ? "import" : "operate", required));
    }
  }

  /**
   * Some HTTP libraries accept HTML by default and wait for a Basic challenge. Only a browser also
   * sends Upgrade-Insecure-Requests.
   */
  private static boolean isPageNavigation(HttpServletRequest request) {
    String accept = request.getHeader("Accept");
    return request.getMethod().equals("GET")
        && request.getHeader("Authorization") == null
        && accept != null
        && accept.contains("text/html")
        && (request.getServletPath().equals("/")
            || request.getHeader("Upgrade-Insecure-Requests") != null);
  }

  private static void redirectToLogin(
      HttpServletRequest request, HttpServletResponse response, String query) throws IOException {
    response.sendRedirect(request.getContextPath() + LOGIN_PATH + "?" + query);
  }

  /** Omits Basic for a browser, which would show its own prompt and could never sign out. */
  private void sendChallenge(
      HttpServletRequest request, HttpServletResponse response, @Nullable String detail)
      throws IOException {
    boolean isBrowser =
        request.getHeader("Sec-Fetch-Site") != null
            || request.getRequestedSessionId() != null
            || request.getServletPath().equals(SessionController.SESSION_PATH);
    if (openId == null && !isBrowser) {
      response.addHeader("WWW-Authenticate", "Basic realm=\"WaterGraph\", charset=\"UTF-8\"");
    }
    response.addHeader("WWW-Authenticate", "Bearer realm=\"WaterGraph\"");
    response.sendError(SC_UNAUTHORIZED, detail);
  }
}
