/** @import { Target } from "../model/target.js" */
/** @import { Asset, Drawing, Layer, Pipe, Position } from "../model/types.js" */
/** @import { MercatorTransform } from "./mercator-transform.js" */

import { isFacility } from "../model/symbols.js";
import { unionBoxes } from "./box.js";

/** Minimum radius of a facility's symbol at any zoom, in pixels. */
const FACILITY_RADIUS = 8;

/**
 * Returns the asset or pipe nearest to `pixel`, within `tolerance`. Assets have priority within 60%
 * of `tolerance` only, so a short pipe stays selectable. Facilities are drawn on top, and have
 * priority over anything under their symbol.
 * @param {Layer[]} layers
 * @param {MercatorTransform} transform
 * @param {{x: number, y: number}} pixel
 * @param {number} tolerance in pixels
 * @returns {Target | undefined}
 */
export function findTarget(layers, transform, { x, y }, tolerance) {
  /** @param {Position} position @returns {Position} */
  const getOffset = ([lng, lat]) => [transform.projectX(lng) - x, transform.projectY(lat) - y];
  /** @param {Asset} asset */
  const getDistance = ({ lng, lat }) => Math.hypot(...getOffset([lng, lat]));
  const assets = layers.flatMap((layer) => layer.assets);
  const facilityHits = assets.filter(
    (a) => isFacility(a.type) && getDistance(a) <= FACILITY_RADIUS,
  );
  const asset = findNearest(facilityHits.length ? facilityHits : assets, getDistance);
  const pipe = findNearest(
    layers.flatMap((layer) => layer.pipes),
    ({ line }) => getDistanceToOrigin(line.map(getOffset)),
  );
  const prefersPipe =
    !facilityHits.length && pipe.distance < asset.distance && asset.distance > tolerance * 0.6;
  if (pipe.item && prefersPipe && pipe.distance <= tolerance) {
    return { kind: "pipe", id: pipe.item.id, position: getMidpoint(pipe.item).position };
  }
  if (asset.item && asset.distance <= tolerance) {
    const { id, type, lng, lat } = asset.item;
    return { kind: "asset", id, type, position: [lng, lat] };
  }
}

/**
 * Returns the position of `target`, or undefined if it is in none of `layers`.
 * @param {Layer[]} layers
 * @param {Target} target
 * @returns {Position | undefined}
 */
export function findPosition(layers, { kind, id, position }) {
  if (position) return position;
  for (const { assets, pipes } of layers) {
    const found = (kind === "asset" ? assets : pipes).find((item) => item.id === id);
    if (found) return "line" in found ? getMidpoint(found).position : [found.lng, found.lat];
  }
}

/**
 * Returns the bounding box of all groups in `drawing`.
 * @param {Drawing} drawing
 */
export function getDrawingBox(drawing) {
  return unionBoxes(Object.values(drawing).map(({ extent }) => extent));
}

/**
 * Returns the midpoint of a pipe by length, and the endpoints of the line segment that contains it.
 * @param {Pipe} pipe
 * @returns {{position: Position, from: Position, to: Position}}
 */
export function getMidpoint({ line }) {
  const lengths = line.slice(1).map((to, i) => Math.hypot(to[0] - line[i][0], to[1] - line[i][1]));
  let remaining = lengths.reduce((sum, length) => sum + length, 0) / 2;
  let i = 0;
  while (i < lengths.length - 1 && remaining > lengths[i]) remaining -= lengths[i++];
  const [from, to = from] = line.slice(i, i + 2);
  const fraction = remaining / lengths[i] || 0;
  const position = /** @type {Position} */ (
    from.map((start, axis) => start + fraction * (to[axis] - start))
  );
  return { position, from, to };
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} getDistance
 */
function findNearest(items, getDistance) {
  /** @type {{item?: T, distance: number}} */
  let best = { distance: Infinity };
  for (const item of items) {
    const distance = getDistance(item);
    if (distance < best.distance) best = { item, distance };
  }
  return best;
}

/** @param {Position[]} line */
function getDistanceToOrigin(line) {
  let minDistance = Infinity;
  for (let i = 1; i < line.length; i++) {
    const [x, y] = line[i - 1];
    const [dx, dy] = [line[i][0] - x, line[i][1] - y];
    const fraction = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
    minDistance = Math.min(minDistance, Math.hypot(x + fraction * dx, y + fraction * dy));
  }
  return minDistance;
}
