package org.watergraph.service;

import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Coordinate;
import org.watergraph.graph.GraphStore;
import org.watergraph.model.MissingValues;
import org.watergraph.region.NearestMainSearch;

/** Finds the main nearest to a location. */
@Service
public final class NearestMainService {
  /** {@code lng} and {@code lat} are the nearest point on {@code pipe}. */
  public record NearestMain(
      String pipe,
      double distanceM,
      double lng,
      double lat,
      @Nullable Double diameterMm,
      boolean serviceLine,
      long version) {}

  private final GraphStore store;

  NearestMainService(GraphStore store) {
    this.store = store;
  }

  public NearestMain findNearestMain(Coordinate location) {
    return store.executeQuery(
        view -> {
          NearestMainSearch.NearestPipe nearest = NearestMainSearch.findNearest(view, location);
          if (nearest == null) {
            throw InvalidRequestException.forUnknownId("The network has no pipes");
          }
          return new NearestMain(
              view.getPipeId(nearest.pipe()),
              Math.rint(nearest.distanceM() * 100) / 100,
              nearest.point().lng(),
              nearest.point().lat(),
              MissingValues.toNull(view.getDiameterMm(nearest.pipe())),
              nearest.serviceLine(),
              view.getSummary().version());
        });
  }
}
