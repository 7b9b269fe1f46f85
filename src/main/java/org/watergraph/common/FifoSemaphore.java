package org.watergraph.common;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A fair semaphore whose waiters poll for cancellation. With {@code Semaphore}, a waiter would lose
 * its queue position at each poll.
 */
public final class FifoSemaphore {
  private static final long POLL_INTERVAL_MS = 50;

  private final int maxPermits;
  private final int maxQueueLength;
  private final String resourceName;
  private final Deque<Thread> queue = new ArrayDeque<>();
  private int acquiredCount;

  public FifoSemaphore(int maxPermits, int maxQueueLength, String resourceName) {
    this.maxPermits = maxPermits;
    this.maxQueueLength = maxQueueLength;
    this.resourceName = resourceName;
  }

  public synchronized boolean tryAcquirePermits(int permitCount) {
    boolean atQueueHead = queue.isEmpty() || queue.getFirst().equals(Thread.currentThread());
    if (atQueueHead && acquiredCount + permitCount <= maxPermits) {
      acquiredCount += permitCount;
      return true;
    }
    return false;
  }

  /**
   * Blocks until {@code permitCount} permits are free; polls {@code cancellationCheck}.
   *
   * @throws ServiceUnavailableException if {@code maxQueueLength} threads are waiting
   */
  public synchronized void acquirePermits(int permitCount, Runnable cancellationCheck) {
    if (tryAcquirePermits(permitCount)) {
      return;
    }
    if (queue.size() >= maxQueueLength) {
      throw new ServiceUnavailableException(
          "The server is busy with too many " + resourceName + ". Try again shortly.");
    }
    queue.add(Thread.currentThread());
    try {
      while (!tryAcquirePermits(permitCount)) {
        cancellationCheck.run();
        wait(POLL_INTERVAL_MS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ServiceUnavailableException("The server is stopping", e);
    } finally {
      queue.remove(Thread.currentThread());
      notifyAll();
    }
  }

  public synchronized void releasePermits(int permitCount) {
    acquiredCount -= permitCount;
    notifyAll();
  }

  public synchronized int getAcquiredCount() {
    return acquiredCount;
  }

  public synchronized int getQueueLength() {
    return queue.size();
  }
}
