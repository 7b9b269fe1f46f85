package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Element;

/** Writes the JSON fragments that query responses share. */
public final class GraphJsonWriter {
  private static final JsonWriter.EncodedName ID = new JsonWriter.EncodedName("id");
  private static final JsonWriter.EncodedName TYPE = new JsonWriter.EncodedName("type");
  private static final JsonWriter.EncodedName LNG = new JsonWriter.EncodedName("lng");
  private static final JsonWriter.EncodedName LAT = new JsonWriter.EncodedName("lat");
  private static final JsonWriter.EncodedName HEALTH = new JsonWriter.EncodedName("health");

  /** A map needs only centimetre precision. */
  private static final double COORDINATE_SCALE = 1e7;

  private final JsonWriter json;
  private final GraphView view;
  private final int limit;
  private final Map<String, byte[]> encodedTypes = new HashMap<>();

  public GraphJsonWriter(JsonWriter json, GraphView view, int limit) {
    this.json = json;
    this.view = view;
    this.limit = limit;
  }

  public JsonWriter getJson() {
    return json;
  }

  /** Returns how many items of a list of {@code size} to write. */
  public int applyLimit(int size) {
    return Math.min(size, limit);
  }

  /** Writes asset ids, up to the limit. */
  public GraphJsonWriter writeIds(String name, IntList assets) {
    return writeIds(name, assets, applyLimit(assets.size()));
  }

  /** Writes asset ids regardless of the limit, for a list that would mislead if truncated. */
  public GraphJsonWriter writeAllIds(String name, IntList assets) {
    return writeIds(name, assets, assets.size());
  }

  /** Writes an object of {@code assets} and {@code pipes}, each up to the limit. */
  public GraphJsonWriter writeMembers(String name, IntList assets, IntList pipes) {
    json.writeName(name).startObject();
    writeIds("assets", assets).writePipeIds("pipes", pipes.subList(0, applyLimit(pipes.size())));
    json.endObject();
    return this;
  }

  public GraphJsonWriter writePipeIds(String name, IntList pipes) {
    json.writeName(name).startArray();
    pipes.forEach((IntConsumer) pipe -> json.writeValue(view.getPipeId(pipe)));
    json.endArray();
    return this;
  }

  public GraphJsonWriter writeTotals(String name, AssetTotals totals) {
    json.writeName(name).startObject();
    json.writeName("customers").writeValue(totals.getCustomerCount());
    json.writeName("properties").writeValue(totals.getPropertyCount());
    json.writeName("demand_lps").writeValue(Math.rint(totals.getDemandLps() * 1e6) / 1e6);
    writeAllIds("critical", totals.getCriticalAssets());
    json.endObject();
    return this;
  }

  /** Writes a list of {@code id} and {@code kind} objects, regardless of the limit. */
  public void writeAllElements(String name, List<Element> elements) {
    json.writeName(name).startArray();
    for (Element element : elements) {
      json.startObject();
      writeElement(element).endObject();
    }
    json.endArray();
  }

  /** Writes the {@code id} and {@code kind} of an asset or pipe. */
  public JsonWriter writeElement(Element element) {
    return json.writeName(ID)
        .writeValue(element.getId(view))
        .writeName("kind")
        .writeValue(element.kind().getExternalName());
  }

  /** Writes the id, type, location and health of one asset. */
  public JsonWriter writeAsset(int asset) {
    return writeAsset(asset, view.getLng(asset), view.getLat(asset));
  }

  /** Writes the same fields, with coordinates rounded for a map. */
  public JsonWriter writeMapAsset(int asset) {
    return writeAsset(asset, roundDegrees(view.getLng(asset)), roundDegrees(view.getLat(asset)));
  }

  /** Writes a pipe's {@code id} and {@code line}, simplified to {@code tolerance} degrees. */
  public JsonWriter writeMapPipe(int pipe, double tolerance) {
    Line line = view.getGeometry(pipe);
    json.writeName(ID).writeValue(view.getPipeId(pipe)).writeName("line").startArray();
    double lastLng = line.getLng(0);
    double lastLat = line.getLat(0);
    for (int i = 0; i < line.getPointCount(); i++) {
      double lng = Earth.unwrapLng(line.getLng(i), lastLng);
      boolean visible = Math.abs(lng - lastLng) + Math.abs(line.getLat(i) - lastLat) > tolerance;
      if (visible || i == 0 || i == line.getPointCount() - 1) {
        lastLng = lng;
        lastLat = line.getLat(i);
        json.startArray()
            .writeValue(roundDegrees(lastLng))
            .writeValue(roundDegrees(lastLat))
            .endArray();
      }
    }
    return json.endArray();
  }

  /** Writes a line as a GeoJSON geometry. */
  public JsonWriter writeGeometry(Line line) {
    json.writeName("geometry")
        .startObject()
        .writeName("type")
        .writeValue("LineString")
        .writeName("coordinates")
        .startArray();
    for (int i = 0; i < line.getPointCount(); i++) {
      json.startArray().writeValue(line.getLng(i)).writeValue(line.getLat(i)).endArray();
    }
    return json.endArray().endObject();
  }

  /** Writes a box as {@code [west, south, east, north]}, unless it is empty. */
  public JsonWriter writeBox(String name, BoundingBox box) {
    if (box.isEmpty()) {
      return json;
    }
    json.writeName(name)
        .startArray()
        .writeValue(roundDegrees(box.west()))
        .writeValue(roundDegrees(box.south()));
    return json.writeValue(roundDegrees(box.east()))
        .writeValue(roundDegrees(box.north()))
        .endArray();
  }

  private JsonWriter writeAsset(int asset, double lng, double lat) {
    view.writeAssetId(asset, json.writeName(ID));
    json.writeName(TYPE)
        .writeEncoded(encodedTypes.computeIfAbsent(view.getType(asset), JsonWriter::encodeString));
    return json.writeName(LNG)
        .writeValue(lng)
        .writeName(LAT)
        .writeValue(lat)
        .writeIfPresent(HEALTH, view.getHealth(asset));
  }

  private GraphJsonWriter writeIds(String name, IntList assets, int count) {
    json.writeName(name).startArray();
    for (int i = 0; i < count; i++) {
      view.writeAssetId(assets.getInt(i), json);
    }
    json.endArray();
    return this;
  }

  private static double roundDegrees(double degrees) {
    return Math.rint(degrees * COORDINATE_SCALE) / COORDINATE_SCALE;
  }
}
