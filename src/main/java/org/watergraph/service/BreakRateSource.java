package org.watergraph.service;

import java.util.Map;

/** The break frequency of pipes. */
interface BreakRateSource {
  /** Returns breaks per year by pipe id, omitting pipes with no break on record. */
  Map<String, Double> getBreaksPerYear();
}
