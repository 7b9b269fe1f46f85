package org.watergraph.gremlin.limits;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;

/**
 * Measures one query from its own thread, which calls {@link #recordWork} as it runs.
 *
 * <p>A thread's allocation count is cheap to read, but a long scan allocates gigabytes and retains
 * nothing. So that count only triggers a measurement of the retained size.
 */
public final class ResourceMeter implements AutoCloseable {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long CHECK_INTERVAL_BYTES = 16 * 1024;

  private final long memoryBytes;
  private final Semaphore largeQueries;
  private final List<Object> roots = new ArrayList<>();
  private volatile boolean cancelled;
  private boolean holdsLargePermit;
  private long uncheckedBytes;
  private long nextMeasurementBytes;

  /** Retaining over an eighth of {@code memoryBytes} needs a permit of {@code largeQueries}. */
  public ResourceMeter(long memoryBytes, Semaphore largeQueries) {
    this.memoryBytes = memoryBytes;
    this.largeQueries = largeQueries;
  }

  /** Replaces the objects from which the retained size is measured. */
  public void setRoots(Object... newRoots) {
    roots.clear();
    Collections.addAll(roots, newRoots);
    scheduleMeasurement(getQuotaBytes());
  }

  /** Records one small unit of work. */
  public void recordStep() {
    recordWork(SerializedSizeEstimator.ITEM_BYTES);
  }

  /**
   * Returns the serialized size of {@code value}; throws if it is too large to hash, copy or print.
   */
  public long measureValue(@Nullable Object value) {
    long bytes = SerializedSizeEstimator.estimateBytes(value, getMaxValueBytes());
    checkValueSize((double) bytes);
    recordWork(bytes);
    return bytes;
  }

  /** Throws if {@code bytes} exceeds the limit for one value. */
  public void checkValueSize(double bytes) {
    if (bytes > getMaxValueBytes()) {
      throw createLimitException("One value in the query would take", getMaxValueBytes());
    }
  }

  /** Cancels the query at its next check. Thread-safe. */
  public void cancelQuery() {
    cancelled = true;
  }

  /** Releases the permit, after the query's results have been sent. */
  @Override
  public void close() {
    if (holdsLargePermit) {
      largeQueries.release();
    }
  }

  private void recordWork(long bytes) {
    uncheckedBytes += bytes;
    if (uncheckedBytes >= CHECK_INTERVAL_BYTES) {
      uncheckedBytes = 0;
      throwIfCancelled();
      if (THREADS.getCurrentThreadAllocatedBytes() > nextMeasurementBytes) {
        measureRetainedSize();
      }
    }
  }

  private void measureRetainedSize() {
    long bytes = RetainedSizeEstimator.estimateBytes(roots, memoryBytes, this::throwIfCancelled);
    if (bytes > memoryBytes) {
      throw createLimitException("The query holds", memoryBytes);
    }
    if (bytes > getQuotaBytes()) {
      try {
        largeQueries.acquire();
      } catch (InterruptedException e) {
        throw new TraversalInterruptedException();
      }
      holdsLargePermit = true;
    }
    scheduleMeasurement(getQuotaBytes() - bytes);
  }

  /**
   * Measuring costs up to a fifth of a query, so a query may exceed its quota between measurements,
   * by more while the heap has enough free space for all queries.
   */
  private void scheduleMeasurement(long remainingBytes) {
    Runtime runtime = Runtime.getRuntime();
    long freeBytes = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    long toleranceBytes =
        Math.clamp(freeBytes / (holdsLargePermit ? 6 : 12), getQuotaBytes() / 4, memoryBytes);
    nextMeasurementBytes =
        THREADS.getCurrentThreadAllocatedBytes() + Math.max(remainingBytes, toleranceBytes);
  }

  private void throwIfCancelled() {
    if (cancelled) {
      throw new TraversalInterruptedException();
    }
  }

  private long getQuotaBytes() {
    return holdsLargePermit ? memoryBytes : memoryBytes / 8;
  }

  private long getMaxValueBytes() {
    return memoryBytes / 4;
  }

  private static InvalidRequestException createLimitException(String subject, long bytes) {
    return InvalidRequestException.forTooLarge(
        "%s more than its memory limit of %,d KB. Ask for less: dedup() inside a repeat() stops it from listing every path. The limit follows watergraph.gremlin.memory"
            .formatted(subject, bytes / 1024));
  }
}
