/** @import { Box } from "../model/types.js" */
/** @import { Query } from "../model/url-state.js" */

/**
 * A query region. `polygons` holds the coordinates of a GeoJSON MultiPolygon.
 * @typedef {{kind: "circle", lng: number, lat: number, radius: number}
 *   | {kind: "rectangle", box: Box}
 *   | {kind: "polygon", polygons: number[][][][]}} Shape
 */

const SHAPE_KEYS = ["circle", "rectangle", "polygon"];

/**
 * Returns the shape in `query`, or undefined if it is absent or malformed.
 * @param {Query} query
 * @returns {Shape | undefined}
 */
export function parseShape(query) {
  const [circle, rectangle, polygon] = SHAPE_KEYS.map((key) => query.get(key));
  if (polygon) {
    // Separators: "~" for polygons, "*" for rings, "_" for positions and "," for coordinates.
    const polygons = polygon
      .split("~")
      .map((rings) => rings.split("*").map((ring) => ring.split("_").map(parseNumbers)));
    return polygons.flat(2).every((p) => p.length === 2)
      ? { kind: "polygon", polygons }
      : undefined;
  }
  const values = parseNumbers(circle ?? rectangle ?? "");
  const [a, b, c, d] = values;
  if (circle && values.length === 3) return { kind: "circle", lng: a, lat: b, radius: c };
  if (rectangle && values.length === 4) return { kind: "rectangle", box: [a, b, c, d] };
}

/**
 * Returns a copy of `query` with its shape replaced, or removed if `shape` is undefined.
 * @param {Query} query
 * @param {Shape} [shape]
 */
export function withShape(query, shape) {
  const cleared = SHAPE_KEYS.reduce((rest, key) => rest.withParam(key), query);
  switch (shape?.kind) {
    case "circle":
      return cleared.withParam("circle", [shape.lng, shape.lat, shape.radius].join());
    case "rectangle":
      return cleared.withParam("rectangle", shape.box.join());
    case "polygon": {
      const polygons = shape.polygons.map((rings) => rings.map((ring) => ring.join("_")).join("*"));
      return cleared.withParam("polygon", polygons.join("~"));
    }
    default:
      return cleared;
  }
}

/**
 * @param {Exclude<Shape, {kind: "circle"}>} shape
 * @returns {GeoJSON.MultiPolygon}
 */
export function toGeometry(shape) {
  if (shape.kind === "polygon") return { type: "MultiPolygon", coordinates: shape.polygons };
  const [west, south, east, north] = shape.box;
  const ring = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
  return { type: "MultiPolygon", coordinates: [[ring]] };
}

/**
 * Returns every polygon in `json`, without elevations. Ignores empty polygons, points and lines, such as the track
 * in a hurricane forecast.
 * @param {GeoJSON.GeoJSON | null} json
 * @returns {number[][][][]}
 */
export function extractPolygons(json) {
  switch (json?.type) {
    case "FeatureCollection":
      return json.features.flatMap(extractPolygons);
    case "Feature":
      return extractPolygons(json.geometry);
    case "GeometryCollection":
      return json.geometries.flatMap(extractPolygons);
    case "MultiPolygon":
      return json.coordinates.flatMap((coordinates) =>
        extractPolygons({ type: "Polygon", coordinates }),
      );
    case "Polygon": {
      const rings = json.coordinates
        .filter((ring) => ring.length > 0)
        .map((ring) => ring.map(([lng, lat]) => [lng, lat]));
      return rings.length > 0 ? [rings] : [];
    }
    default:
      return [];
  }
}

/**
 * Rounds coordinates to about 10 cm, which keeps a large polygon within the URL length limit.
 * @param {number[][][]} rings
 */
export function roundPolygon(rings) {
  return rings.map((ring) =>
    ring.map((position) => position.map((degrees) => Math.round(degrees * 1e6) / 1e6)),
  );
}

/**
 * Parses a list such as `1.5,2`. Returns an empty array if any item is not a number.
 * @param {string} text
 */
export function parseNumbers(text) {
  const values = text.split(",").map(Number.parseFloat);
  return values.every(Number.isFinite) ? values : [];
}
