package org.watergraph.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PeriodicTaskTest {

  @Test
  void reportsOutOfMemoryAsAPermanentFailure() {
    Runnable seed =
        () -> {
          throw new IllegalStateException("wrapped", new OutOfMemoryError("on purpose"));
        };
    PeriodicTask task = new PeriodicTask("seed", Duration.ZERO, seed);
    task.start();
    try {
      await().atMost(Duration.ofMinutes(1)).until(task::hasPermanentFailure);
      assertThat(task.getFailureMessage()).contains("does not fit in a heap", "-Xmx");
    } finally {
      task.stop();
    }
  }
}
