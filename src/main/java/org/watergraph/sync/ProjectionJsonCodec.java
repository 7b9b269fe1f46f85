package org.watergraph.sync;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.watergraph.geo.Line;
import org.watergraph.geo.Wkt;
import org.watergraph.model.Provenance;
import org.watergraph.replication.ReplicationPosition;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SequenceWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** A graph's contents as JSON arrays, from a server to {@code verify --url}. */
public final class ProjectionJsonCodec {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
          .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .addModule(
              new SimpleModule()
                  .addSerializer(Line.class, ToStringSerializer.instance)
                  .addDeserializer(Line.class, new LineDeserializer()))
          .build();

  /** A projection's metadata. */
  public record Header(ReplicationPosition position, Provenance provenance) {}

  private ProjectionJsonCodec() {}

  /** If {@code rows} throws, the array is left unclosed, so the output is not valid JSON. */
  public static <T> void writeArray(OutputStream out, Consumer<Consumer<T>> rows) {
    SequenceWriter array = JSON.writer().writeValuesAsArray(out);
    rows.accept(array::write);
    array.close();
  }

  static <T> void readArray(InputStream in, Class<T> type, Consumer<T> sink) {
    try (MappingIterator<T> rows = JSON.readerFor(type).readValues(in)) {
      rows.forEachRemaining(sink);
    }
  }

  private static final class LineDeserializer extends ValueDeserializer<Line> {
    @Override
    public Line deserialize(JsonParser parser, DeserializationContext context) {
      return Wkt.parseLine(parser.getString());
    }
  }
}
