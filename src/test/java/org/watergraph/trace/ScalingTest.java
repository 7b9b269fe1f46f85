package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TestNetwork;

/**
 * Ten times the network must need about ten times the topology reads. Each pattern is repeated,
 * with {@code #} as the index of the repetition and {@code +} as the next index.
 */
class ScalingTest {
  private static final int SMALL_SIZE = 50;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c# - c+; c# - V#! - source",
        "c# -> c+; source -! c#",
        "j# -> j+; c0 -> j0; j# -> c+; j# - V#! - source",
        "c0 -> c+; c+ - V#! - source",
        "c# - c+; c# - V#! - V+!; V#! - source",
        "A - V# - c+; c+ -! source",
        "c# -> a# -> c+; c# -> b# -> c+; source -! a#"
      })
  void computesBackFeedsInLinearReads(String pattern) {
    assertLinear(
        "source - V999998 - A - V999999 - c0",
        pattern,
        view -> {
          Failure failure = OutageTest.createFailure(view, Set.of("A"), Set.of());
          return IsolationPlan.computePlan(view, failure, IntList.of(), List.of())
              .backFeeds()
              .size();
        });
  }

  /** Every well, pump and tank fails. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "well# -> c# - c+",
        "well# -> c# -> c+",
        "source -> pump# -> c# - c+",
        "well# -> pump# -> c# - c+",
        "c# -> pump# -> c+; source -> c0",
        "well# -> pump0 -> tank# -> c# - c+"
      })
  void computesRestoreOrderInLinearReads(String pattern) {
    assertLinear(
        "source",
        pattern,
        view -> {
          IntList failed = new IntArrayList();
          for (int index = 0; view.findAsset("c" + index) != GraphView.NONE; index++) {
            for (String type : List.of("well", "pump", "tank")) {
              failed.add(view.findAsset(type + index));
            }
          }
          Failure failure =
              new Failure(
                  HandleLists.filterHandles(failed, asset -> asset != GraphView.NONE),
                  IntList.of());
          return RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure))
              .size();
        });
  }

  /** {@code query} returns its row count, which must be at least one per repetition. */
  private static void assertLinear(String prefix, String pattern, ToIntFunction<GraphView> query) {
    assertThat(countReads(prefix, pattern, 10 * SMALL_SIZE, query))
        .isLessThan(12 * countReads(prefix, pattern, SMALL_SIZE, query));
  }

  private static long countReads(
      String prefix, String pattern, int size, ToIntFunction<GraphView> query) {
    String notation =
        IntStream.range(0, size)
            .mapToObj(i -> pattern.replace("#", "" + i).replace("+", "" + (i + 1)))
            .collect(Collectors.joining("; ", prefix + "; ", ""));
    AtomicLong readCount = new AtomicLong();
    GraphView view =
        createCountingProxy(GraphView.class, TestNetwork.parse(notation).toSnapshot(), readCount);
    assertThat(query.applyAsInt(view)).isGreaterThanOrEqualTo(size);
    return readCount.get();
  }

  /** Counts every call on {@code target} and on the cursors that it returns. */
  private static <T> T createCountingProxy(Class<T> type, T target, AtomicLong readCount) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              readCount.incrementAndGet();
              Object result = method.invoke(target, arguments);
              return result instanceof PipeCursor cursor
                  ? createCountingProxy(PipeCursor.class, cursor, readCount)
                  : result;
            }));
  }
}
