package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Wkt;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeBuilder;
import org.watergraph.model.AttributeType;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;

/** Converts between the model and the column values of a {@link CqlTable}. */
final class CqlRowMapper {
  /** The edge table's key columns, which DSE Graph names. */
  private static final Map<Attribute, String> EDGE_KEY_COLUMNS =
      Map.of(PipeAttribute.FROM, "out_id", PipeAttribute.TO, "in_id", PipeAttribute.ID, "pipe_id");

  /** A pipe's attributes in column order, which starts with the primary key. */
  static final List<PipeAttribute> EDGE_ATTRIBUTES =
      Stream.concat(Stream.of(PipeAttribute.FROM, PipeAttribute.TO), PipeAttribute.GRAPH.stream())
          .distinct()
          .toList();

  private CqlRowMapper() {}

  /** Receives rows for the cluster, or for bulk-load files. */
  interface Sink {
    void writeRow(CqlTable table, List<@Nullable Object> values);
  }

  /** The value of DSE's {@code point} column. */
  record Point(double lng, double lat) {
    ByteBuffer toWellKnownBinary() {
      ByteBuffer bytes = ByteBuffer.allocate(21).order(ByteOrder.LITTLE_ENDIAN);
      return bytes.put((byte) 1).putInt(1).putDouble(lng).putDouble(lat).flip();
    }

    @JsonValue
    String toWellKnownText() {
      return "POINT (" + lng + " " + lat + ")";
    }
  }

  /** Returns the CQL definitions of the columns of {@code attributes}. */
  static String defineColumns(List<? extends Attribute> attributes) {
    return attributes.stream().map(CqlRowMapper::defineColumn).collect(Collectors.joining(", "));
  }

  private static String defineColumn(Attribute attribute) {
    String type =
        switch (attribute.getType()) {
          case TEXT, STATUS, DATE, LINE -> "text";
          case INTEGER -> "int";
          case DOUBLE -> "double";
          case BOOLEAN -> "boolean";
        };
    return EDGE_KEY_COLUMNS.getOrDefault(attribute, attribute.getName()) + " " + type;
  }

  static String getGeohash(Asset asset, int precision) {
    return GeohashCell.fromPoint(asset.lng(), asset.lat(), precision).toGeohash();
  }

  /** The last value is used by DSE only. */
  static List<@Nullable Object> toValues(Asset asset, int precision) {
    List<@Nullable Object> values = asset.listScalars(AssetAttribute.GRAPH);
    values.add(getGeohash(asset, precision));
    values.add(asset.getRole().isSupply() ? true : null);
    values.add(new Point(asset.lng(), asset.lat()));
    return values;
  }

  static Asset readAsset(Row row) {
    return readValues(row, AssetAttribute.GRAPH, Asset.builder()).build();
  }

  static List<@Nullable Object> toValues(EdgeRow edge, int precision) {
    List<@Nullable Object> values = edge.pipe().listScalars(EDGE_ATTRIBUTES);
    values.add(edge.getGeohash(precision));
    values.add(toCorners(edge.bounds()));
    return values;
  }

  static Pipe readPipe(Row row) {
    return readValues(row, EDGE_ATTRIBUTES, Pipe.builder()).build();
  }

  static BoundingBox readBounds(Row edge) {
    return readBox(edge, EDGE_ATTRIBUTES.size() + 1);
  }

  static EdgeRow readEdge(Row row) {
    return new EdgeRow(readPipe(row), readBounds(row));
  }

  static List<@Nullable Object> toValues(CellDirectory.Entry entry) {
    return listValues(
        CellDirectory.getParentKey(entry.geohash()),
        entry.geohash(),
        entry.assets(),
        toCorners(entry.pipeBounds()),
        entry.maxDiameterMm());
  }

  static CellDirectory.Entry readEntry(Row row) {
    return new CellDirectory.Entry(
        readText(row, 1), row.getLong(2), readBox(row, 3), row.getDouble(4));
  }

  static List<@Nullable Object> toValues(GraphState state) {
    return listValues(GraphStateRepository.ROW_KEY, state.toJson(), null, null);
  }

  static String readText(Row row, int column) {
    return Objects.requireNonNullElse(row.get(column, TypeCodecs.TEXT), "");
  }

  private static <A extends Enum<A> & Attribute, B extends AttributeBuilder<A, B>> B readValues(
      Row row, List<A> attributes, B builder) {
    for (int column = 0; column < attributes.size(); column++) {
      builder.set(attributes.get(column), readValue(row, column, attributes.get(column)));
    }
    return builder;
  }

  private static @Nullable Object readValue(Row row, int column, Attribute attribute) {
    if (!attribute.isRequired() && row.isNull(column)) {
      return null;
    }
    return switch (attribute.getType()) {
      case TEXT -> readText(row, column);
      case INTEGER -> row.getInt(column);
      case DOUBLE -> row.getDouble(column);
      case BOOLEAN -> row.getBoolean(column);
      case STATUS -> readText(row, column).equals(AttributeType.formatStatus(true));
      case DATE -> LocalDate.parse(readText(row, column));
      case LINE -> Wkt.parseLine(readText(row, column));
    };
  }

  private static List<@Nullable Object> listValues(@Nullable Object... values) {
    return Arrays.<@Nullable Object>asList(values);
  }

  private static @Nullable List<Double> toCorners(BoundingBox box) {
    return box.isEmpty() ? null : List.of(box.west(), box.south(), box.east(), box.north());
  }

  private static BoundingBox readBox(Row row, int column) {
    List<Double> sides = row.getList(column, Double.class);
    return sides == null || sides.isEmpty()
        ? BoundingBox.EMPTY
        : new BoundingBox(sides.get(0), sides.get(1), sides.get(2), sides.get(3));
  }
}
