/** @import { Box } from "../model/types.js" */

/**
 * Returns the bounding box of `positions`, or undefined if there are none.
 * @param {number[][]} positions
 * @returns {Box | undefined}
 */
export function getBoundingBox(positions) {
  return unionBoxes(positions.map(([lng, lat]) => [lng, lat, lng, lat]));
}

/**
 * Returns the bounding box of `boxes`. Across the antimeridian, its longitudes extend past ±180.
 * @param {(Box | undefined)[]} boxes
 * @returns {Box | undefined}
 */
export function unionBoxes(boxes) {
  return boxes.reduce((a, b) => {
    if (!a || !b) return a ?? b;
    const shift = 360 * Math.round((a[0] + a[2] - b[0] - b[2]) / 720);
    const [west, east] = [Math.min(a[0], b[0] + shift), Math.max(a[2], b[2] + shift)];
    return [west, Math.min(a[1], b[1]), east, Math.max(a[3], b[3])];
  }, undefined);
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function boxesIntersect(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

const BASE_32 = "0123456789bcdefghjkmnpqrstuvwxyz";

/**
 * Returns the bounds of a geohash cell. The bits alternately bisect longitude and latitude.
 * @param {string} geohash
 */
export function decodeGeohash(geohash) {
  /** @type {Box} */
  const box = [-180, -90, 180, 90];
  const bits = [...geohash].flatMap((c) => [...BASE_32.indexOf(c).toString(2).padStart(5, "0")]);
  bits.forEach((bit, i) => {
    const [low, high] = i % 2 === 0 ? [0, 2] : [1, 3];
    box[bit === "1" ? low : high] = (box[low] + box[high]) / 2;
  });
  return box;
}
