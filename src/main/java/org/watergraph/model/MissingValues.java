package org.watergraph.model;

import org.jspecify.annotations.Nullable;

/** Converts missing numbers, which are null in records and NaN in a graph view. */
public final class MissingValues {
  private MissingValues() {}

  public static double toNaN(@Nullable Double number) {
    return number == null ? Double.NaN : number;
  }

  public static double toZero(double number) {
    return Double.isNaN(number) ? 0 : number;
  }

  public static @Nullable Double toNull(double number) {
    return Double.isNaN(number) ? null : number;
  }
}
