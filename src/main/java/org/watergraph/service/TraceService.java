package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.registry.Registry;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.HandleLists;

/** Finds what is downstream or upstream of an asset, along normal flow. */
@Service
public final class TraceService {
  /** Where replacement costs are summed. */
  public enum CostSource {
    GRAPH,
    REGISTRY
  }

  /** A traversal from one asset. */
  public record TraceResult(GraphView view, TraversalMode mode, BreadthFirstTraversal traversal) {
    public IntList findSources() {
      return HandleLists.filterHandles(
          traversal.getAssetsAfterStarts(), asset -> view.getRole(asset) == AssetRole.SOURCE);
    }
  }

  /**
   * A downstream trace and its value.
   *
   * @param trace the mapped {@link TraceResult}
   * @param unpricedCount the number of assets that have no cost
   */
  public record ImpactResult<T>(T trace, AssetTotals totals, double costUsd, int unpricedCount) {}

  private final GraphStore store;
  private final RecordService recordService;

  TraceService(GraphStore store, RecordService recordService) {
    this.store = store;
    this.recordService = recordService;
  }

  public <T> T traceUpstream(String assetId, Function<TraceResult, T> mapper) {
    return store.executeQuery(
        view -> mapper.apply(traceFrom(view, assetId, TraversalMode.UPSTREAM)));
  }

  public <T> ImpactResult<T> traceImpact(
      String assetId, CostSource costSource, Function<TraceResult, T> mapper) {
    record GraphPart<M>(M mapped, AssetTotals totals, List<String> idsToPrice) {}
    GraphPart<T> part =
        store.executeQuery(
            view -> {
              TraceResult trace = traceFrom(view, assetId, TraversalMode.DOWNSTREAM);
              IntList assets = trace.traversal().getAssetsAfterStarts();
              return new GraphPart<>(
                  mapper.apply(trace),
                  new AssetTotals(view, assets),
                  costSource == CostSource.REGISTRY
                      ? assets.intStream().mapToObj(view::getAssetId).toList()
                      : List.of());
            });
    Registry.CostTotal cost =
        costSource == CostSource.REGISTRY
            ? recordService.requireRegistry().sumReplacementCosts(part.idsToPrice())
            : new Registry.CostTotal(part.totals().getCost(), part.totals().getUnpricedCount());
    return new ImpactResult<>(part.mapped(), part.totals(), cost.value(), cost.unpriced());
  }

  private static TraceResult traceFrom(GraphView view, String assetId, TraversalMode mode) {
    int start = ElementId.ofAsset(assetId).requireHandle(view, "id");
    return new TraceResult(view, mode, BreadthFirstTraversal.traverseFrom(view, start, mode));
  }
}
