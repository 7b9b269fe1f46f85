package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphView;

/** Orders valves so that a crew finishes one site before it travels to the next. */
public final class SiteOrder {
  /** The nearest-neighbour tour is quadratic. Longer lists are ordered by geohash. */
  private static final int MAX_TOUR_SIZE = 500;

  private SiteOrder() {}

  /** Returns {@code valves} in visiting order from the asset {@code start}. */
  public static IntList orderValves(GraphView view, int start, IntList valves) {
    IntList tour = new IntArrayList(valves);
    tour.sort((a, b) -> Long.compare(getCellKey(view, a), getCellKey(view, b)));
    for (int i = 0; i < tour.size() && tour.size() <= MAX_TOUR_SIZE; i++) {
      int previous = i == 0 ? start : tour.getInt(i - 1);
      int nearest = i;
      for (int j = i + 1; j < tour.size(); j++) {
        if (getDistanceM(view, previous, tour.getInt(j))
            < getDistanceM(view, previous, tour.getInt(nearest))) {
          nearest = j;
        }
      }
      tour.add(i, tour.removeInt(nearest));
    }
    return tour;
  }

  public static double getDistanceM(GraphView view, int a, int b) {
    return Earth.getDistanceM(view.getLng(a), view.getLat(a), view.getLng(b), view.getLat(b));
  }

  private static long getCellKey(GraphView view, int asset) {
    return GeohashCell.encodeKey(view.getLng(asset), view.getLat(asset));
  }
}
