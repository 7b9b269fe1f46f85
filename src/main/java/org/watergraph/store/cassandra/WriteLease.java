package org.watergraph.store.cassandra;

import java.time.Duration;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.common.ServiceUnavailableException;

/**
 * The exclusive right of one instance to write the graph. It expires unless renewed, so another
 * instance takes over from one that was killed.
 */
final class WriteLease {
  private static final Logger LOG = LoggerFactory.getLogger(WriteLease.class);

  private final GraphStateRepository stateRepository;
  private final Duration duration;
  private final UUID holder = UUID.randomUUID();
  private volatile long renewedNanos;

  WriteLease(GraphStateRepository stateRepository, Duration duration) {
    this.stateRepository = stateRepository;
    this.duration = duration;
  }

  /** Runs {@code work} under the lease, unless another instance completes it first. */
  void runUnless(BooleanSupplier done, Runnable work) {
    while (!done.getAsBoolean()) {
      renewedNanos = System.nanoTime();
      if (stateRepository.acquireLease(holder, duration)) {
        Thread renewer = Thread.ofVirtual().name("lease").start(this::renewPeriodically);
        try {
          if (!done.getAsBoolean()) {
            work.run();
          }
          return;
        } finally {
          renewer.interrupt();
          releaseLease();
        }
      }
      ClusterConnection.sleepFor(ClusterConnection.POLL_INTERVAL);
    }
  }

  /** Stops a writer whose lease may have expired, after a long pause or a network partition. */
  void checkValid() {
    if (System.nanoTime() - renewedNanos > duration.toNanos()) {
      throw createExpiredException();
    }
  }

  void writeState(GraphState state) {
    if (!stateRepository.writeState(holder, state)) {
      throw createExpiredException();
    }
  }

  private void renewPeriodically() {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        ClusterConnection.sleepFor(duration.dividedBy(5));
        long requestNanos = System.nanoTime();
        if (stateRepository.renewLease(holder, duration)) {
          renewedNanos = requestNanos;
        }
      } catch (ServiceUnavailableException e) {
        LOG.debug("The lease was not renewed", e);
      }
    }
  }

  private void releaseLease() {
    try {
      stateRepository.releaseLease(holder);
    } catch (ServiceUnavailableException e) {
      LOG.debug("The lease was not released, and will expire", e);
    }
  }

  private static ServiceUnavailableException createExpiredException() {
    return new ServiceUnavailableException(
        "The lease on the cluster's graph expired while it was being written");
  }
}
