package org.watergraph.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.TestNetwork;

class GremlinLimitsTest {
  private static final TestNetwork NETWORK = TestNetwork.createRandom(new Random(1), 40);
  private static final String INFINITE_SCRIPT = "g.inject(1).repeat(identity())";

  private final GremlinExecutor longTimeoutExecutor =
      GremlinScripts.createExecutor(
          NETWORK, new GremlinLimits(Duration.ofMinutes(2), 1000, 1 << 23));
  private final GremlinExecutor shortTimeoutExecutor =
      GremlinScripts.createExecutor(
          NETWORK, new GremlinLimits(Duration.ofMillis(200), 1000, 1 << 23));

  @AfterEach
  void awaitIdleWorkersAndClose() {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(
                        t ->
                            t.getName().startsWith("gremlin-")
                                && t.getState() == Thread.State.RUNNABLE));
    longTimeoutExecutor.close();
    shortTimeoutExecutor.close();
  }

  static Stream<String> listMemoryExhaustingScripts() {
    return GremlinScripts.MEMORY_EXHAUSTING.stream();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("listMemoryExhaustingScripts")
  void enforcesMemoryLimit(String script) {
    assertThatThrownBy(
            () -> GremlinScripts.executeQuery(longTimeoutExecutor, script), "%.100s", script)
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("memory limit");
  }

  @Test
  void allowsLongQueryWithLowRetainedMemory() {
    assertThat(
            GremlinScripts.executeQuery(
                longTimeoutExecutor, "g.V().V().V().path().by(valueMap()).count()"))
        .containsExactly(64_000L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        INFINITE_SCRIPT,
        "g.inject(1).repeat(is(1))",
        "g.V().repeat(local(both().limit(1))).count()",
        "g.V().repeat(both()).emit().iterate()",
        "g.inject('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa').is(regex('(.*a){25}b'))",
        "g.inject('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa').is(eq('').or(notRegex('(.*a){25}b')))"
      })
  void enforcesTimeout(String script) {
    assertThatThrownBy(() -> GremlinScripts.executeQuery(shortTimeoutExecutor, script))
        .isInstanceOf(QueryTimeoutException.class)
        .hasMessageContaining("time limit of 200 ms");
  }

  @Test
  void returnsCompleteResultOrRejectsQuery() {
    assertThat(GremlinScripts.executeQuery(longTimeoutExecutor, "g.V().V().limit(1000)"))
        .hasSize(1000);
    assertRejected("g.V().V().limit(1001)", "more than 1,000 results");
    assertRejected("g.V().repeat(both()).times(20)", "more than 1,000 results");
    assertRejected(
        "g.inject(1..9000).as('x').V().V().select('x')", "results pass the memory limit");
  }

  @Test
  void rejectsUninterruptibleQueryBeforeExecution() {
    assertRejected("g.V()" + ".out()".repeat(1000), "more than 1000 steps");
    assertRejected("g.V()" + ".out()".repeat(40_000), "more than 1000 steps");
    assertRejected(
        "g.V()." + "not(".repeat(5000) + "out()" + ")".repeat(5000), "nested more than 100");
    assertRejected("g.inject('" + "a".repeat(300_000) + "')", "longer than 256 KB");
    assertRejected("g.inject(1).repeat(map(fold())).times(30000)", "nested more than 100");
    assertRejected(
        "g.withSack(3n).inject(1).repeat(sack(mult).by(sack())).times(60).count()", "1000 digits");
    assertRejected("g.inject(1e99999999m, 1).sum()", "1000 digits");
    assertRejected("g.inject('1e99999999').asNumber(GType.BIGINT)", "1000 digits");
    assertRejected("g.inject('').is(regex('" + "(|)".repeat(60) + "x'))", "regular expression");
  }

  @Test
  void runsOtherQueriesDuringInfiniteQueryAndCancelsItOnDisconnect() {
    AtomicBoolean disconnected = new AtomicBoolean();
    CountDownLatch running = new CountDownLatch(1);
    BooleanSupplier isDisconnected =
        () -> {
          running.countDown();
          return disconnected.get();
        };
    CompletableFuture<?> infiniteQuery =
        CompletableFuture.runAsync(
            () -> {
              try (Deadline request = Deadline.openScope(Duration.ofMinutes(5), isDisconnected)) {
                GremlinScripts.executeQuery(longTimeoutExecutor, INFINITE_SCRIPT);
              }
            });
    await().atMost(Duration.ofMinutes(1)).until(() -> running.getCount() == 0);
    assertThat(GremlinScripts.executeQuery(longTimeoutExecutor, "g.V().count()"))
        .containsExactly(40L);
    assertThat(infiniteQuery).isNotDone();
    disconnected.set(true);
    assertThatThrownBy(infiniteQuery::join).hasMessageContaining("The client disconnected");
  }

  @Test
  void releasesPermitsAndMemoryOfRejectedQueries() {
    // Each loop runs one query more than the concurrency limit.
    for (int i = 0; i < 3; i++) {
      assertRejected("g.V().V().V().V().path().fold()", "The query holds");
    }
    for (int i = 0; i < 9; i++) {
      assertRejected("g.V().drop()", "read-only");
    }
  }

  private void assertRejected(String script, String expectedMessage) {
    assertThatThrownBy(
            () -> GremlinScripts.executeQuery(longTimeoutExecutor, script), "%.100s", script)
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(expectedMessage);
  }
}
