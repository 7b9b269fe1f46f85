package org.watergraph.web.security;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.AuthenticatedUser.NameSource;

/** Tells the page who is signed in, and what they may do. */
@Hidden
@RestController
class UserController {
  /**
   * @param name absent unless the login identifies a person
   * @param login {@code none}, {@code session} or {@code header}
   */
  record UserResponse(
      @Nullable String name, boolean selfDeclared, List<String> permissions, String login) {}

  private final AccessPolicy policy;

  UserController(AccessPolicy policy) {
    this.policy = policy;
  }

  @GetMapping("/api/user")
  UserResponse getUser(AuthenticatedUser user, HttpServletRequest request) {
    String login = request.getHeader(HttpHeaders.AUTHORIZATION) == null ? "session" : "header";
    return new UserResponse(
        user.nameSource() == NameSource.CREDENTIAL ? null : user.name(),
        user.nameSource() == NameSource.SIGN_IN,
        user.permissions().stream()
            .sorted()
            .map(permission -> permission.name().toLowerCase(Locale.ROOT))
            .toList(),
        policy.needsLogin() ? login : "none");
  }
}
