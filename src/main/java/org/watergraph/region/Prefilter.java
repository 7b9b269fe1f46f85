package org.watergraph.region;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.List;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Shape;
import org.watergraph.geo.ShapeUnion;
import org.watergraph.graph.GraphView;

/**
 * Describes tier 1 of a search: the stored cells that cover a shape's bounding box, and their
 * assets. A store may read less, by skipping cells or parts of cells that are outside the shape.
 *
 * @param cells all cells, or only the non-empty ones if there are more than {@link
 *     #MAX_LISTED_CELLS}
 */
public record Prefilter(
    int precision, long cellCount, List<GeohashCell> cells, IntList candidates) {
  private static final int MAX_LISTED_CELLS = 1000;

  public static Prefilter explainSearch(GraphView view, Shape shape) {
    int precision = view.getSummary().precision();
    int bits = 5 * precision;
    BoundingBox bounds = shape.getBounds();
    List<BoundingBox> parts =
        bounds.splitAtDateLine().stream().map(part -> expandToCells(part, precision)).toList();
    IntList candidates = RegionSearch.findAssetsInside(view, ShapeUnion.combineShapes(parts));
    long count = GeohashCell.countCovering(bounds, bits);
    List<GeohashCell> cells =
        count <= MAX_LISTED_CELLS
            ? GeohashCell.listCovering(bounds, bits)
            : candidates
                .intStream()
                .mapToObj(
                    asset ->
                        GeohashCell.fromPoint(view.getLng(asset), view.getLat(asset), precision))
                .distinct()
                .sorted(Comparator.comparingLong(GeohashCell::prefix))
                .toList();
    return new Prefilter(precision, count, cells, candidates);
  }

  /** Expands {@code box} to the cells that it touches. A cell excludes its east and north edges. */
  private static BoundingBox expandToCells(BoundingBox box, int precision) {
    BoundingBox first = GeohashCell.fromPoint(box.west(), box.south(), precision).getBounds();
    BoundingBox last = GeohashCell.fromPoint(box.east(), box.north(), precision).getBounds();
    return new BoundingBox(
        first.west(),
        first.south(),
        last.east() == 180 ? 180 : Math.nextDown(last.east()),
        last.north() == 90 ? 90 : Math.nextDown(last.north()));
  }
}
