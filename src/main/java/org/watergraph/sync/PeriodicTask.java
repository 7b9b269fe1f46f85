package org.watergraph.sync;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.registry.schema.PermanentSqlException;

/**
 * Runs an action repeatedly on its own thread. It retries after any failure, which it logs once.
 */
final class PeriodicTask {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicationService.class);
  private static final Duration RETRY_DELAY = Duration.ofMillis(500);
  private static final Duration PERMANENT_FAILURE_DELAY = Duration.ofSeconds(10);

  private final Duration interval;
  private final Runnable action;
  private final Thread thread;
  private volatile @Nullable String failureMessage;
  private volatile boolean permanentFailure;
  private volatile boolean stopped;

  PeriodicTask(String name, Duration interval, Runnable action) {
    this.interval = interval;
    this.action = action;
    this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::runUntilStopped);
  }

  void start() {
    thread.start();
  }

  /** Returns why the last run failed, or null if it succeeded. */
  @Nullable String getFailureMessage() {
    return failureMessage;
  }

  /** Returns whether the last run failed with a non-retryable error. */
  boolean hasPermanentFailure() {
    return permanentFailure;
  }

  void stop() {
    stopped = true;
    thread.interrupt();
  }

  private void runUntilStopped() {
    while (!stopped) {
      try {
        Thread.sleep(runOnce());
      } catch (InterruptedException e) {
        return;
      } catch (OutOfMemoryError e) {
        // Logging ran out of memory too. If this thread ended, the graph would stay stale.
      }
    }
  }

  /** Runs the action, and returns the delay before the next run. */
  private Duration runOnce() {
    try {
      action.run();
      if (failureMessage != null) {
        LOG.info("Recovered");
        permanentFailure = false;
        failureMessage = null;
      }
      return interval;
    } catch (ServiceUnavailableException e) {
      reportFailure(e.getMessage(), null);
      permanentFailure = e instanceof PermanentSqlException;
      return RETRY_DELAY;
    } catch (RuntimeException | Error e) {
      if (NestedExceptionUtils.getMostSpecificCause(e) instanceof OutOfMemoryError) {
        reportFailure(ReplicationService.describeHeapShortage(), null);
      } else if (e instanceof InvalidRequestException) {
        reportFailure(e.getMessage(), null);
      } else {
        reportFailure(e.toString(), e);
      }
      permanentFailure = true;
      return PERMANENT_FAILURE_DELAY;
    }
  }

  private void reportFailure(@Nullable String message, @Nullable Throwable unexpectedException) {
    if (!stopped && !Objects.equals(message, failureMessage)) {
      LOG.warn("{}", message, unexpectedException);
    }
    failureMessage = String.valueOf(message);
  }
}
