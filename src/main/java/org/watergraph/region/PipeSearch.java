package org.watergraph.region;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.common.Deadline;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphView;

/** Finds the pipes that intersect a shape, whether or not their assets lie in it. */
public final class PipeSearch {
  /** About one centimetre. */
  private static final double TOLERANCE_DEGREES = 1e-7;

  private final Shape shape;
  private int stepCount;

  private PipeSearch(Shape shape) {
    this.shape = shape;
  }

  public static IntList findIntersecting(GraphView view, Shape shape) {
    PipeSearch search = new PipeSearch(shape);
    IntList pipes = new IntArrayList();
    view.forEachPipeIn(
        shape.getBounds(),
        0,
        pipe -> {
          if (search.intersectsLine(view.getGeometry(pipe))) {
            pipes.add(pipe);
          }
        });
    return pipes;
  }

  private boolean intersectsLine(Line line) {
    for (int i = 1; i < line.getPointCount(); i++) {
      double startLng = line.getLng(i - 1);
      if (intersectsEdge(
          startLng,
          line.getLat(i - 1),
          Earth.unwrapLng(line.getLng(i), startLng),
          line.getLat(i))) {
        return true;
      }
    }
    return false;
  }

  /** Bisects the edge while its bounding box overlaps the shape: at most 32 levels deep. */
  private boolean intersectsEdge(double startLng, double startLat, double endLng, double endLat) {
    Deadline.checkPeriodically(stepCount++);
    double middleLng = (startLng + endLng) / 2;
    double middleLat = (startLat + endLat) / 2;
    if (shape.containsPoint(Earth.normalizeLng(middleLng), middleLat)) {
      return true;
    }
    BoundingBox box =
        BoundingBox.EMPTY.expandToInclude(startLng, startLat).expandToInclude(endLng, endLat);
    if (box.splitAtDateLine().stream()
        .allMatch(part -> shape.classifyOverlap(part) == Shape.Overlap.NONE)) {
      return false;
    }
    return Math.max(box.getWidth(), box.getHeight()) < TOLERANCE_DEGREES
        || intersectsEdge(startLng, startLat, middleLng, middleLat)
        || intersectsEdge(middleLng, middleLat, endLng, endLat);
  }
}
