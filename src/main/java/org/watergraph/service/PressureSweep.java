package org.watergraph.service;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;

/** A background job that simulates the repair of each segment, on a pool of threads. */
public final class PressureSweep {
  private static final Logger LOG = LoggerFactory.getLogger(PressureSweep.class);

  public enum State {
    RUNNING,
    COMPLETED,
    CANCELLED,
    FAILED,
    /** The network or the field state has changed since the start. */
    STALE
  }

  /**
   * The outcome for the segment of {@code pipe}.
   *
   * @param customers those who are out
   * @param lowPressure those on low pressure besides; null if the simulation failed
   * @param error why the simulation failed
   */
  public record Row(
      String pipe, int customers, @Nullable Integer lowPressure, @Nullable String error) {}

  /** {@code ranking} is empty unless the state is {@code COMPLETED}. */
  public record Progress(State state, int doneCount, int count, List<Row> ranking) {}

  /** Failed simulations come first, so that no limit hides them. */
  private static final Comparator<Row> ROW_ORDER =
      Comparator.comparingInt(
          row -> row.lowPressure == null ? Integer.MIN_VALUE : -row.customers - row.lowPressure);

  private final List<String> pipeIds;
  private final @Nullable Row[] rows;
  private final AtomicInteger nextIndex = new AtomicInteger();
  private final AtomicInteger doneCount = new AtomicInteger();
  private final AtomicReference<State> state;

  /** {@code pipeIds} has one pipe of each segment. */
  PressureSweep(List<String> pipeIds) {
    this.pipeIds = pipeIds;
    rows = new Row[pipeIds.size()];
    state = new AtomicReference<>(pipeIds.isEmpty() ? State.COMPLETED : State.RUNNING);
  }

  void startWorkers(int threadCount, Function<String, Row> simulation) {
    Thread.Builder builder = Thread.ofPlatform().name("pressure-sweep-", 1).daemon();
    for (int i = 0; i < threadCount; i++) {
      builder.start(() -> runWorker(simulation));
    }
  }

  boolean isRunning() {
    return state.get() == State.RUNNING;
  }

  void cancelSweep() {
    state.compareAndSet(State.RUNNING, State.CANCELLED);
  }

  void markStale() {
    state.set(State.STALE);
  }

  Progress getProgress() {
    State current = state.get();
    return new Progress(
        current,
        doneCount.get(),
        rows.length,
        current == State.COMPLETED
            ? Arrays.stream(rows).map(row -> Objects.requireNonNull(row)).sorted(ROW_ORDER).toList()
            : List.of());
  }

  private void runWorker(Function<String, Row> simulation) {
    try (Deadline deadline = Deadline.openScope(this::requireRunning)) {
      for (int i = nextIndex.getAndIncrement(); i < rows.length; i = nextIndex.getAndIncrement()) {
        requireRunning();
        rows[i] = simulation.apply(pipeIds.get(i));
        if (doneCount.incrementAndGet() == rows.length) {
          state.compareAndSet(State.RUNNING, State.COMPLETED);
        }
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      if (state.compareAndSet(State.RUNNING, State.FAILED)) {
        LOG.warn("The pressure sweep failed", e);
      }
    }
  }

  private void requireRunning() {
    if (!isRunning()) {
      throw new ServiceUnavailableException("The pressure sweep has stopped");
    }
  }
}
