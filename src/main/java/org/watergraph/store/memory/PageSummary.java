package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntConsumer;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;

/**
 * The bounds, supplies and mains of a page of assets. Pages are filled in geohash order, so each
 * covers a small area and these summaries are the spatial index of pipes. Immutable.
 */
final class PageSummary {
  /** Pipes of at least this diameter are listed, so that an overview map needs no scan. */
  private static final double MIN_MAIN_DIAMETER_MM = 300;

  private final AdjacencyPage adjacency;
  private final BoundingBoxBuilder extent = new BoundingBoxBuilder();
  private final IntArrayList supplies = new IntArrayList();
  private final IntArrayList mains = new IntArrayList();
  private BoundingBox pipeBounds = BoundingBox.EMPTY;

  PageSummary(MemorySnapshot graph, int page, AdjacencyPage adjacency) {
    this.adjacency = adjacency;
    for (int asset = page << CopyOnWritePages.PAGE_SHIFT;
        asset < (page + 1) << CopyOnWritePages.PAGE_SHIFT;
        asset++) {
      if (graph.hasAsset(asset)) {
        extent.addPoint(graph.getLng(asset), graph.getLat(asset));
        if (graph.getRole(asset).isSupply()) {
          supplies.add(asset);
        }
      }
    }
    adjacency.forEachOutgoingPipe(
        pipe -> {
          pipeBounds = pipeBounds.expandToInclude(graph.getGeometry(pipe).getBounds());
          if (graph.getDiameterMm(pipe) >= MIN_MAIN_DIAMETER_MM) {
            mains.add(pipe);
          }
        });
  }

  BoundingBoxBuilder getExtent() {
    return extent;
  }

  IntList getSupplies() {
    return supplies;
  }

  /** Passes the pipes that start in this page, unless none can match the box and diameter. */
  void forEachCandidatePipe(BoundingBox box, double minDiameterMm, IntConsumer consumer) {
    if (!pipeBounds.intersects(box)) {
      return;
    }
    if (minDiameterMm >= MIN_MAIN_DIAMETER_MM) {
      mains.forEach(consumer);
    } else {
      adjacency.forEachOutgoingPipe(consumer);
    }
  }
}
