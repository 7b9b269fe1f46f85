package org.watergraph.ingest.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeBuilder;
import org.watergraph.model.AttributeType;
import org.watergraph.model.AttributeValues;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/** The binary encoding of a record in a {@link TempRecordFile}. */
public final class RecordCodec<R> {
  public static final RecordCodec<AssetRecord> ASSETS =
      new RecordCodec<>(RecordCodec::writeAsset, RecordCodec::readAsset);
  public static final RecordCodec<PipeRecord> PIPES =
      new RecordCodec<>(RecordCodec::writePipe, RecordCodec::readPipe);
  public static final RecordCodec<HistoryEntry> HISTORY =
      new RecordCodec<>(RecordCodec::writeHistoryEntry, RecordCodec::readHistoryEntry);

  private final BiConsumer<R, ByteBuffer> writer;
  private final Function<ByteBuffer, R> reader;

  private RecordCodec(BiConsumer<R, ByteBuffer> writer, Function<ByteBuffer, R> reader) {
    this.writer = writer;
    this.reader = reader;
  }

  void write(R record, ByteBuffer out) {
    writer.accept(record, out);
  }

  R read(ByteBuffer in) {
    return reader.apply(in);
  }

  private static void writeAsset(AssetRecord record, ByteBuffer out) {
    writeValues(AssetAttribute.ALL, record, out);
    writeSpecs(record.specs(), out);
  }

  private static AssetRecord readAsset(ByteBuffer in) {
    return readValues(AssetAttribute.ALL, AssetRecord.builder(), in).specs(readSpecs(in)).build();
  }

  private static void writePipe(PipeRecord record, ByteBuffer out) {
    writeValues(PipeAttribute.ALL, record, out);
    writeSpecs(record.specs(), out);
  }

  private static PipeRecord readPipe(ByteBuffer in) {
    return readValues(PipeAttribute.ALL, PipeRecord.builder(), in).specs(readSpecs(in)).build();
  }

  private static <A extends Attribute> void writeValues(
      List<A> attributes, AttributeValues<A> values, ByteBuffer out) {
    for (A attribute : attributes) {
      writeValue(attribute.getType(), values.getValue(attribute), out);
    }
  }

  private static <A extends Enum<A> & Attribute, B extends AttributeBuilder<A, B>> B readValues(
      List<A> attributes, B builder, ByteBuffer in) {
    for (A attribute : attributes) {
      builder.set(attribute, readValue(attribute.getType(), in));
    }
    return builder;
  }

  private static void writeValue(AttributeType type, @Nullable Object value, ByteBuffer out) {
    writeBoolean(value != null, out);
    if (value != null) {
      switch (type) {
        case TEXT -> writeString((String) value, out);
        case INTEGER -> out.putInt((Integer) value);
        case DOUBLE -> out.putDouble((Double) value);
        case BOOLEAN, STATUS -> writeBoolean((Boolean) value, out);
        case DATE -> out.putLong(((LocalDate) value).toEpochDay());
        case LINE -> writeLine((Line) value, out);
      }
    }
  }

  private static @Nullable Object readValue(AttributeType type, ByteBuffer in) {
    if (!readBoolean(in)) {
      return null;
    }
    return switch (type) {
      case TEXT -> readString(in);
      case INTEGER -> in.getInt();
      case DOUBLE -> in.getDouble();
      case BOOLEAN, STATUS -> readBoolean(in);
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case LINE -> readLine(in);
    };
  }

  private static void writeHistoryEntry(HistoryEntry entry, ByteBuffer out) {
    writeString(entry.assetId(), out);
    writeString(entry.kind(), out.putLong(entry.date().toEpochDay()));
    writeValue(AttributeType.TEXT, entry.note(), out);
  }

  private static HistoryEntry readHistoryEntry(ByteBuffer in) {
    return new HistoryEntry(
        readString(in),
        LocalDate.ofEpochDay(in.getLong()),
        readString(in),
        readBoolean(in) ? readString(in) : null);
  }

  private static void writeSpecs(Map<String, String> specs, ByteBuffer out) {
    out.putInt(specs.size());
    specs.forEach(
        (name, value) -> {
          writeString(name, out);
          writeString(value, out);
        });
  }

  private static Map<String, String> readSpecs(ByteBuffer in) {
    int count = in.getInt();
    if (count == 0) {
      return Map.of();
    }
    Map<String, String> specs = LinkedHashMap.newLinkedHashMap(count);
    for (int i = 0; i < count; i++) {
      specs.put(readString(in), readString(in));
    }
    return specs;
  }

  private static void writeLine(Line line, ByteBuffer out) {
    out.putInt(line.getPointCount());
    for (int i = 0; i < line.getPointCount(); i++) {
      out.putDouble(line.getLng(i)).putDouble(line.getLat(i));
    }
  }

  private static Line readLine(ByteBuffer in) {
    double[] coordinates = new double[2 * in.getInt()];
    for (int i = 0; i < coordinates.length; i++) {
      coordinates[i] = in.getDouble();
    }
    return new Line(coordinates);
  }

  private static void writeString(String text, ByteBuffer out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.putInt(bytes.length).put(bytes);
  }

  private static String readString(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  private static void writeBoolean(boolean flag, ByteBuffer out) {
    out.put((byte) (flag ? 1 : 0));
  }

  private static boolean readBoolean(ByteBuffer in) {
    return in.get() != 0;
  }
}
