package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * The result of a breadth-first traversal, by wave (depth level). Each asset is visited once, so
 * the cost is linear in the result on any mesh, and a remote store reads each wave in one batch.
 *
 * @param assets all traversed assets, in wave order
 * @param waveSizes the size of each wave; the start assets are wave 0
 * @param stops the assets that were reached but not traversed
 */
public record BreadthFirstTraversal(IntList assets, IntList waveSizes, IntList stops) {

  /** Returns the assets after wave 0. */
  public IntList getAssetsAfterStarts() {
    return assets.subList(waveSizes.getInt(0), assets.size());
  }

  /** Traverses everything that is reachable from {@code start}. */
  public static BreadthFirstTraversal traverseFrom(
      Topology topology, int start, TraversalMode mode) {
    return traverseWhile(topology, IntList.of(start), mode, asset -> true);
  }

  /**
   * Traverses from {@code starts} through each asset that {@code isPassable}, called once per
   * asset.
   */
  public static BreadthFirstTraversal traverseWhile(
      Topology topology, IntList starts, TraversalMode mode, IntPredicate isPassable) {
    IntArrayList assets = new IntArrayList(64);
    IntArrayList waveSizes = new IntArrayList();
    IntArrayList stops = new IntArrayList();
    HandleSet visited = new HandleSet();
    for (int i = 0; i < starts.size(); i++) {
      int start = starts.getInt(i);
      if (visited.add(start)) {
        (isPassable.test(start) ? assets : stops).add(start);
      }
    }
    PipeCursor cursor = topology.createCursor(mode);
    for (int index = 0; index < assets.size(); ) {
      int waveEnd = assets.size();
      waveSizes.add(waveEnd - index);
      topology.prefetchPipes(assets.subList(index, waveEnd), mode);
      for (; index < waveEnd; index++) {
        Deadline.checkPeriodically(index);
        cursor.setAsset(assets.getInt(index));
        while (cursor.moveNext()) {
          int neighbour = cursor.getNeighbour();
          if (visited.add(neighbour)) {
            (isPassable.test(neighbour) ? assets : stops).add(neighbour);
          }
        }
      }
    }
    return new BreadthFirstTraversal(assets, waveSizes, stops);
  }
}
