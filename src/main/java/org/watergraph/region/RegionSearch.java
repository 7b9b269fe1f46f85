package org.watergraph.region;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.common.Deadline;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphView;

/** The spatial search that circle, polygon and storm queries share. */
public final class RegionSearch {
  private final GraphView view;
  private final Shape shape;
  private final IntList assetsInside = new IntArrayList(128);
  private int candidateCount;

  public RegionSearch(GraphView view, Shape shape) {
    this.view = view;
    this.shape = shape;
    view.forEachCandidate(shape, this::testCandidate);
  }

  public static IntList findAssetsInside(GraphView view, Shape shape) {
    return new RegionSearch(view, shape).assetsInside;
  }

  /** Returns the assets in the shape or on its boundary. */
  public IntList getAssetsInside() {
    return assetsInside;
  }

  /** Returns the number of tier 1 candidates. */
  public int getCandidateCount() {
    return candidateCount;
  }

  private void testCandidate(int asset, boolean cellContained) {
    Deadline.checkPeriodically(candidateCount++);
    if (cellContained || shape.containsPoint(view.getLng(asset), view.getLat(asset))) {
      assetsInside.add(asset);
    }
  }
}
