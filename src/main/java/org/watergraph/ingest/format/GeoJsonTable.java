package org.watergraph.ingest.format;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.InvalidRowException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A GeoJSON feature collection or feature sequence, read one feature at a time. */
public final class GeoJsonTable implements InputTable {
  /** The column of the id that a feature has beside its properties. */
  private static final String FEATURE_ID = "geojson_id";

  private static final int MAX_COLUMNS = 2_000;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private final InputFile source;
  private final TextFile file;
  private final Metadata metadata;

  /** Whether the last column is {@link #FEATURE_ID}. */
  private final boolean hasFeatureIds;

  private @Nullable String crs;
  private boolean foundFeatures;
  private boolean truncated;

  private GeoJsonTable(InputFile source) throws IOException {
    this.source = source;
    file = new TextFile(source);
    Set<String> columns = new LinkedHashSet<>();
    boolean[] anyId = {false};
    readFeatures(
        feature -> {
          columns.addAll(feature.path("properties").propertyNames());
          anyId[0] |= feature.hasNonNull("id");
          if (columns.size() > MAX_COLUMNS) {
            throw source.createException("it has more than 2,000 different properties");
          }
          return true;
        });
    hasFeatureIds = anyId[0] && columns.add(FEATURE_ID);
    metadata = new Metadata(source.name(), source.getBaseName(), List.copyOf(columns), true, crs);
  }

  @Override
  public Metadata getMetadata() {
    return metadata;
  }

  @Override
  public List<String> getWarnings() {
    List<String> warnings = new ArrayList<>(file.getWarnings());
    if (truncated) {
      warnings.add(
          "the server that wrote it stopped at its limit (exceededTransferLimit), so it is not the whole layer");
    }
    return warnings;
  }

  @Override
  public boolean readWhile(Predicate<TableRow> handler) {
    int[] number = {0};
    return readFeatures(feature -> handler.test(createRow(++number[0], feature)));
  }

  private boolean readFeatures(Predicate<JsonNode> handler) {
    try (JsonParser json = JSON.createParser(file.openReader())) {
      while (json.nextToken() != null) {
        if (json.isExpectedStartObjectToken() && !readObject(json, handler)) {
          return false;
        }
      }
      return true;
    } catch (JacksonException e) {
      String location = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw source.createException(
          "it is not valid JSON" + location + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a collection or a single feature, whose members may be in any order. */
  private boolean readObject(JsonParser json, Predicate<JsonNode> handler) {
    ObjectNode members = JSON.createObjectNode();
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      if (json.nextToken() == JsonToken.START_ARRAY && name.equals("features")) {
        foundFeatures = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
          if (!handler.test(JSON.readTree(json))) {
            return false;
          }
        }
      } else {
        members.set(name, JSON.readTree(json));
      }
    }
    if (members.has("spatialReference")) {
      throw source.createException(
          "it is Esri's own JSON; export the layer as GeoJSON or a Shapefile");
    } else if (members.hasNonNull("crs")) {
      JsonNode named = members.path("crs");
      JsonNode properties = named.path("properties");
      crs =
          toText(
              named.isString()
                  ? named
                  : properties.has("code") ? properties.path("code") : properties.path("name"));
    }
    boolean feature = members.has("geometry");
    truncated |= !feature && members.findPath("exceededTransferLimit").asBoolean(false);
    foundFeatures |= feature;
    return !feature || handler.test(members);
  }

  private TableRow createRow(int number, JsonNode feature) {
    List<String> cells = new ArrayList<>(metadata.columns().size());
    JsonNode properties = feature.path("properties");
    metadata.columns().forEach(column -> cells.add(toText(properties.path(column))));
    if (hasFeatureIds) {
      cells.set(cells.size() - 1, toText(feature.path("id")));
    }
    try {
      return new TableRow(number, cells, parseGeometry(feature.path("geometry")), null);
    } catch (InvalidRowException e) {
      return new TableRow(number, cells, null, e.getMessage());
    }
  }

  private static String toText(JsonNode value) {
    if (value.isFloatingPointNumber()) {
      return CellText.formatNumber(value.doubleValue());
    } else if (value.isNull() || value.isMissingNode()) {
      return "";
    }
    return value.isValueNode() ? CellText.normalizeText(value.asString()) : value.toString();
  }

  private static @Nullable Geometry parseGeometry(JsonNode geometry) {
    JsonNode coordinates = geometry.path("coordinates");
    String type = toText(geometry.path("type"));
    if (geometry.isNull()
        || geometry.isMissingNode()
        || (coordinates.isArray() && coordinates.isEmpty())) {
      return null;
    }
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "point" -> GeometryBuilder.createPoints(parsePoint(coordinates));
      case "multipoint" -> GeometryBuilder.createPoints(parsePoints(coordinates));
      case "linestring" ->
          GeometryBuilder.createLines(List.<Coordinate[]>of(parsePoints(coordinates)));
      case "multilinestring" ->
          GeometryBuilder.createLines(
              coordinates.valueStream().map(GeoJsonTable::parsePoints).toList());
      case "polygon" -> GeometryBuilder.createEnvelope(parsePoints(coordinates.path(0)));
      case "multipolygon" ->
          GeometryBuilder.createEnvelope(parsePoints(coordinates.path(0).path(0)));
      default -> {
        if (geometry.path("geometries").size() != 1) {
          throw new InvalidRowException(
              "its geometry, " + quoteValue(type) + ", is not a point, a line or an area");
        }
        yield parseGeometry(geometry.path("geometries").path(0));
      }
    };
  }

  private static Coordinate[] parsePoints(JsonNode array) {
    return array.valueStream().map(GeoJsonTable::parsePoint).toArray(Coordinate[]::new);
  }

  private static Coordinate parsePoint(JsonNode pair) {
    double x = pair.path(0).asDouble(Double.NaN);
    double y = pair.path(1).asDouble(Double.NaN);
    if (pair.path(0).isNull() || pair.path(1).isNull() || !Double.isFinite(x + y)) {
      throw new InvalidRowException(
          "the coordinates " + quoteValue(pair.toString()) + " are not two numbers");
    }
    return new Coordinate(x, y);
  }

  public static final class GeoJsonFormatReader implements FormatReader {
    @Override
    public String getName() {
      return "GeoJSON";
    }

    @Override
    public Set<String> getExtensions() {
      return Set.of("geojson", "geojsonl", "json");
    }

    @Override
    public List<InputTable> openTables(InputFile source, ImportIssueCollector issues)
        throws IOException {
      GeoJsonTable table = new GeoJsonTable(source);
      if (table.foundFeatures) {
        return List.of(table);
      }
      String cause = "it has no GeoJSON features";
      if (source.explicit() || !source.getExtension().equals("json")) {
        throw source.createException(cause);
      }
      source.reportSkipped(cause, issues);
      return List.of();
    }
  }
}
