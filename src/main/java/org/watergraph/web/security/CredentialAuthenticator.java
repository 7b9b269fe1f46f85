package org.watergraph.web.security;

import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

/** Authenticates a token, a password or the issuer's JWT. User names are ignored. */
final class CredentialAuthenticator {
  private static final Pattern JWT_PATTERN = Pattern.compile("eyJ[\\w-]*\\.[\\w-]+\\.[\\w-]+");

  private final AccessPolicy policy;
  private final List<Secret> secrets;

  /**
   * If a login is required and none is configured, generates a password and prints it to {@code
   * console}.
   */
  CredentialAuthenticator(AccessPolicy policy, Consumer<String> console) {
    this.policy = policy;
    if (policy.needsLogin() && policy.secrets().isEmpty() && policy.openId() == null) {
      byte[] randomBytes = new byte[16];
      new SecureRandom().nextBytes(randomBytes);
      String password = HexFormat.of().formatHex(randomBytes);
      console.accept(
          """
          No login is configured, so this run has its own. Give it as a bearer token, or on the \
          sign-in page. WATERGRAPH_PASSWORD sets one that lasts.
          Password: \
          """
              + password);
      secrets = List.of(new Secret("the printed password", password, Permission.IMPORT));
    } else {
      secrets = policy.secrets();
    }
  }

  /** Returns null if {@code credential} is not a configured token or password. */
  @Nullable AuthenticatedUser findUser(String credential) {
    return secrets.stream()
        .filter(secret -> secret.matchesCredential(credential))
        .max(Comparator.comparing(Secret::getPermission))
        .map(Secret::toUser)
        .orElse(null);
  }

  /** Returns null if {@code credential} is not a valid JWT of the issuer. May call the issuer. */
  @Nullable AuthenticatedUser findIssuerUser(String credential) {
    OpenIdProvider openId = policy.openId();
    return openId != null && JWT_PATTERN.matcher(credential).matches()
        ? openId.findUser(credential)
        : null;
  }
}
