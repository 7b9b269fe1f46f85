package org.watergraph.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SerialExecutorTest {
  private final List<Integer> completedTasks = new ArrayList<>();

  @Test
  void runsAllTasksInOrderBeforeCompletion() {
    SerialExecutor executor = new SerialExecutor(3);
    IntStream.range(0, 100)
        .forEach(taskIndex -> executor.submitTask(() -> completedTasks.add(taskIndex)));
    executor.awaitCompletion();
    assertThat(completedTasks).isEqualTo(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void propagatesFailureAndSkipsLaterTasks() {
    OutOfMemoryError error = new OutOfMemoryError();
    SerialExecutor executor = new SerialExecutor(3);
    executor.submitTask(() -> completedTasks.add(1));
    executor.submitTask(
        () -> {
          throw error;
        });
    executor.submitTask(() -> completedTasks.add(3));
    assertThatThrownBy(executor::awaitCompletion).isSameAs(error);
    assertThat(completedTasks).containsExactly(1);
  }

  @Test
  void throwsWhenInterruptedBeforeCompletion() {
    SerialExecutor executor = new SerialExecutor(3);
    executor.submitTask(SerialExecutorTest::sleepUntilInterrupted);
    Thread.currentThread().interrupt();
    assertThatThrownBy(executor::awaitCompletion).isInstanceOf(ServiceUnavailableException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private static void sleepUntilInterrupted() {
    try {
      Thread.sleep(60_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
