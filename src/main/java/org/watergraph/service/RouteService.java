package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Route;
import org.watergraph.trace.ShortestPathSearch;

/** Finds shortest paths and distances between assets. */
@Service
public final class RouteService {
  private static final int MAX_TIED_ROUTES = 1000;
  private static final int MAX_MATRIX_ASSETS = 200;

  /** How a path is measured, and whether it follows only the directions of possible flow. */
  public record Metric(ShortestPathSearch.Weight weight, boolean directed) {
    private ShortestPathSearch startSearch(GraphView view, int start) {
      return new ShortestPathSearch(view, start, weight, directed);
    }
  }

  public record RouteRequest(String fromId, String toId, Metric metric, boolean allTies) {}

  public record RouteResult(GraphView view, List<Route> routes) {}

  /** {@code rows} has the distances from each of {@code assets} to each of them. */
  public record DistanceResult(GraphView view, IntList assets, List<double[]> rows) {}

  private final GraphStore store;

  RouteService(GraphStore store) {
    this.store = store;
  }

  public <T> T findRoutes(RouteRequest request, Function<RouteResult, T> mapper) {
    return store.executeQuery(
        view -> {
          int start = ElementId.ofAsset(request.fromId()).requireHandle(view, "from");
          int end = ElementId.ofAsset(request.toId()).requireHandle(view, "to");
          ShortestPathSearch search = request.metric().startSearch(view, start);
          List<Route> routes =
              request.allTies()
                  ? search.findAllRoutes(end, MAX_TIED_ROUTES)
                  : search.findRoute(end);
          return mapper.apply(new RouteResult(view, routes));
        });
  }

  public <T> T computeDistances(
      List<String> assetIds, Metric metric, Function<DistanceResult, T> mapper) {
    if (assetIds.isEmpty()) {
      throw InvalidRequestException.forBadInput("ids: is required");
    }
    if (assetIds.size() > MAX_MATRIX_ASSETS) {
      throw InvalidRequestException.forTooLarge(
          "ids: give at most " + MAX_MATRIX_ASSETS + " ids, not " + assetIds.size());
    }
    return store.executeQuery(
        view -> {
          IntList assets = ElementId.requireAssets(view, assetIds, "ids");
          List<double[]> rows = new ArrayList<>();
          for (int start : assets) {
            ShortestPathSearch search = metric.startSearch(view, start);
            rows.add(assets.intStream().mapToDouble(search::findDistance).toArray());
          }
          return mapper.apply(new DistanceResult(view, assets, rows));
        });
  }
}
