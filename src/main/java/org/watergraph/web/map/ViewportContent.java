package org.watergraph.web.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphView;
import org.watergraph.region.RegionSearch;
import org.watergraph.web.response.GraphJsonWriter;
import org.watergraph.web.response.JsonWriter;

/**
 * What to draw for a viewport: everything, or an overview.
 *
 * @param cells the density of assets; empty if everything is drawn
 */
record ViewportContent(
    GraphView view,
    boolean full,
    long count,
    IntList assets,
    IntList pipes,
    Map<GeohashCell, Long> cells) {
  private static final int MAX_ASSETS = 6000;
  private static final int MAX_PIPES = 9000;
  private static final int MAX_CELLS = 4096;

  /** Returns all elements in {@code box}, or null if they exceed the limits. */
  static @Nullable ViewportContent findFullContent(GraphView view, BoundingBox box) {
    if (sumCounts(countAssetsByCell(view, box, 256)) > 3 * MAX_ASSETS) {
      return null;
    }
    IntList assets = RegionSearch.findAssetsInside(view, box);
    if (assets.size() > MAX_ASSETS) {
      return null;
    }
    IntList pipes = new IntArrayList();
    view.forEachPipeIn(box, 0, pipes::add);
    return pipes.size() > MAX_PIPES
        ? null
        : new ViewportContent(view, true, assets.size(), assets, pipes, Map.of());
  }

  /** Returns cell densities and main features, at most {@code 1 / thinning} of the usual number. */
  static ViewportContent createOverview(GraphView view, BoundingBox box, int thinning) {
    Map<GeohashCell, Long> cells = countAssetsByCell(view, box, Math.max(1, MAX_CELLS / thinning));
    OverviewFeatureSelector selector = new OverviewFeatureSelector(view, box, thinning);
    return new ViewportContent(
        view,
        false,
        sumCounts(cells),
        selector.selectSupplies(),
        selector.selectMains(sumCounts(cells)),
        cells);
  }

  byte[] toJson(double tolerance) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JsonWriter json = new JsonWriter(bytes).startObject();
    GraphJsonWriter writer = new GraphJsonWriter(json, view, Integer.MAX_VALUE);
    json.writeName("detail")
        .writeValue(full ? "full" : "overview")
        .writeName("count")
        .writeValue(count);
    json.writeName("version")
        .writeValue(view.getSummary().version())
        .writeName("assets")
        .startArray();
    for (int asset : assets) {
      json.startObject();
      writer.writeMapAsset(asset).writeIfTrue("closed", view.isClosed(asset)).endObject();
    }
    json.endArray().writeName("pipes").startArray();
    JsonWriter.EncodedName diameter = new JsonWriter.EncodedName("diameter_mm");
    for (int pipe : pipes) {
      json.startObject();
      writer
          .writeMapPipe(pipe, tolerance)
          .writeIfPresent(diameter, Math.rint(10 * view.getDiameterMm(pipe)) / 10);
      json.writeIfTrue("two_way", view.isTwoWay(pipe))
          .writeIfTrue("closed", view.isPipeClosed(pipe))
          .endObject();
    }
    json.endArray().writeName("cells").startArray();
    cells.forEach(
        (cell, assetCount) -> {
          json.startObject();
          writer
              .writeBox("bounds", cell.getBounds())
              .writeName("count")
              .writeValue(assetCount)
              .endObject();
        });
    json.endArray().endObject().finishDocument(length -> {});
    return bytes.toByteArray();
  }

  private static Map<GeohashCell, Long> countAssetsByCell(
      GraphView view, BoundingBox box, int maxCellCount) {
    Map<GeohashCell, Long> cells = new LinkedHashMap<>();
    view.countAssetsByCell(box, GeohashCell.findMaxBits(box, maxCellCount), cells::put);
    return cells;
  }

  private static long sumCounts(Map<GeohashCell, Long> cells) {
    return cells.values().stream().mapToLong(Long::longValue).sum();
  }
}
