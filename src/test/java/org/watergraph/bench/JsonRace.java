package org.watergraph.bench;

import java.io.OutputStream;
import java.util.List;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphView;
import org.watergraph.web.response.GraphJsonWriter;
import org.watergraph.web.response.JsonWriter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes 300,000 assets with {@code JsonWriter} and with Jackson's generator in its fastest
 * configuration.
 */
public final class JsonRace {
  private static final List<String> NAMES = List.of("id", "type", "lng", "lat", "health");

  private JsonRace() {}

  public static void main(String[] args) {
    List<GraphView> view = List.of(new QuerySampler(new NetworkGenerator(300_000, 1)).graph);
    JsonMapper mapper =
        JsonMapper.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();
    System.out.printf(
        "Jackson: %.1f ms%n",
        Stopwatch.measureMedian(view, 5, graph -> writeWithJackson(graph, mapper)));
    System.out.printf(
        "Json: %.1f ms%n", Stopwatch.measureMedian(view, 5, JsonRace::writeWithJsonWriter));
  }

  private static void writeWithJsonWriter(GraphView view) {
    JsonWriter json = new JsonWriter(OutputStream.nullOutputStream()).startArray();
    GraphJsonWriter fields = new GraphJsonWriter(json, view, Integer.MAX_VALUE);
    for (int asset = 0; asset < view.getSummary().assets(); asset++) {
      json.startObject();
      fields.writeAsset(asset).endObject();
    }
    json.endArray().finishDocument(length -> {});
  }

  private static void writeWithJackson(GraphView view, JsonMapper mapper) {
    List<SerializedString> names = NAMES.stream().map(SerializedString::new).toList();
    try (JsonGenerator json = mapper.createGenerator(OutputStream.nullOutputStream())) {
      json.writeStartArray();
      for (int asset = 0; asset < view.getSummary().assets(); asset++) {
        json.writeStartObject().writeName(names.get(0));
        view.writeAssetId(asset, (bytes, from, to) -> json.writeUTF8String(bytes, from, to - from));
        json.writeName(names.get(1)).writeString(view.getType(asset));
        json.writeName(names.get(2)).writeNumber(view.getLng(asset));
        json.writeName(names.get(3)).writeNumber(view.getLat(asset));
        json.writeName(names.get(4)).writeNumber(view.getHealth(asset)).writeEndObject();
      }
      json.writeEndArray();
    }
  }
}
