package org.watergraph.ingest.export;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.RawRows;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An export's {@code registry.jsonl}: for each table, one JSON object that names its columns, then
 * one JSON array per row. A value that JSON lacks is {@code {"blob": base64}} or {@code {"real":
 * "Infinity"}}.
 */
public record RawRowFile(Path path) implements RawRows {
  public static final String FILE_NAME = "registry.jsonl";

  private static final JsonMapper JSON =
      new JsonMapper(
          JsonFactory.builder()
              .rootValueSeparator("")
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  record Header(String table, List<String> columns, List<Column> custom) {}

  @Override
  public void writeTo(Sink sink) {
    try (BufferedReader lines = Files.newBufferedReader(path)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode json = JSON.readTree(line);
        if (json.isArray()) {
          sink.addRow(json.valueStream().map(RawRowFile::decodeValue).toArray());
        } else {
          Header header = JSON.treeToValue(json, Header.class);
          sink.startTable(header.table(), header.columns(), header.custom());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object decodeValue(JsonNode value) {
    if (value.isNull()) {
      return null;
    } else if (value.isString()) {
      return value.asString();
    } else if (value.isIntegralNumber()) {
      return value.longValue();
    } else if (value.isNumber()) {
      return value.doubleValue();
    } else if (value.has("real")) {
      return Double.valueOf(value.path("real").asString());
    }
    return value.path("blob").binaryValue();
  }

  /** Writes the format that {@link RawRowFile} reads. */
  static final class Encoder implements Sink, Closeable {
    private final JsonGenerator json;

    Encoder(Writer output) {
      json = JSON.createGenerator(output);
    }

    @Override
    public void startTable(
        String tableName, List<String> standardColumns, List<Column> customColumns) {
      json.writePOJO(new Header(tableName, standardColumns, customColumns)).writeRaw('\n');
    }

    @Override
    public void addRow(@Nullable Object[] values) {
      json.writeStartArray();
      for (Object value : values) {
        switch (value) {
          case null -> json.writeNull();
          case Long number -> json.writeNumber(number);
          case Double number when Double.isFinite(number) -> json.writeNumber(number);
          case Double number ->
              json.writeStartObject()
                  .writeStringProperty("real", number.toString())
                  .writeEndObject();
          case byte[] bytes ->
              json.writeStartObject().writeBinaryProperty("blob", bytes).writeEndObject();
          default -> json.writeString(value.toString());
        }
      }
      json.writeEndArray().writeRaw('\n');
    }

    @Override
    public void close() {
      json.close();
    }
  }
}
