package org.watergraph.hydraulics.model;

import java.util.List;

/** One multiplier per pattern step, repeated cyclically. An empty pattern is constant at 1. */
public record TimePattern(String id, List<Double> multipliers) {
  public TimePattern {
    multipliers = List.copyOf(multipliers);
  }
}
