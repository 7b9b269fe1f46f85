package org.watergraph.registry.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.geo.Wkt;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeBuilder;
import org.watergraph.model.AttributeType;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads one row, which any SQL client may have written. An invalid value never throws: it is
 * reported as an {@link InvalidValue} and read as absent. Each column is read once, in order.
 */
public final class RecordRowMapper {

  private static final StatusColumn DEFAULT_STATUS = StatusColumn.parseStatus("open");
  private static final String ROW_EXCLUDED = "it is not in the graph";

  /** Cassandra cannot have an empty key, or one of 64 KB. */
  private static final int MAX_ID_LENGTH = 5_000;

  private final SqlDialect dialect;
  private final ResultSet row;
  private final String kind;
  private final String id;
  private final Consumer<InvalidValue> onInvalidValue;
  private StatusColumn status = DEFAULT_STATUS;

  public RecordRowMapper(
      SqlDialect dialect, RecordTable table, ResultSet row, Consumer<InvalidValue> onInvalidValue)
      throws SQLException {
    this.dialect = dialect;
    this.row = row;
    this.kind = table == RecordTable.ASSET_FEEDS ? "pipe" : "asset";
    this.id = readRequiredText(1);
    this.onInvalidValue = onInvalidValue;
  }

  public String getId() {
    return id;
  }

  /** Returns null if the id or a coordinate is invalid. */
  public @Nullable Asset readGraphAsset() throws SQLException {
    Asset asset = readAsset(AssetAttribute.GRAPH, Asset.builder()).build();
    return hasLocation(asset) && validateId("asset_id", id) ? asset : null;
  }

  public static boolean hasLocation(Asset asset) {
    return !Double.isNaN(asset.lng() + asset.lat());
  }

  /** An invalid coordinate is NaN. */
  private <B extends AttributeBuilder<AssetAttribute, B>> B readAsset(
      List<AssetAttribute> attributes, B builder) throws SQLException {
    readValues(attributes, builder);
    String type = Objects.requireNonNull(builder.getText(AssetAttribute.TYPE));
    if (status.isRetired()) {
      builder.set(AssetAttribute.DEMAND_LPS, null);
    }
    return builder
        .set(AssetAttribute.TYPE, status.resolveType(type))
        .set(AssetAttribute.STATUS, status.closesAsset(type));
  }

  public AssetRecord readAssetRecord() throws SQLException {
    return readAsset(AssetAttribute.ALL, AssetRecord.builder())
        .specs(readSpecs(AssetAttribute.ALL.size() + 1))
        .build();
  }

  /**
   * Returns null if an id is invalid or the pipe is retired: a closed pipe would be offered as a
   * back-feed.
   */
  public @Nullable Pipe readGraphPipe() throws SQLException {
    Pipe pipe = readPipe(PipeAttribute.GRAPH, Pipe.builder()).build();
    boolean hasValidIds =
        validateId("pipe_id", id)
            && validateId("from_asset", pipe.from())
            && validateId("to_asset", pipe.to());
    return hasValidIds && !status.isRetired() ? pipe : null;
  }

  private <B extends AttributeBuilder<PipeAttribute, B>> B readPipe(
      List<PipeAttribute> attributes, B builder) throws SQLException {
    readValues(attributes, builder);
    return status.isCheckValve() ? builder.set(PipeAttribute.TWO_WAY, false) : builder;
  }

  public PipeRecord readPipeRecord() throws SQLException {
    return readPipe(PipeAttribute.ALL, PipeRecord.builder())
        .specs(readSpecs(PipeAttribute.ALL.size() + 1))
        .build();
  }

  /** Returns null if {@code event_date} is absent or invalid. */
  public @Nullable HistoryEntry readHistoryEntry() throws SQLException {
    LocalDate date = readDate(2, "a history entry's event_date");
    return date == null ? null : new HistoryEntry(id, date, readRequiredText(3), row.getString(4));
  }

  /** {@code attributes} are in column order, and the first is the id. */
  private <A extends Enum<A> & Attribute> void readValues(
      List<A> attributes, AttributeBuilder<A, ?> builder) throws SQLException {
    builder.set(attributes.getFirst(), id);
    for (int i = 1; i < attributes.size(); i++) {
      builder.set(attributes.get(i), readValue(i + 1, attributes.get(i)));
    }
  }

  /** Reads {@code attribute} from the 1-based {@code column}. */
  public @Nullable Object readValue(int column, Attribute attribute) throws SQLException {
    return switch (attribute.getType()) {
      case TEXT -> attribute.isRequired() ? readRequiredText(column) : row.getString(column);
      case INTEGER, DOUBLE -> readNumber(column, attribute);
      case BOOLEAN -> readFlag(column, attribute);
      case STATUS -> readStatus(column);
      case DATE -> readDate(column, attribute.getColumn());
      case LINE -> readGeometry(column);
    };
  }

  private String readRequiredText(int column) throws SQLException {
    return Objects.requireNonNullElse(dialect.readText(row, column), "");
  }

