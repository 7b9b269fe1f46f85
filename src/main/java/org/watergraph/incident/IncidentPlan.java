package org.watergraph.incident;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.ElementId;

/**
 * The outcome of an incident's isolation, by id. The component names are stored.
 *
 * @param flush the hydrants and washouts from which to flush when refilling
 * @param outWithoutStuckBackFeeds who is out if the back-feeds that do not open stay closed; null
 *     if there are none
 */
public record IncidentPlan(
    Totals out,
    Totals onStorage,
    Totals alreadyOut,
    Totals alreadyOnStorage,
    @Nullable Totals outWithoutStuckBackFeeds,
    List<ElementId> keepClosed,
    List<ElementId> unsafeToOpen,
    List<String> sourcesInside,
    List<String> flush,
    double lng,
    double lat) {
  public record Totals(int customers, long properties, double demandLps, List<String> critical) {
    static Totals sumAssets(GraphView view, IntList assets) {
      AssetTotals totals = new AssetTotals(view, assets);
      return new Totals(
          totals.getCustomerCount(),
          totals.getPropertyCount(),
          Math.rint(totals.getDemandLps() * 1e6) / 1e6,
          totals.getCriticalAssets().intStream().mapToObj(view::getAssetId).toList());
    }
  }
}
