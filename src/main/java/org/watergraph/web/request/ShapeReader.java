package org.watergraph.web.request;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Line;
import org.watergraph.geo.Polygon;
import org.watergraph.geo.Shape;
import org.watergraph.geo.ShapeUnion;
import tools.jackson.databind.JsonNode;

/** Reads a shape from GeoJSON, or from {@code {"polygon": [[lng, lat], ...]}}. */
public final class ShapeReader {
  /** The plain form, for the OpenAPI document. */
  @Schema(
      description = "This form, or any GeoJSON object that holds polygons.",
      example = "{\"polygon\": [[-66.2, 18.35], [-66.1, 18.35], [-66.15, 18.45]]}")
  public record PlainPolygon(List<List<Double>> polygon) {}

  private static final int MAX_VERTICES = 100_000;

  /** A panned map reports longitudes past 180; this allows 100 revolutions. */
  private static final double MAX_LNG = 36_000;

  private final String parameter;
  private final List<Polygon> parts = new ArrayList<>();
  private int vertexCount;

  private ShapeReader(String parameter) {
    this.parameter = parameter;
  }

  public static Shape readShape(String parameter, JsonNode json) {
    ShapeReader reader = new ShapeReader(parameter);
    reader.addShape(json);
    if (reader.parts.isEmpty()) {
      throw reader.createError("holds no polygon");
    }
    return ShapeUnion.combineShapes(reader.parts);
  }

  private void addShape(JsonNode json) {
    if (json.isArray()) {
      parts.add(new Polygon(List.of(readRing(json))));
      return;
    }
    if (json.has("polygon")) {
      for (String field : json.propertyNames()) {
        if (!field.equals("polygon")) {
          throw JsonBodyResolver.createUnknownFieldError(field, List.of("polygon"));
        }
      }
      addShape(json.get("polygon"));
      return;
    }
    String type = json.path("type").stringValue("");
    switch (type) {
      case "FeatureCollection" ->
          requireArray(json.path("features"), "features").forEach(this::addShape);
      case "GeometryCollection" ->
          requireArray(json.path("geometries"), "geometries").forEach(this::addShape);
      case "Feature" -> {
        if (json.hasNonNull("geometry")) {
          addShape(json.get("geometry"));
        }
      }
      case "Polygon" -> addRings(json.path("coordinates"));
      case "MultiPolygon" ->
          requireArray(json.path("coordinates"), "coordinates").forEach(this::addRings);
      case "" -> throw createError("must be GeoJSON or {\"polygon\": [[lng, lat], ...]}");
      default -> throw createError("type must be Polygon or MultiPolygon, not '" + type + "'");
    }
  }

  private void addRings(JsonNode rings) {
    if (!requireArray(rings, "coordinates").isEmpty()) {
      parts.add(new Polygon(rings.valueStream().map(this::readRing).toList()));
    }
  }

  private Line readRing(JsonNode points) {
    vertexCount += requireArray(points, "a ring").size();
    if (vertexCount > MAX_VERTICES) {
      throw InvalidRequestException.forTooLarge(
          parameter + ": has more than " + MAX_VERTICES + " vertices");
    }
    double[] coordinates = new double[2 * points.size()];
    for (int i = 0; i < points.size(); i++) {
      coordinates[2 * i] = readDegrees(points.get(i).path(0), "longitude", MAX_LNG);
      coordinates[2 * i + 1] = readDegrees(points.get(i).path(1), "latitude", 90);
    }
    if (points.size() < 3 || (points.size() == 3 && points.get(0).equals(points.get(2)))) {
      throw createError("a ring needs at least 3 corners");
    }
    return new Line(coordinates);
  }

  private double readDegrees(JsonNode json, String description, double maxMagnitude) {
    if (!json.isNumber()) {
      throw createError("each point must be two numbers, [lng, lat]");
    }
    double degrees = json.doubleValue(Double.NaN);
    if (!(Math.abs(degrees) <= maxMagnitude)) {
      throw createError(
          json + " is not a " + description + "; points are [lng, lat] in degrees (WGS 84)");
    }
    return degrees;
  }

  private JsonNode requireArray(JsonNode json, String description) {
    if (!json.isArray()) {
      throw createError(description + " must be a list");
    }
    return json;
  }

  private InvalidRequestException createError(String cause) {
    return InvalidRequestException.forBadInput(parameter + ": " + cause);
  }
}
