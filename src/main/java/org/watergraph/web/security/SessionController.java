package org.watergraph.web.security;

import static org.springframework.security.web.context.HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Conditional;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.AuthenticatedUser.NameSource;

/**
 * Starts and ends a browser's session. The sign-in page sends the password in the Authorization
 * header, so it is verified and throttled like any other credential, before the body is read.
 */
@Hidden
@RestController
@Conditional(LoginConfiguration.LoginRequiredCondition.class)
class SessionController {
  static final String SESSION_PATH = "/api/session";
  static final String METHODS_PATH = "/login/methods.json";

  /** Longer than a work shift, during which a map may stay open. */
  private static final Duration IDLE_TIMEOUT = Duration.ofHours(12);

  private static final Pattern NAME_PATTERN = Pattern.compile("[^\\p{Cc}\\p{Zl}\\p{Zp}]+");

  record LoginMethods(boolean password, boolean issuer) {}

  record SignInRequest(@Nullable String name) {}

  /**
   * @param issuerLogoutUrl where the browser must go to end its session at the issuer too
   */
  record SignOutResponse(@Nullable String issuerLogoutUrl) {}

  private final AccessPolicy policy;

  SessionController(AccessPolicy policy) {
    this.policy = policy;
  }

  static void extendSession(HttpSession session) {
    session.setMaxInactiveInterval((int) IDLE_TIMEOUT.toSeconds());
  }

  @GetMapping(METHODS_PATH)
  LoginMethods getLoginMethods() {
    boolean hasIssuer = policy.openId() != null;
    return new LoginMethods(
        !hasIssuer || policy.secrets().stream().anyMatch(Secret::isPassword), hasIssuer);
  }

  @PostMapping(SESSION_PATH)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void signIn(@RequestBody SignInRequest body, AuthenticatedUser user, HttpServletRequest request) {
    // Otherwise a signed-in user could take another name, and a JWT could outlive its expiry.
    if (user.nameSource() != NameSource.CREDENTIAL) {
      throw InvalidRequestException.forBadInput("Authorization: signing in needs a password");
    }
    var sessionUser =
        new AuthenticatedUser(validateName(body.name()), NameSource.SIGN_IN, user.permissions());
    // A new session id prevents session fixation.
    invalidateSession(request);
    HttpSession session = request.getSession();
    extendSession(session);
    session.setAttribute(
        SPRING_SECURITY_CONTEXT_KEY,
        new SecurityContextImpl(CredentialVerifier.toAuthentication(sessionUser)));
  }

  @DeleteMapping(SESSION_PATH)
  SignOutResponse signOut(HttpServletRequest request) {
    OpenIdProvider openId = policy.openId();
    String logoutUrl = null;
    if (openId != null
        && request.getUserPrincipal() instanceof Authentication authentication
        && authentication.getPrincipal() instanceof OpenIdUser user) {
      String loginUrl =
          ServletUriComponentsBuilder.fromContextPath(request)
              .path(AuthFailureHandler.LOGIN_PATH)
              .toUriString();
      logoutUrl = openId.findLogoutUrl(user.getIdToken(), loginUrl);
    }
    invalidateSession(request);
    return new SignOutResponse(logoutUrl);
  }

  private static void invalidateSession(HttpServletRequest request) {
    HttpSession session = request.getSession(false);
    if (session != null) {
      session.invalidate();
    }
  }

  private static String validateName(@Nullable String name) {
    String stripped = name == null ? "" : name.strip();
    if (stripped.length() > AuthenticatedUser.MAX_NAME_LENGTH
        || !NAME_PATTERN.matcher(stripped).matches()) {
      throw InvalidRequestException.forBadInput(
          "name: must be one line of 1 to %d characters"
              .formatted(AuthenticatedUser.MAX_NAME_LENGTH));
    }
    return stripped;
  }
}
