package org.watergraph.web.limits;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.FifoSemaphore;
import org.watergraph.common.ServiceUnavailableException;

/**
 * Limits the number of concurrent heavy requests. A request's cost is unknown in advance, so all
 * start immediately, and one that exceeds a CPU time threshold waits for a permit at its next
 * {@link Deadline#checkCurrent}. Small requests never reach the threshold.
 */
final class AdmissionController implements MeterBinder {
  /** CPU time rather than elapsed time, so that a GC pause or a slow database is not counted. */
  private static final long HEAVY_THRESHOLD_NANOS = Duration.ofMillis(10).toNanos();

  /** Probing a socket for disconnection costs a system call. */
  private static final long PROBE_INTERVAL_NANOS = Duration.ofMillis(50).toNanos();

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final RequestLimits limits;
  private final FifoSemaphore computePermits;
  private final FifoSemaphore downloadPermits;

  AdmissionController(RequestLimits limits) {
    this.limits = limits;
    computePermits = new FifoSemaphore(limits.heavy(), limits.queue(), "heavy requests");
    downloadPermits = new FifoSemaphore(4 * limits.heavy(), 0, "downloads");
  }

  /** Opens the deadline scope of a request on this thread. */
  Deadline openDeadline(BooleanSupplier clientDisconnected, BooleanSupplier responseCommitted) {
    return Deadline.openScope(new RequestAdmission(clientDisconnected, responseCommitted));
  }

  @Override
  public void bindTo(MeterRegistry meters) {
    String name = "watergraph.heavy.requests";
    Gauge.builder(name, computePermits, FifoSemaphore::getAcquiredCount)
        .tag("state", "working")
        .register(meters);
    Gauge.builder(name, computePermits, FifoSemaphore::getQueueLength)
        .tag("state", "waiting")
        .register(meters);
    Gauge.builder(name, downloadPermits, FifoSemaphore::getAcquiredCount)
        .tag("state", "sending")
        .register(meters);
  }

  private final class RequestAdmission implements Deadline.CancellationCheck {
    private final BooleanSupplier clientDisconnected;
    private final BooleanSupplier responseCommitted;
    private final long startNanos = System.nanoTime();
    private long lastProbeNanos = startNanos;
    private long heavyThresholdCpuNanos = -1;
    private @Nullable FifoSemaphore heldSemaphore;

    RequestAdmission(BooleanSupplier clientDisconnected, BooleanSupplier responseCommitted) {
      this.clientDisconnected = clientDisconnected;
      this.responseCommitted = responseCommitted;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
    public void throwIfCancelled() {
      checkTimeoutAndClient();
      if (heldSemaphore == null && !isHeavy()) {
        return;
      }
      // A committed response retains less memory and is limited by its reader. It releases its
      // compute permit, so that slow readers block no other request.
      if (heldSemaphore != downloadPermits
          && responseCommitted.getAsBoolean()
          && downloadPermits.tryAcquirePermits(1)) {
        close();
        heldSemaphore = downloadPermits;
      } else if (heldSemaphore == null) {
        computePermits.acquirePermits(1, this::checkTimeoutAndClient);
        heldSemaphore = computePermits;
      }
      // Thread priorities have no effect on Linux. Yielding lets a small request use the core.
      Thread.yield();
    }

    private boolean isHeavy() {
      if (System.nanoTime() - startNanos < HEAVY_THRESHOLD_NANOS / 4) {
        return false;
      }
      long cpuNanos = THREADS.getCurrentThreadCpuTime();
      if (heavyThresholdCpuNanos < 0) {
        heavyThresholdCpuNanos = cpuNanos + HEAVY_THRESHOLD_NANOS;
      }
      return cpuNanos > heavyThresholdCpuNanos;
    }

    private void checkTimeoutAndClient() {
      long now = System.nanoTime();
      Duration timeout = responseCommitted.getAsBoolean() ? limits.download() : limits.deadline();
      if (now - startNanos > timeout.toNanos()) {
        throw Deadline.createTimeoutException(timeout);
      }
      if (now - lastProbeNanos > PROBE_INTERVAL_NANOS) {
        lastProbeNanos = now;
        if (clientDisconnected.getAsBoolean()) {
          throw new ServiceUnavailableException("The client disconnected");
        }
      }
    }

    @Override
    public void close() {
      if (heldSemaphore != null) {
        heldSemaphore.releasePermits(1);
        heldSemaphore = null;
      }
    }
  }
}
