package org.watergraph.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.bucket4j.TimeMeter;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseCookie;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.web.util.WebUtils;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

/**
 * Verifies a request's credential through the {@link LoginThrottle}, and identifies its client: by
 * a device cookie, as OWASP describes, and by its address, user name and user agent. The cookie
 * grants no permission.
 */
final class CredentialVerifier {
  static final String DEVICE_COOKIE = "WATERGRAPH_DEVICE";

  private static final String HMAC_ALGORITHM = "HmacSHA256";

  private final CredentialAuthenticator authenticator;
  private final LoginThrottle throttle = new LoginThrottle(TimeMeter.SYSTEM_NANOTIME);
  private final byte[] hmacKey = new byte[32];

  CredentialVerifier(CredentialAuthenticator authenticator) {
    this.authenticator = authenticator;
    new SecureRandom().nextBytes(hmacKey);
  }

  /** The result's details are the value of its device cookie, or null for the issuer's token. */
  Authentication authenticateRequest(HttpServletRequest request, Authentication unauthenticated) {
    String credential = String.valueOf(unauthenticated.getCredentials());
    // A signature cannot be guessed, so the issuer's tokens are accepted whatever the limits.
    AuthenticatedUser user = authenticator.findIssuerUser(credential);
    String deviceId = null;
    if (user == null) {
      String address = getAddressKey(request.getRemoteAddr());
      String fingerprint =
          computeHmac(
              address + '\n' + request.getHeader("User-Agent") + '\n' + unauthenticated.getName());
      deviceId = computeHmac(credential);
      user =
          throttle.verifyAttempt(
              new LoginThrottle.Attempt(
                  address, findDeviceId(request), fingerprint, deviceId, credential.length()),
              () -> authenticator.findUser(credential));
    }
    if (user == null) {
      throw new BadCredentialsException("The credential matches no configured secret");
    }
    var authentication = toAuthentication(user);
    authentication.setDetails(deviceId);
    return authentication;
  }

  static UsernamePasswordAuthenticationToken toAuthentication(AuthenticatedUser user) {
    return UsernamePasswordAuthenticationToken.authenticated(user, null, toAuthorities(user));
  }

  static List<GrantedAuthority> toAuthorities(AuthenticatedUser user) {
    return AuthorityUtils.createAuthorityList(
        user.permissions().stream().map(Permission::name).toList());
  }

  static void setDeviceCookie(
      HttpServletRequest request, HttpServletResponse response, Authentication authentication) {
    if (authentication.getDetails() instanceof String deviceId
        && !deviceId.equals(findDeviceId(request))) {
      ResponseCookie cookie =
          ResponseCookie.from(DEVICE_COOKIE, deviceId)
              .path("/")
              .httpOnly(true)
              .secure(request.isSecure())
              .sameSite("Lax")
              .build();
      response.addHeader("Set-Cookie", cookie.toString());
    }
  }

  private static @Nullable String findDeviceId(HttpServletRequest request) {
    Cookie cookie = WebUtils.getCookie(request, DEVICE_COOKIE);
    return cookie == null ? null : cookie.getValue();
  }

  /** One IPv6 client has a whole /64. A forwarded address is any text, so its length is capped. */
  private static String getAddressKey(String address) {
    String prefix = address.replaceFirst("^((?:\\p{XDigit}{1,4}:){4}).*", "$1:/64");
    return prefix.substring(0, Math.min(prefix.length(), 45));
  }

  private String computeHmac(String text) {
    try {
      Mac mac = Mac.getInstance(HMAC_ALGORITHM);
      mac.init(new SecretKeySpec(hmacKey, HMAC_ALGORITHM));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
