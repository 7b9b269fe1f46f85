package org.watergraph.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/**
 * A mock OpenID Connect issuer on loopback, which authenticates every user with {@link #roles}.
 * With {@link #imitatesKeycloak} they are in the access token; otherwise that token is opaque.
 */
final class MockOidcIssuer implements AutoCloseable {
  static final String CLIENT_ID = "map";
  static final String CLIENT_SECRET = "hush-client-secret";

  private final RSAKey key = generateKey();
  private final HttpServer server;
  volatile List<String> roles = List.of();
  volatile boolean unavailable;
  volatile boolean imitatesKeycloak;
  volatile String requestedScope;

  MockOidcIssuer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handleRequest);
    server.start();
  }

  static RSAKey generateKey() {
    try {
      return new RSAKeyGenerator(2048).keyID("1").generate();
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  String getUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  String createToken(Consumer<JWTClaimsSet.Builder> customizer) {
    return createToken(key, customizer);
  }

  String createToken(RSAKey signingKey, Consumer<JWTClaimsSet.Builder> customizer) {
    long now = Instant.now().getEpochSecond();
    JWTClaimsSet.Builder claims =
        new JWTClaimsSet.Builder()
            .issuer(getUrl())
            .subject("operator")
            .audience(CLIENT_ID)
            .claim("iat", now - 7200)
            .claim("exp", now + 600)
            .claim("realm_access", Map.of("roles", roles));
    customizer.accept(claims);
    SignedJWT token =
        new SignedJWT(new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("1").build(), claims.build());
    try {
      token.sign(new RSASSASigner(signingKey));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return token.serialize();
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    try (exchange) {
      switch (unavailable ? "" : exchange.getRequestURI().getPath()) {
        case "/.well-known/openid-configuration" ->
            sendJson(
                exchange,
                Map.of(
                    "issuer",
                    getUrl(),
                    "authorization_endpoint",
                    getUrl() + "/authorize",
                    "token_endpoint",
                    getUrl() + "/token",
                    "end_session_endpoint",
                    getUrl() + "/logout",
                    "jwks_uri",
                    getUrl() + "/keys",
                    "subject_types_supported",
                    List.of("public")));
        case "/keys" -> sendJson(exchange, new JWKSet(key).toJSONObject());
        case "/authorize" -> handleAuthorization(exchange);
        case "/logout" ->
            sendRedirect(
                exchange,
                URLDecoder.decode(
                    parseForm(exchange.getRequestURI().getRawQuery())
                        .get("post_logout_redirect_uri"),
                    UTF_8));
        case "/token" -> handleTokenRequest(exchange);
        default -> exchange.sendResponseHeaders(503, -1);
      }
    }
  }

  /** The authorization code is the nonce, so the issuer is stateless. */
  private void handleAuthorization(HttpExchange exchange) throws IOException {
    Map<String, String> query = parseForm(exchange.getRequestURI().getRawQuery());
    String redirectUri = URLDecoder.decode(query.get("redirect_uri"), UTF_8);
    requestedScope = URLDecoder.decode(query.get("scope"), UTF_8);
    sendRedirect(
        exchange, redirectUri + "?code=" + query.get("nonce") + "&state=" + query.get("state"));
  }

  private static void sendRedirect(HttpExchange exchange, String location) throws IOException {
    exchange.getResponseHeaders().set("Location", location);
    exchange.sendResponseHeaders(302, -1);
  }

  private void handleTokenRequest(HttpExchange exchange) throws IOException {
    String credentials =
        Base64.getEncoder().encodeToString((CLIENT_ID + ":" + CLIENT_SECRET).getBytes(UTF_8));
    if (!("Basic " + credentials).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      exchange.sendResponseHeaders(401, -1);
      return;
    }
    String nonce =
        parseForm(new String(exchange.getRequestBody().readAllBytes(), UTF_8)).get("code");
    String idToken =
        createToken(
            claims -> {
              claims.claim("nonce", nonce).claim("name", "Night Operator");
              if (imitatesKeycloak) {
                claims.claim("realm_access", null);
              }
            });
    String accessToken =
        imitatesKeycloak
            ? createToken(claims -> claims.audience("account").claim("azp", CLIENT_ID))
            : "opaque";
    sendJson(
        exchange, Map.of("token_type", "Bearer", "access_token", accessToken, "id_token", idToken));
  }

  private static Map<String, String> parseForm(String text) {
    return UriComponentsBuilder.newInstance()
        .query(text)
        .build()
        .getQueryParams()
        .toSingleValueMap();
  }

  private static void sendJson(HttpExchange exchange, Object json) throws IOException {
    byte[] body = JsonMapper.shared().writeValueAsBytes(json);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
