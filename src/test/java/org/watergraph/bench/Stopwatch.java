package org.watergraph.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Consumer;

/** Measures elapsed time in milliseconds. */
final class Stopwatch {
  interface Task {
    void run() throws Exception;
  }

  private Stopwatch() {}

  static double measureOnce(Task task) throws Exception {
    long start = System.nanoTime();
    task.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /**
   * Cycles through {@code inputs} for {@code seconds}, at least three calls, and returns the
   * median.
   */
  static <T> double measureMedian(List<T> inputs, double seconds, Consumer<T> action) {
    DoubleArrayList times = new DoubleArrayList();
    long end = System.nanoTime() + (long) (seconds * 1e9);
    for (long start = System.nanoTime(); start < end || times.size() < 3; ) {
      action.accept(inputs.get(times.size() % inputs.size()));
      long now = System.nanoTime();
      times.add((now - start) / 1e6);
      start = now;
    }
    return getPercentile(times, 50);
  }

  static double getPercentile(DoubleArrayList times, double percent) {
    times.unstableSort(null);
    return times.getDouble((int) (times.size() * percent / 100));
  }

  /** Formats {@code value} with three significant digits and no exponent. */
  static String formatNumber(double value) {
    return new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
