package org.watergraph.service;

import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

/** Measures the selectivity of the geohash prefilter. */
@Component
final class RegionMeters {
  private final DistributionSummary cells;
  private final DistributionSummary candidates;
  private final DistributionSummary hits;

  RegionMeters(MeterRegistry meters) {
    cells = meters.summary("watergraph.region.cells");
    candidates = meters.summary("watergraph.region.candidates");
    hits = meters.summary("watergraph.region.hits");
  }

  /** Records one search: its covering cells, its tier 1 candidates and its exact matches. */
  void recordSearch(long cellCount, int candidateCount, int hitCount) {
    cells.record((double) cellCount);
    candidates.record(candidateCount);
    hits.record(hitCount);
  }
}
