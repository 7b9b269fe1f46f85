package org.watergraph.web.gremlin;

import java.io.OutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** Gremlin's values as JSON with no type tags, in the shapes that the rest of the API has. */
final class UntypedJsonWriter {
  private static final JsonMapper MAPPER = new JsonMapper();

  private final JsonGenerator json;

  private UntypedJsonWriter(JsonGenerator json) {
    this.json = json;
  }

  static void writeResponse(ScriptResponse response, OutputStream out) {
    JsonGenerator json = MAPPER.createGenerator(out);
    json.writeStartObject();
    json.writeNumberProperty("version", response.version());
    json.writeNumberProperty("count", response.count());
    new UntypedJsonWriter(json).writeField("result", response.result());
    if (!response.warnings().isEmpty()) {
      json.writePOJOProperty("warnings", response.warnings());
    }
    json.writeEndObject();
    // Not closed after a failure, since that would make a partial response valid JSON.
    json.close();
  }

  private void writeField(String name, @Nullable Object value) {
    json.writeName(name);
    writeValue(value);
  }

  private void writeValue(@Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case Boolean flag -> json.writeBoolean(flag);
      case Number number -> json.writePOJO(number);
      case Property<?> property -> writePair("key", property.key(), "value", property.value());
      case Element element -> writeElement(element);
      case Path path -> writePair("labels", path.labels(), "objects", path.objects());
      case Map.Entry<?, ?> entry ->
          writeValue(Collections.singletonMap(entry.getKey(), entry.getValue()));
      case Map<?, ?> map -> writeMap(map);
      case Iterable<?> items -> {
        json.writeStartArray();
        items.forEach(this::writeValue);
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }

  private void writePair(String firstName, Object first, String secondName, Object second) {
    json.writeStartObject();
    writeField(firstName, first);
    writeField(secondName, second);
    json.writeEndObject();
  }

  private void writeElement(Element element) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("label", element.label());
    fields.put("id", element.id());
    if (element instanceof Edge edge) {
      fields.put("from", edge.outVertex().id());
      fields.put("to", edge.inVertex().id());
    }
    element.properties().forEachRemaining(property -> fields.put(property.key(), property.value()));
    writeMap(fields);
  }

  /** Writes a list of entries if keys collide as JSON names, such as 1 and '1'. */
  private void writeMap(Map<?, ?> map) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = entry.getKey() instanceof Element element ? element.id() : entry.getKey();
      String name = String.valueOf(key);
      // elementMap() has the id twice: as T.id, and as the property.
      if (fields.containsKey(name) && !(name.equals("id") && hasDuplicateId(map))) {
        json.writeStartArray();
        map.forEach((entryKey, value) -> writePair("key", entryKey, "value", value));
        json.writeEndArray();
        return;
      }
      fields.putIfAbsent(name, entry.getValue());
    }
    json.writeStartObject();
    fields.forEach(this::writeField);
    json.writeEndObject();
  }

  private static boolean hasDuplicateId(Map<?, ?> map) {
    Object id = map.get(T.id);
    return id != null && (id.equals(map.get("id")) || List.of(id).equals(map.get("id")));
  }
}
