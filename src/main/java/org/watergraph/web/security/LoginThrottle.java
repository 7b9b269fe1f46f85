package org.watergraph.web.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.security.core.AuthenticationException;
import org.springframework.web.ErrorResponse;
import org.watergraph.service.AuthenticatedUser;

/**
 * Limits wrong credentials with token buckets, for each address and for the whole server.
 *
 * <p>Past a limit the correct secret is rejected too, or the status would still confirm a guess.
 * The exception is a client that has signed in before, with that same secret. Each of its keys has
 * a bucket of its own, which only a caller who presents the key can drain.
 */
final class LoginThrottle {
  static final int CLIENT_FAILURES_PER_MINUTE = 10;
  static final int SERVER_FAILURES_PER_MINUTE = 100;

  /** 128 bits in hexadecimal, which no rate of guessing finds. */
  private static final int UNGUESSABLE_LENGTH = 32;

  private static final int MAX_CACHE_ENTRIES = 10_000;
  private static final Logger LOG = LoggerFactory.getLogger(LoginThrottle.class);

  /**
   * One presented credential.
   *
   * @param deviceId the client's device cookie: the digest of a secret that it once presented
   * @param fingerprint identifies a client that keeps no cookies
   * @param credentialDigest identifies the credential without revealing it
   */
  record Attempt(
      String address,
      @Nullable String deviceId,
      String fingerprint,
      String credentialDigest,
      int credentialLength) {}

  /** The credential was not accepted, whether or not it is correct. */
  static final class ThrottledException extends AuthenticationException implements ErrorResponse {
    final long retryAfterSeconds;

    ThrottledException(long retryAfterSeconds) {
      super("Too many wrong credentials");
      this.retryAfterSeconds = retryAfterSeconds;
    }

    @Override
    public HttpStatus getStatusCode() {
      return HttpStatus.TOO_MANY_REQUESTS;
    }

    @Override
    public ProblemDetail getBody() {
      return ProblemDetail.forStatusAndDetail(
          getStatusCode(),
          "Authorization: too many wrong credentials. Retry in %d s.".formatted(retryAfterSeconds));
    }
  }

  private record AddressState(Bucket failures, Bucket logLines) {}

  private record KnownClient(Bucket failures, Set<String> credentialDigests) {}

  private final TimeMeter clock;
  private final Bucket serverFailures;
  private final Bucket serverLogLines;
  private final Cache<String, AddressState> addresses = createCache();

  /** Only a correct secret adds an entry, so an unauthenticated client cannot evict one. */
  private final Cache<String, KnownClient> knownClients = createCache();

  LoginThrottle(TimeMeter clock) {
    this.clock = clock;
    serverFailures = createBucket(SERVER_FAILURES_PER_MINUTE);
    serverLogLines = createBucket(10);
  }

  /**
   * Returns the result of {@code verifier}, null for a wrong credential, or throws {@link
   * ThrottledException}. The verifier runs under the lock, so that concurrent guesses cannot exceed
   * a limit, and must not block.
   */
  synchronized @Nullable AuthenticatedUser verifyAttempt(
      Attempt attempt, Supplier<@Nullable AuthenticatedUser> verifier) {
    AddressState address =
        addresses.get(
            attempt.address(),
            key -> new AddressState(createBucket(CLIENT_FAILURES_PER_MINUTE), createBucket(1)));
    long waitNanos = Math.max(getWaitNanos(address.failures()), getWaitNanos(serverFailures));
    if (waitNanos > 0 && !admitKnownClient(attempt)) {
      if (address.logLines().tryConsume(1) && serverLogLines.tryConsume(1)) {
        LOG.warn("Too many wrong credentials: logins from {} get 429", attempt.address());
      }
      throw new ThrottledException(Math.ceilDiv(waitNanos, Duration.ofSeconds(1).toNanos()));
    }
    AuthenticatedUser user = verifier.get();
    if (user == null) {
      address.failures().tryConsume(1);
      serverFailures.tryConsume(1);
    } else {
      rememberClient("device " + attempt.credentialDigest(), attempt);
      rememberClient("fingerprint " + attempt.fingerprint(), attempt);
      rememberClient("address " + attempt.address(), attempt);
    }
    return user;
  }

  private boolean admitKnownClient(Attempt attempt) {
    KnownClient atAddress = knownClients.getIfPresent("address " + attempt.address());
    if (attempt.credentialLength() >= UNGUESSABLE_LENGTH
        && atAddress != null
        && atAddress.credentialDigests().contains(attempt.credentialDigest())) {
      return true;
    }
    for (String key :
        List.of("device " + attempt.deviceId(), "fingerprint " + attempt.fingerprint())) {
      KnownClient client = knownClients.getIfPresent(key);
      if (client != null && client.failures().getAvailableTokens() > 0) {
        if (client.credentialDigests().contains(attempt.credentialDigest())) {
          return true;
        }
        client.failures().tryConsume(1);
      }
    }
    return false;
  }

  private void rememberClient(String key, Attempt attempt) {
    knownClients
        .get(
            key,
            absent -> new KnownClient(createBucket(CLIENT_FAILURES_PER_MINUTE), new HashSet<>()))
        .credentialDigests()
        .add(attempt.credentialDigest());
  }

  private static long getWaitNanos(Bucket bucket) {
    return bucket.estimateAbilityToConsume(1).getNanosToWaitForRefill();
  }

  private Bucket createBucket(int tokensPerMinute) {
    return Bucket.builder()
        .withCustomTimePrecision(clock)
        .addLimit(
            limit ->
                limit
                    .capacity(tokensPerMinute)
                    .refillGreedy(tokensPerMinute, Duration.ofMinutes(1)))
        .build();
  }

  private static <V> Cache<String, V> createCache() {
    return Caffeine.newBuilder().maximumSize(MAX_CACHE_ENTRIES).executor(Runnable::run).build();
  }
}
