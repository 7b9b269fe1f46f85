package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.watergraph.common.Deadline;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.service.PlanningService.SegmentsResult;

/**
 * The open pipes in a viewport with the ranks of their segments, or if they are too many, the first
 * rank in each cell. Its size is therefore bounded.
 */
final class SegmentLayer {
  private static final int MAX_PIPES = 6000;
  private static final int MAX_CELLS = 4096;

  private static final class CellSummary {
    int pipeCount;
    int minRank = Integer.MAX_VALUE;
  }

  private final SegmentsResult result;
  private final GraphView view;
  private final BoundingBox extent;
  private final BoundingBox window;
  private final int[] segmentRanks;
  private final IntList pipes = new IntArrayList();

  SegmentLayer(SegmentsResult result, BoundingBox viewport) {
    this.result = result;
    view = result.view();
    extent = view.getSummary().extent();
    BoundingBox padded = viewport.expandBy(viewport.getHeight() / 10);
    boolean fits = result.view().getPipeHandleLimit() <= MAX_PIPES;
    window = fits || padded.classifyOverlap(extent) == Shape.Overlap.ALL ? extent : padded;
    segmentRanks = new int[result.order().size()];
    for (int rank = 0; rank < segmentRanks.length; rank++) {
      segmentRanks[result.order().getInt(rank)] = rank;
    }
    view.forEachPipeIn(
        isClipped() ? window : BoundingBox.WORLD,
        0,
        pipe -> {
          if (result.ranking().getPipeSegment(pipe) != Topology.NONE) {
            pipes.add(pipe);
          }
        });
  }

  void writeLayer(GraphJsonWriter writer) {
    boolean aggregated = pipes.size() > MAX_PIPES;
    JsonWriter json = writer.getJson().writeName("segments").startObject();
    json.writeName("count").writeValue(segmentRanks.length);
    writer.writeBox("extent", extent).writeName("clipped").writeValue(isClipped());
    json.writeName("assets").startArray().endArray().writeName("pipes").startArray();
    for (int pipe : aggregated ? IntList.of() : pipes) {
      json.startObject();
      writer.writeMapPipe(pipe, isClipped() ? window.getHeight() / 2000 : 0);
      writeRank(getRank(pipe), json).endObject();
    }
    json.endArray().writeName("cells").startArray();
    if (aggregated) {
      writeCells(writer);
    }
    json.endArray().endObject();
  }

  private void writeCells(GraphJsonWriter writer) {
    int bits = GeohashCell.findMaxBits(window, MAX_CELLS);
    Long2ObjectMap<CellSummary> cells = new Long2ObjectOpenHashMap<>();
    for (int i = 0; i < pipes.size(); i++) {
      Deadline.checkPeriodically(i);
      int asset = view.getFromAsset(pipes.getInt(i));
      // A pipe that enters the window is counted at its edge, which bounds the number of cells.
      double lng = Earth.unwrapLng(view.getLng(asset), (window.west() + window.east()) / 2);
      long key =
          GeohashCell.encodeKey(
              Earth.normalizeLng(Math.clamp(lng, window.west(), window.east())),
              Math.clamp(view.getLat(asset), window.south(), window.north()));
      CellSummary cell =
          cells.computeIfAbsent(
              GeohashCell.fromKey(key, bits).prefix(), unused -> new CellSummary());
      cell.pipeCount++;
      cell.minRank = Math.min(cell.minRank, getRank(pipes.getInt(i)));
    }
    cells.forEach(
        (prefix, cell) -> {
          JsonWriter json = writer.getJson().startObject();
          writer.writeBox("bounds", new GeohashCell(prefix, bits).getBounds());
          json.writeName("count").writeValue(cell.pipeCount);
          int pipe = result.ranking().getPipe(result.order().getInt(cell.minRank));
          json.writeName("pipe").writeValue(view.getPipeId(pipe));
          writeRank(cell.minRank, json).endObject();
        });
  }

  private JsonWriter writeRank(int rank, JsonWriter json) {
    int segment = result.order().getInt(rank);
    json.writeName("rank").writeValue(rank + 1);
    json.writeName("customers").writeValue(result.ranking().getCustomerCount(segment));
    return result.breaksPerYear().isEmpty()
        ? json
        : json.writeName("risk").writeValue(result.getRisk(segment));
  }

  private int getRank(int pipe) {
    return segmentRanks[result.ranking().getPipeSegment(pipe)];
  }

  private boolean isClipped() {
    return !window.equals(extent);
  }
}