  private boolean validateId(String name, String value) {
    boolean isValid = !value.isEmpty() && value.length() <= MAX_ID_LENGTH;
    if (!isValid) {
      reportInvalidValue(
          name, value, "an id of 1 to " + MAX_ID_LENGTH + " characters", ROW_EXCLUDED);
    }
    return isValid;
  }

  /** A required number, which is a coordinate, is NaN if invalid. */
  private @Nullable Number readNumber(int column, Attribute attribute) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Number number && attribute.isInRange(number.doubleValue())) {
      if (attribute.getType() == AttributeType.DOUBLE) {
        return number instanceof Double ? number : Double.valueOf(number.doubleValue());
      } else if (number instanceof Integer) {
        return number;
      }
    }
    if (attribute.isRequired()) {
      reportInvalidValue(attribute.getColumn(), value, describeRange(attribute), ROW_EXCLUDED);
      return Double.NaN;
    } else if (!isAbsent(value)) {
      reportInvalidValue(
          attribute.getColumn(), value, describeRange(attribute), "it counts as absent");
    }
    return null;
  }

  private static String describeRange(Attribute attribute) {
    long min = (long) attribute.getMin();
    long max = (long) attribute.getMax();
    boolean isInteger = attribute.getType() == AttributeType.INTEGER;
    if (isInteger && attribute.getMax() - attribute.getMin() < 10) {
      return LongStream.range(min, max)
          .mapToObj(Long::toString)
          .collect(Collectors.joining(", ", "", " or " + max));
    }
    String range =
        max < Long.MAX_VALUE
            ? " from " + min + " to " + max
            : min > Long.MIN_VALUE ? " of " + min + " or more" : "";
    return (isInteger ? "an integer" : "a number") + range;
  }

  /** A required flag, which is {@code two_way}, is false if absent or invalid. */
  private @Nullable Boolean readFlag(int column, Attribute attribute) throws SQLException {
    Object value = row.getObject(column);
    Boolean flag = StatusColumn.parseTwoWay(value);
    if (flag == null) {
      String outcome =
          attribute.isRequired() ? "the pipe counts as one-way" : "it counts as absent";
      reportInvalidValue(attribute.getColumn(), value, "true or false", outcome);
    }
    return isAbsent(value) ? null : flag;
  }

  /** Sets {@link #status}, and returns whether it closes a pipe. */
  private boolean readStatus(int column) throws SQLException {
    status = StatusColumn.parseStatus(dialect.readText(row, column));
    if (!status.known()) {
      String outcome = status.closesPipe() ? "it counts as closed" : "it counts as open";
      reportInvalidValue("status", status.text(), "open or closed", outcome);
    }
    return status.closesPipe();
  }

  private @Nullable Line readGeometry(int column) throws SQLException {
    String text = row.getString(column);
    if (isAbsent(text)) {
      return null;
    }
    try {
      Line line = Wkt.parseLine(text);
      if (isInDegrees(line)) {
        return line;
      }
      reportInvalidValue("geometry", text, "in degrees", "the pipe is drawn straight");
    } catch (IllegalArgumentException e) {
      reportInvalidValue(
          "geometry", text, "a line in well-known text", "the pipe is drawn straight");
    }
    return null;
  }

  private static boolean isInDegrees(Line line) {
    for (int i = 0; i < line.getPointCount(); i++) {
      if (!(Math.abs(line.getLng(i)) <= 360 && Math.abs(line.getLat(i)) <= 90)) {
        return false;
      }
    }
    return true;
  }

  public @Nullable LocalDate readDate(int column, String name) throws SQLException {
    String text = row.getString(column);
    if (isAbsent(text)) {
      return null;
    }
    try {
      return LocalDate.parse(text.strip().split("[ T]", 2)[0]);
    } catch (DateTimeParseException e) {
      reportInvalidValue(name, text, "a date like 2020-12-31", "it is left out");
      return null;
    }
  }

  public Map<String, String> readSpecs(int column) throws SQLException {
    String text = row.getString(column);
    if (isAbsent(text)) {
      return Map.of();
    }
    try {
      JsonNode json = JsonMapper.shared().readTree(text);
      if (json.isObject()) {
        Map<String, String> specs = new LinkedHashMap<>();
        json.propertyStream()
            .filter(spec -> !spec.getValue().isNull())
            .forEach(spec -> specs.put(spec.getKey(), toText(spec.getValue())));
        return specs;
      }
    } catch (JacksonException e) {
      // Reported below, like JSON of the wrong shape.
    }
    // The text is not quoted, because it may hold contact details.
    onInvalidValue.accept(
        new InvalidValue(
            kind, id, "specs", "", "specs is not a JSON object, so it is kept as text", false));
    return Map.of("text", text);
  }

  private static String toText(JsonNode value) {
    return value.isString() ? value.asString() : value.toString();
  }

  private static boolean isAbsent(@Nullable Object value) {
    return value == null || (value instanceof String text && text.isBlank());
  }

  private void reportInvalidValue(
      String column, @Nullable Object value, String expected, String outcome) {
    String problem = "%s is '%.80s', not %s, so %s".formatted(column, value, expected, outcome);
    onInvalidValue.accept(
        new InvalidValue(
            kind, id, column, "%.80s".formatted(value), problem, outcome.equals(ROW_EXCLUDED)));
  }
}
