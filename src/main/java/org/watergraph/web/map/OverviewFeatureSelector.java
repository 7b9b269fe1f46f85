package org.watergraph.web.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.HandleLists;

/**
 * Selects the features of an overview map: sources, tanks and the widest mains. If there are too
 * many, features that would overlap on screen are reduced to one.
 */
record OverviewFeatureSelector(GraphView view, BoundingBox box, int thinning) {
  private static final int MAX_SUPPLIES = 1500;
  private static final int MAX_MAINS = 4000;
  private static final double MIN_TRUNK_DIAMETER_MM = 300;

  /** Up to this many assets in view, narrower pipes count too: a village has no trunk mains. */
  private static final int MAX_SMALL_NETWORK_ASSETS = 100_000;

  /** The approximate width of a viewport. */
  private static final int VIEWPORT_PIXELS = 1024;

  IntList selectSupplies() {
    IntList inView =
        HandleLists.filterHandles(
            view.getSupplies(), asset -> box.containsPoint(view.getLng(asset), view.getLat(asset)));
    inView.sort((a, b) -> view.getRole(a).compareTo(view.getRole(b)));
    IntList shown = inView;
    for (int grid = VIEWPORT_PIXELS; shown.size() > MAX_SUPPLIES / thinning; grid /= 2) {
      int gridSize = grid;
      IntSet occupied = new IntOpenHashSet();
      shown =
          HandleLists.filterHandles(
              inView, asset -> gridSize > 0 && occupied.add(getGridIndex(asset, gridSize)));
    }
    return shown;
  }

  /** Selects complete diameter classes, widest first, up to the limit. */
  IntList selectMains(long assetsInView) {
    NavigableMap<Double, IntList> byDiameter = new TreeMap<>(Comparator.reverseOrder());
    view.forEachPipeIn(
        box,
        assetsInView <= MAX_SMALL_NETWORK_ASSETS ? Double.MIN_VALUE : MIN_TRUNK_DIAMETER_MM,
        pipe ->
            byDiameter
                .computeIfAbsent(view.getDiameterMm(pipe), unused -> new IntArrayList())
                .add(pipe));
    IntList mains = new IntArrayList();
    for (int grid = VIEWPORT_PIXELS; mains.isEmpty() && grid >= VIEWPORT_PIXELS / 8; grid /= 2) {
      LongSet drawn = new LongOpenHashSet();
      for (IntList pipes : byDiameter.values()) {
        int gridSize = grid;
        IntList visible =
            HandleLists.filterHandles(pipes, pipe -> isNewGridEdge(pipe, gridSize, drawn));
        if (mains.size() + visible.size() > MAX_MAINS / thinning) {
          break;
        }
        mains.addAll(visible);
      }
    }
    return mains;
  }

  /**
   * Returns whether {@code pipe} is the first between its two grid cells. Chains stay connected.
   */
  private boolean isNewGridEdge(int pipe, int gridSize, LongSet drawn) {
    int from = getGridIndex(view.getFromAsset(pipe), gridSize);
    int to = getGridIndex(view.getToAsset(pipe), gridSize);
    return from != to
        && drawn.add(
            ((long) Math.min(from, to) << 32) | Integer.toUnsignedLong(Math.max(from, to)));
  }

  private int getGridIndex(int asset, int gridSize) {
    double cellDegrees = Math.max(box.getWidth(), box.getHeight()) / gridSize;
    double lng = Earth.unwrapLng(view.getLng(asset), box.west() + box.getWidth() / 2);
    int column = (int) ((lng - box.west()) / cellDegrees);
    int row = (int) ((view.getLat(asset) - box.south()) / cellDegrees);
    return column * 4 * VIEWPORT_PIXELS + row;
  }
}
