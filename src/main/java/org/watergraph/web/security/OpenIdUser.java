package org.watergraph.web.security;

import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.watergraph.service.AuthenticatedUser;

/** The principal of a session that began at the issuer. */
final class OpenIdUser extends DefaultOidcUser {
  private final AuthenticatedUser user;

  OpenIdUser(AuthenticatedUser user, OidcIdToken idToken) {
    super(CredentialVerifier.toAuthorities(user), idToken);
    this.user = user;
  }

  AuthenticatedUser getUser() {
    return user;
  }
}
