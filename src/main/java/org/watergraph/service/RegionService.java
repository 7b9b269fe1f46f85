package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.region.Prefilter;
import org.watergraph.region.RegionSearch;

/** Finds the assets inside a shape. */
@Service
public final class RegionService {
  /** The assets inside a shape. {@code prefilter} is null unless it was requested. */
  public record RegionResult(
      GraphView view, IntList assets, int candidateCount, @Nullable Prefilter prefilter) {}

  private final GraphStore store;
  private final RegionMeters meters;

  RegionService(GraphStore store, RegionMeters meters) {
    this.store = store;
    this.meters = meters;
  }

  public <T> T searchRegion(Shape shape, boolean explain, Function<RegionResult, T> mapper) {
    Map.Entry<RegionResult, T> mapped =
        store.executeQuery(
            view -> {
              RegionSearch search = new RegionSearch(view, shape);
              RegionResult result =
                  new RegionResult(
                      view,
                      search.getAssetsInside(),
                      search.getCandidateCount(),
                      explain ? Prefilter.explainSearch(view, shape) : null);
              return Map.entry(result, mapper.apply(result));
            });
    RegionResult result = mapped.getKey();
    meters.recordSearch(
        GeohashCell.countCovering(shape.getBounds(), 5 * result.view().getSummary().precision()),
        result.candidateCount(),
        result.assets().size());
    return mapped.getValue();
  }
}
