package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.Outage;
import org.watergraph.trace.UnknownValueSearch;

/**
 * The part of a result that an outage and an isolation share.
 *
 * @param outOfService the failed or isolated assets that count as out of water
 * @param unknownValues the registry's unknown values that the result may depend on
 */
public record SupplyLoss(
    GraphView view,
    IntList outOfService,
    Outage outage,
    List<UnknownValueSearch.Dependency> unknownValues) {

  /** Returns the assets whose customers must be notified. */
  public IntList listAssetsOut() {
    return HandleLists.concatHandles(outOfService, outage.dry());
  }
}
