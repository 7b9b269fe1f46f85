package org.watergraph.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.watergraph.common.Deadline;
import org.watergraph.service.PressureSweep.Row;
import org.watergraph.service.PressureSweep.State;

class PressureSweepTest {
  private final PressureSweep sweep = new PressureSweep(List.of("a", "b", "c"));

  @Test
  void ranksFailedSimulationsFirstAndThenByTheSum() {
    sweep.startWorkers(
        2,
        id ->
            switch (id) {
              case "a" -> new Row(id, 5, 0, null);
              case "b" -> new Row(id, 1, 9, null);
              default -> new Row(id, 0, null, "did not converge");
            });
    await().until(() -> !sweep.isRunning());
    assertThat(sweep.getProgress().ranking()).extracting(Row::pipe).containsExactly("c", "b", "a");
  }

  @Test
  void cancellationStopsTheRunningSimulations() {
    AtomicInteger activeCount = new AtomicInteger();
    sweep.startWorkers(
        2,
        id -> {
          activeCount.incrementAndGet();
          try {
            while (true) {
              Deadline.checkCurrent();
              Thread.onSpinWait();
            }
          } finally {
            activeCount.decrementAndGet();
          }
        });
    await().until(() -> activeCount.get() == 2);
    sweep.cancelSweep();
    await().until(() -> activeCount.get() == 0);
    assertThat(sweep.getProgress())
        .isEqualTo(new PressureSweep.Progress(State.CANCELLED, 0, 3, List.of()));
  }

  @Test
  void anUnexpectedExceptionLeavesNoPartialRanking() {
    sweep.startWorkers(
        1,
        id -> {
          if (id.equals("b")) {
            throw new IllegalStateException("store unavailable");
          }
          return new Row(id, 1, 1, null);
        });
    await().until(() -> !sweep.isRunning());
    assertThat(sweep.getProgress())
        .isEqualTo(new PressureSweep.Progress(State.FAILED, 1, 3, List.of()));
  }
}
