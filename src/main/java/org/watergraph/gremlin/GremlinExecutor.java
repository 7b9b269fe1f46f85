package org.watergraph.gremlin;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.gremlin.limits.ResourceMeter;

/**
 * Runs queries within their limits. Each runs on its own thread, so that the caller times out
 * promptly whatever the query is doing. TinkerPop is not loaded until the first query.
 */
public final class GremlinExecutor implements AutoCloseable {
  private static final int MAX_CONCURRENT_QUERIES = 8;
  private static final int MAX_LARGE_QUERIES = 2;
  private static final long POLL_INTERVAL_MILLIS = 50;

  private final GraphStore store;
  private final GremlinLimits limits;
  private final Semaphore permits = new Semaphore(MAX_CONCURRENT_QUERIES, true);
  private final Semaphore largeQueries = new Semaphore(MAX_LARGE_QUERIES, true);

  /** Not virtual threads: the JVM does not count what those allocate. */
  private final ExecutorService executor =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("gremlin-", 1).factory());

  public GremlinExecutor(GraphStore store, GremlinLimits limits) {
    this.store = store;
    this.limits = limits;
  }

  public GremlinLimits getLimits() {
    return limits;
  }

  /** Receives a result on the calling thread, while the query still holds its permit and memory. */
  public interface ResultHandler {
    void handleResult(GremlinResult result) throws IOException;
  }

  /**
   * Passes the complete result to {@code handler}, or throws without calling it. The calling
   * thread's {@link Deadline} also applies.
   *
   * @param requestedTimeout applies if it is shorter than the server's timeout
   */
  public void executeQuery(GremlinQuery query, Duration requestedTimeout, ResultHandler handler)
      throws IOException {
    QueryTimer timer =
        new QueryTimer(
            Collections.min(List.of(requestedTimeout, limits.timeout())), System.nanoTime());
    try {
      while (!permits.tryAcquire(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
        timer.checkTimeout();
      }
      QueryTask task = new QueryTask();
      try {
        executor.execute(() -> task.evaluateQuery(query, timer.timeout()));
        while (!task.done.await(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
          timer.checkTimeout();
        }
        handler.handleResult(task.getResult(timer));
      } finally {
        task.cancelQuery();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ServiceUnavailableException("The server is stopping", e);
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }

  private record QueryTimer(Duration timeout, long startNanos) {
    void checkTimeout() {
      if (System.nanoTime() - startNanos > timeout.toNanos()) {
        throw new QueryTimeoutException(timeout);
      }
      Deadline.checkCurrent();
    }
  }

  /** One query, which holds its permit until both its worker and its caller have released it. */
  private final class QueryTask {
    private final ResourceMeter meter = new ResourceMeter(limits.memoryBytes(), largeQueries);
    private final CountDownLatch done = new CountDownLatch(1);
    private @Nullable GremlinResult result;
    private RuntimeException failure =
        new ServiceUnavailableException("The query could not be run");
    private @Nullable Thread worker;
    private volatile boolean cancelled;
    private int referenceCount = 2;

    void evaluateQuery(GremlinQuery query, Duration timeout) {
      synchronized (this) {
        worker = Thread.currentThread();
      }
      try (Deadline storeDeadline = Deadline.openScope(timeout, () -> cancelled)) {
        if (!cancelled) {
          result = new QueryEvaluation(limits, meter).evaluateQuery(query, store);
        }
      } catch (RuntimeException e) {
        failure = e;
      } catch (OutOfMemoryError e) {
        // The meter should have failed first. The query's objects are unreachable now.
        failure =
            InvalidRequestException.forTooLarge(
                "The query needs more memory than the server has free");
      } finally {
        synchronized (this) {
          worker = null;
          releaseReference();
        }
        done.countDown();
      }
    }

    GremlinResult getResult(QueryTimer timer) {
      if (result == null) {
        timer.checkTimeout();
        throw failure;
      }
      return result;
    }

    /** Every TinkerPop step stops when its thread is interrupted. */
    synchronized void cancelQuery() {
      cancelled = true;
      meter.cancelQuery();
      if (worker != null) {
        worker.interrupt();
      }
      releaseReference();
    }

    private void releaseReference() {
      if (--referenceCount == 0) {
        meter.close();
        permits.release();
      }
    }
  }
}
