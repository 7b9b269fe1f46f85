package org.watergraph.simulation;

import org.watergraph.common.Deadline;

/**
 * Checks the deadline at most once per millisecond. A check makes system calls, which take longer
 * than an iteration on a small component.
 */
final class ThrottledDeadlineCheck implements Runnable {
  private static final long INTERVAL_NANOS = 1_000_000;

  private long lastCheckNanos = System.nanoTime() - INTERVAL_NANOS;

  @Override
  public void run() {
    if (System.nanoTime() - lastCheckNanos >= INTERVAL_NANOS) {
      Deadline.checkCurrent();
      lastCheckNanos = System.nanoTime();
    }
  }
}
