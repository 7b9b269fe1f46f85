package org.watergraph.analysis;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;

/**
 * Caches a whole-network result. It is computed on first use, and then recomputed in the background
 * whenever the topology changes.
 */
public final class AnalysisCache<T> implements AutoCloseable {
  /** A result and the snapshot that it describes. */
  public record Result<T>(GraphSnapshot snapshot, T value) {}

  private static final Duration REFRESH_TIMEOUT = Duration.ofSeconds(2);

  /** Limits background recomputation to a tenth of a core under continuous changes. */
  private static final int IDLE_TIME_FACTOR = 9;

  private final Supplier<GraphSnapshot> snapshotSupplier;
  private final Function<GraphSnapshot, T> analysis;
  private final ScheduledExecutorService executor =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("analysis").daemon().factory());
  private volatile @Nullable Result<T> cachedResult;
  private volatile long lastDurationNanos;

  // Queued tasks that have not taken their snapshot yet, and so will see every change so far.
  private @Nullable Future<Result<T>> requestedTask;
  private @Nullable Future<Result<T>> scheduledTask;

  public AnalysisCache(
      Supplier<GraphSnapshot> snapshotSupplier, Function<GraphSnapshot, T> analysis) {
    this.snapshotSupplier = snapshotSupplier;
    this.analysis = analysis;
  }

  /** Returns the current result, or the previous one if recomputation exceeds the timeout. */
  public Result<T> getResult() {
    return awaitResult(REFRESH_TIMEOUT.toNanos());
  }

  /** Returns a result that reflects every change before this call. */
  public Result<T> getCurrentResult() {
    return awaitResult(Long.MAX_VALUE);
  }

  private Result<T> awaitResult(long timeoutNanos) {
    Result<T> cached = cachedResult;
    GraphSnapshot snapshot = snapshotSupplier.get();
    if (cached != null && cached.snapshot.getTopologyVersion() == snapshot.getTopologyVersion()) {
      return new Result<>(snapshot, cached.value);
    }
    Future<Result<T>> refresh = requestRefresh();
    long startNanos = System.nanoTime();
    while (cached == null || System.nanoTime() - startNanos < timeoutNanos) {
      try {
        return refresh.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        Deadline.checkCurrent();
      } catch (ExecutionException e) {
        throw new ServiceUnavailableException("The analysis failed: " + e.getCause(), e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ServiceUnavailableException("The server is stopping", e);
      }
    }
    return cached;
  }

  /** Schedules a recomputation. */
  public synchronized void onGraphChanged() {
    if (cachedResult != null && scheduledTask == null) {
      scheduledTask =
          executor.schedule(
              this::computeResult, IDLE_TIME_FACTOR * lastDurationNanos, TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }

  private synchronized Future<Result<T>> requestRefresh() {
    if (requestedTask == null) {
      requestedTask = executor.submit(this::computeResult);
    }
    return requestedTask;
  }

  private Result<T> computeResult() {
    synchronized (this) {
      requestedTask = null;
      scheduledTask = null;
    }
    long startNanos = System.nanoTime();
    GraphSnapshot snapshot = snapshotSupplier.get();
    Result<T> cached = cachedResult;
    boolean topologyUnchanged =
        cached != null && cached.snapshot.getTopologyVersion() == snapshot.getTopologyVersion();
    Result<T> result =
        new Result<>(
            snapshot,
            cached != null && topologyUnchanged ? cached.value : analysis.apply(snapshot));
    if (!topologyUnchanged) {
      lastDurationNanos = System.nanoTime() - startNanos;
    }
    cachedResult = result;
    return result;
  }
}
