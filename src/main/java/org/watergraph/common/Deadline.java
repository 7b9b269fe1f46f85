package org.watergraph.common;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread-local cancellation scope. A request handler opens one, and long loops call {@link
 * #checkCurrent} periodically. With no open scope, work runs to completion. A nested scope also
 * checks its parents.
 */
public final class Deadline implements AutoCloseable {
  private static final ThreadLocal<@Nullable Deadline> CURRENT = new ThreadLocal<>();

  private final CancellationCheck cancellationCheck;
  private final @Nullable Deadline parent = CURRENT.get();
  private boolean detached;

  /** Decides whether the work may continue. */
  public interface CancellationCheck {
    /** Throws {@link ServiceUnavailableException} to cancel the work. May block for admission. */
    void throwIfCancelled();

    /** Called when the scope closes. */
    default void close() {}
  }

  private Deadline(CancellationCheck cancellationCheck) {
    this.cancellationCheck = cancellationCheck;
  }

  public static Deadline openScope(CancellationCheck cancellationCheck) {
    Deadline deadline = new Deadline(cancellationCheck);
    CURRENT.set(deadline);
    return deadline;
  }

  /** Opens a scope that expires after {@code timeout}. {@code clientDisconnected} must be cheap. */
  public static Deadline openScope(Duration timeout, BooleanSupplier clientDisconnected) {
    long startNanos = System.nanoTime();
    return openScope(
        () -> {
          if (System.nanoTime() - startNanos > timeout.toNanos()) {
            throw createTimeoutException(timeout);
          }
          if (clientDisconnected.getAsBoolean()) {
            throw new ServiceUnavailableException("The client disconnected");
          }
        });
  }

  /**
   * Opens a scope that hides its parents and only expires. It is for work under a shared lock,
   * which must not wait for admission.
   */
  public static Deadline openDetachedScope(Duration timeout) {
    Deadline deadline = openScope(timeout, () -> false);
    deadline.detached = true;
    return deadline;
  }

  public static ServiceUnavailableException createTimeoutException(Duration timeout) {
    return new ServiceUnavailableException(
        "The answer was not ready within the deadline of " + timeout.toMillis() + " ms");
  }

  /**
   * Throws {@link ServiceUnavailableException} if the deadline has expired or the client has
   * disconnected. May block, so the caller must hold no lock that other requests need.
   */
  public static void checkCurrent() {
    for (Deadline deadline = CURRENT.get();
        deadline != null;
        deadline = deadline.detached ? null : deadline.parent) {
      deadline.cancellationCheck.throwIfCancelled();
    }
  }

  /** Calls {@link #checkCurrent} once every 4,096 values of {@code iteration}. */
  public static void checkPeriodically(int iteration) {
    if ((iteration & 4095) == 4095) {
      checkCurrent();
    }
  }

  @Override
  public void close() {
    CURRENT.set(parent);
    cancellationCheck.close();
  }
}
