package org.watergraph.web.security;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.util.UriComponentsBuilder;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

/**
 * An OpenID Connect issuer. Discovery is deferred to the first login, so that the server starts,
 * and its tokens and passwords work, while the issuer is unavailable.
 */
final class OpenIdProvider {
  static final String REGISTRATION_ID = "oidc";

  private static final Logger LOG = LoggerFactory.getLogger(OpenIdProvider.class);

  private final AccessSettings.Oidc settings;
  private final OpenIdClaims claims;
  private final Supplier<ClientRegistration> client = SingletonSupplier.of(this::discoverClient);
  private final Supplier<JwtDecoder> decoder = SingletonSupplier.of(this::discoverDecoder);

  private OpenIdProvider(AccessSettings.Oidc settings) {
    this.settings = settings;
    claims = new OpenIdClaims(settings);
  }

  /** Returns null if OpenID Connect is not configured. */
  static @Nullable OpenIdProvider fromSettings(AccessSettings.Oidc settings) {
    if (settings.issuer().isEmpty()
        && settings.clientId().isEmpty()
        && settings.clientSecret().isEmpty()) {
      return null;
    }
    if (!settings.issuer().matches("https?://[^\\s@?#]+")) {
      throw InvalidRequestException.forBadInput(
          "WATERGRAPH_OIDC_ISSUER must be an address like https://login.example.org/realms/water");
    }
    if (settings.clientId().isEmpty()) {
      throw InvalidRequestException.forBadInput(
          "WATERGRAPH_OIDC_ISSUER needs WATERGRAPH_OIDC_CLIENT_ID too");
    }
    return new OpenIdProvider(settings);
  }

  ClientRegistration getClientRegistration() {
    try {
      return client.get();
    } catch (RuntimeException e) {
      throw createUnavailableException(e);
    }
  }

  /** Returns the user in a bearer token, or null if it was not issued for this server. */
  @Nullable AuthenticatedUser findUser(String token) {
    Jwt jwt = decodeToken(token);
    if (jwt == null) {
      return null;
    }
    if (!claims.acceptsAudience(jwt)) {
      LOG.debug("Rejected a bearer token with aud {}", jwt.getAudience());
      return null;
    }
    return claims.createUser(List.of(jwt.getClaims()));
  }

  /**
   * Returns the user who has logged in at the issuer. Keycloak lists roles only in the access
   * token. That token came from the issuer with the ID token, so its audience needs no check.
   */
  OpenIdUser loadUser(OidcUserRequest request) {
    OidcIdToken idToken = request.getIdToken();
    Jwt accessToken = decodeToken(request.getAccessToken().getTokenValue());
    List<Map<String, Object>> claimSets =
        accessToken != null && Objects.equals(accessToken.getSubject(), idToken.getSubject())
            ? List.of(idToken.getClaims(), accessToken.getClaims())
            : List.of(idToken.getClaims());
    return new OpenIdUser(claims.createUser(claimSets), idToken);
  }

  String getRequiredRole(Permission permission) {
    return settings.getRole(permission);
  }

  /** Returns the URL of RP-initiated logout, or null if the issuer does not support it. */
  @Nullable String findLogoutUrl(OidcIdToken idToken, String returnUrl) {
    Object endpoint =
        getClientRegistration()
            .getProviderDetails()
            .getConfigurationMetadata()
            .get("end_session_endpoint");
    return endpoint == null
        ? null
        : UriComponentsBuilder.fromUriString(endpoint.toString())
            .queryParam("id_token_hint", "{token}")
            .queryParam("post_logout_redirect_uri", "{url}")
            .build(idToken.getTokenValue(), returnUrl)
            .toString();
  }

  /** Returns null if {@code token} is opaque, has expired, or was not signed by the issuer. */
  private @Nullable Jwt decodeToken(String token) {
    try {
      return decoder.get().decode(token);
    } catch (BadJwtException e) {
      LOG.debug("Rejected a token: {}", e.getMessage());
      return null;
    } catch (RuntimeException e) {
      throw createUnavailableException(e);
    }
  }

  private ClientRegistration discoverClient() {
    ClientRegistration.Builder builder =
        ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
            .registrationId(REGISTRATION_ID)
            .clientId(settings.clientId())
            .scope(StringUtils.tokenizeToStringArray("openid " + settings.scopes(), ", "));
    return settings.clientSecret().isEmpty()
        ? builder.clientAuthenticationMethod(ClientAuthenticationMethod.NONE).build()
        : builder.clientSecret(settings.clientSecret()).build();
  }

  private JwtDecoder discoverDecoder() {
    NimbusJwtDecoder jwtDecoder =
        NimbusJwtDecoder.withIssuerLocation(settings.issuer()).validateType(false).build();
    JwtTimestampValidator expiry = new JwtTimestampValidator();
    expiry.setAllowEmptyExpiryClaim(false);
    jwtDecoder.setJwtValidator(
        new DelegatingOAuth2TokenValidator<>(expiry, new JwtIssuerValidator(settings.issuer())));
    return jwtDecoder;
  }

  private AuthenticationServiceException createUnavailableException(RuntimeException cause) {
    LOG.warn("Cannot use WATERGRAPH_OIDC_ISSUER {}: {}", settings.issuer(), cause.getMessage());
    return new AuthenticationServiceException("The login service cannot be reached", cause);
  }

  @Override
  public String toString() {
    return settings.issuer();
  }
}
