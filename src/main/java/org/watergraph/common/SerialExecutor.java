package org.watergraph.common;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Runs tasks in order on one background thread, and skips all tasks after a failure. It avoids
 * {@code CompletableFuture}, which allocates to record a failure and so never completes when the
 * heap is exhausted.
 */
public final class SerialExecutor {
  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final Queue<Future<?>> pendingTasks = new ArrayDeque<>();
  private final int maxPendingTasks;
  private boolean lastTaskSucceeded = true;

  public SerialExecutor(int maxPendingTasks) {
    this.maxPendingTasks = maxPendingTasks;
  }

  /** Blocks while too many tasks are pending. Rethrows the failure of an earlier task. */
  public void submitTask(Runnable task) {
    pendingTasks.add(executor.submit(() -> runUnlessFailed(task)));
    awaitPendingTasks(maxPendingTasks);
  }

  /** Waits for all tasks and rethrows any failure. Always terminates the thread. */
  public void awaitCompletion() {
    try {
      awaitPendingTasks(0);
    } finally {
      executor.close();
    }
  }

  private void runUnlessFailed(Runnable task) {
    if (lastTaskSucceeded) {
      lastTaskSucceeded = false;
      task.run();
      lastTaskSucceeded = true;
    }
  }

  private void awaitPendingTasks(int maxRemaining) {
    try {
      while (pendingTasks.size() > maxRemaining) {
        pendingTasks.element().get();
        pendingTasks.remove();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ServiceUnavailableException("The server is stopping", e);
    }
  }
}
