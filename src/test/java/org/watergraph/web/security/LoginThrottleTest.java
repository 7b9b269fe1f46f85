package org.watergraph.web.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.service.AuthenticatedUser;

class LoginThrottleTest {
  private static final String LONG_TOKEN = "0123456789abcdef0123456789abcdef";

  private long nowNanos;
  private final LoginThrottle throttle =
      new LoginThrottle(
          new TimeMeter() {
            @Override
            public long currentTimeNanos() {
              return nowNanos;
            }

            @Override
            public boolean isWallClockBased() {
              return false;
            }
          });

  private int getStatus(String address, String client, String credential) {
    boolean correct = List.of("reader", "importer", LONG_TOKEN).contains(credential);
    try {
      var attempt =
          new LoginThrottle.Attempt(address, null, client, credential, credential.length());
      return throttle.verifyAttempt(attempt, () -> correct ? AuthenticatedUser.ANONYMOUS : null)
              == null
          ? 401
          : 200;
    } catch (LoginThrottle.ThrottledException e) {
      assertThat(e.retryAfterSeconds).isBetween(1L, 6L);
      return 429;
    }
  }

  private long countEvaluatedGuesses(String address, String client) {
    return IntStream.range(0, 200)
        .parallel()
        .filter(index -> getStatus(address, client, "guess" + index) == 401)
        .count();
  }

  @Test
  void rejectsCorrectGuessUntilBucketRefills() {
    assertThat(countEvaluatedGuesses("a", "stranger")).isEqualTo(10);
    assertThat(getStatus("a", "stranger", "reader")).isEqualTo(429);
    assertThat(getStatus("b", "operator", "reader")).isEqualTo(200);
    nowNanos += Duration.ofSeconds(6).toNanos();
    assertThat(getStatus("a", "stranger", "reader")).isEqualTo(200);
    assertThat(countEvaluatedGuesses("a", "stranger")).isEqualTo(1);
  }

  @Test
  void admitsKnownClientOnlyWithItsOwnSecret() {
    getStatus("proxy", "operator", "reader");
    countEvaluatedGuesses("proxy", "stranger");
    assertThat(getStatus("proxy", "operator", "reader")).isEqualTo(200);
    assertThat(getStatus("proxy", "operator", "importer")).isEqualTo(429);
  }

  @Test
  void limitsGuessesThatImitateKnownClient() {
    getStatus("proxy", "curl", "reader");
    getStatus("proxy", "curl", LONG_TOKEN);
    countEvaluatedGuesses("proxy", "curl");
    assertThat(getStatus("proxy", "curl", "reader")).isEqualTo(429);
    assertThat(getStatus("proxy", "curl", LONG_TOKEN)).isEqualTo(200);
  }

  @Test
  void limitsGuessesAcrossMoreAddressesThanItStores() {
    getStatus("office", "operator", "reader");
    assertThat(
            IntStream.range(0, 12_000).filter(index -> getStatus("a" + index, "x", "guess") == 401))
        .hasSize(100);
    assertThat(getStatus("office", "operator", "reader")).isEqualTo(200);
  }
}
