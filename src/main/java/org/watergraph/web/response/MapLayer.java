package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;

/**
 * One result group prepared for a map: individual elements if few are in view, otherwise counts by
 * cell. Its size is therefore bounded for any result.
 */
final class MapLayer {
  private static final int MAX_ASSETS = 3000;
  private static final int MAX_PIPES = 2 * MAX_ASSETS;
  private static final int MAX_CELLS = 4096;

  private final GraphView view;
  private final ResultGroup group;
  private final BoundingBox extent;
  private final BoundingBox window;

  // Members are stored by their index in the group, which is the key to their wave.
  private final IntList members = new IntArrayList();
  private final Int2IntMap pipeMembers = new Int2IntLinkedOpenHashMap();
  private final boolean aggregated;

  /** Reads everything from the view eagerly, while the store can still retry on another. */
  MapLayer(GraphView view, ResultGroup group, BoundingBox viewport) {
    this.view = view;
    this.group = group;
    BoundingBoxBuilder bounds = new BoundingBoxBuilder();
    group.assets.forEach(
        (IntConsumer) asset -> bounds.addPoint(view.getLng(asset), view.getLat(asset)));
    for (int pipe : group.pipes) {
      bounds.addPoint(view.getLng(view.getFromAsset(pipe)), view.getLat(view.getFromAsset(pipe)));
      bounds.addPoint(view.getLng(view.getToAsset(pipe)), view.getLat(view.getToAsset(pipe)));
    }
    extent = bounds.buildBox();
    int size = group.assets.size() + group.pipes.size();
    BoundingBox padded = viewport.expandBy(viewport.getHeight() / 10);
    boolean fits = group.assets.size() <= MAX_ASSETS && group.pipes.size() <= MAX_PIPES;
    window = fits || padded.classifyOverlap(extent) == Shape.Overlap.ALL ? extent : padded;
    for (int member = 0; member < size; member++) {
      Deadline.checkPeriodically(member);
      if (!isClipped() || isInWindow(member)) {
        if (member < group.assets.size()) {
          members.add(member);
        } else {
          pipeMembers.put(group.pipes.getInt(member - group.assets.size()), member);
        }
      }
    }
    if (members.size() <= MAX_ASSETS && group.pipeMode != null) {
      addIncidentPipes(group.pipeMode);
    }
    aggregated = members.size() > MAX_ASSETS || pipeMembers.size() > MAX_PIPES;
  }

  void writeLayer(GraphJsonWriter writer) {
    JsonWriter json = writer.getJson().writeName(group.name).startObject();
    json.writeName("count")
        .writeValue(group.assets.isEmpty() ? group.pipes.size() : group.assets.size());
    writer.writeBox("extent", extent).writeName("clipped").writeValue(isClipped());
    json.writeName("assets").startArray();
    for (int member : aggregated ? IntList.of() : members) {
      json.startObject();
      writer.writeMapAsset(group.assets.getInt(member));
      writeWave(json, member).endObject();
    }
    json.endArray().writeName("pipes").startArray();
    if (!aggregated) {
      pipeMembers.forEach(
          (pipe, member) -> {
            json.startObject();
            writer
                .writeMapPipe(pipe, isClipped() ? window.getHeight() / 2000 : 0)
                .writeIfTrue("two_way", view.isTwoWay(pipe));
            writeWave(json, member).endObject();
          });
    }
    json.endArray().writeName("cells").startArray();
    if (aggregated) {
      writeCells(writer);
    }
    json.endArray().endObject();
  }

  private void addIncidentPipes(TraversalMode mode) {
    view.prefetchPipes(IntArrayList.toList(members.intStream().map(group.assets::getInt)), mode);
    PipeCursor cursor = view.createCursor(mode);
    for (int member : members) {
      cursor.setAsset(group.assets.getInt(member));
      while (cursor.moveNext() && pipeMembers.size() <= MAX_PIPES) {
        if (group.neighbourFilter.test(cursor.getNeighbour())) {
          pipeMembers.putIfAbsent(cursor.getPipe(), member);
        }
      }
    }
  }

  private void writeCells(GraphJsonWriter writer) {
    int bits = GeohashCell.findMaxBits(window, MAX_CELLS);
    // For each cell: its member count, and its first member, which has the earliest wave.
    Long2ObjectMap<int[]> cells = new Long2ObjectOpenHashMap<>();
    for (int member : members.isEmpty() ? pipeMembers.values() : members) {
      int asset = getAnchorAsset(member);
      long prefix =
          GeohashCell.fromKey(GeohashCell.encodeKey(view.getLng(asset), view.getLat(asset)), bits)
              .prefix();
      cells.computeIfAbsent(prefix, unused -> new int[] {0, member})[0]++;
    }
    cells.forEach(
        (prefix, cell) -> {
          writer.getJson().startObject();
          writer
              .writeBox("bounds", new GeohashCell(prefix, bits).getBounds())
              .writeName("count")
              .writeValue(cell[0]);
          writeWave(writer.getJson(), cell[1]).endObject();
        });
  }

  private boolean isClipped() {
    return !window.equals(extent);
  }

  private boolean isInWindow(int member) {
    if (member < group.assets.size()) {
      return window.containsPoint(
          view.getLng(getAnchorAsset(member)), view.getLat(getAnchorAsset(member)));
    }
    return window.intersects(
        view.getGeometry(group.pipes.getInt(member - group.assets.size())).getBounds());
  }

  /** Returns the asset whose location represents {@code member}. */
  private int getAnchorAsset(int member) {
    int assets = group.assets.size();
    return member < assets
        ? group.assets.getInt(member)
        : view.getFromAsset(group.pipes.getInt(member - assets));
  }

  private JsonWriter writeWave(JsonWriter json, int member) {
    IntFunction<@Nullable Object> waves = group.columns.get(ResultGroup.WAVE);
    return waves == null
        ? json
        : json.writeName(ResultGroup.WAVE).writeValue((Integer) waves.apply(member));
  }
}
