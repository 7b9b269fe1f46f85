/** @import { Box } from "../model/types.js" */

const RADIANS_PER_DEGREE = Math.PI / 180;
const METERS_PER_DEGREE = 111_195;

/**
 * Returns the Web Mercator y of `lat`, in degrees.
 * @param {number} lat
 */
const projectLatitude = (lat) =>
  Math.asinh(Math.tan(lat * RADIANS_PER_DEGREE)) / RADIANS_PER_DEGREE;

/** @param {number} y */
const unprojectLatitude = (y) => Math.atan(Math.sinh(y * RADIANS_PER_DEGREE)) / RADIANS_PER_DEGREE;

/** Maps a bounding box to pixels in Web Mercator, with no allocation per point. */
export class MercatorTransform {
  #centerLng;
  #top;
  #pixelsPerDegree;

  /**
   * @param {Box} box with the aspect ratio of `width` and `height`
   * @param {number} width in pixels
   * @param {number} height
   */
  constructor(box, width, height) {
    this.box = box;
    this.width = width;
    this.height = height;
    this.#centerLng = (box[0] + box[2]) / 2;
    this.#top = projectLatitude(box[3]);
    this.#pixelsPerDegree = width / (box[2] - box[0]);
  }

  /**
   * Returns a transform that contains `box` with a margin, and spans at least about 100 m.
   * @param {Box} box
   * @param {number} width
   * @param {number} height
   */
  static fitBox([west, south, east, north], width, height) {
    const [bottom, top] = [projectLatitude(south), projectLatitude(north)];
    const halfWidth = 0.6 * Math.max(east - west, ((top - bottom) * width) / height, 0.001);
    const halfHeight = (halfWidth * height) / width;
    const [x, y] = [(west + east) / 2, (bottom + top) / 2];
    return new MercatorTransform(
      [
        x - halfWidth,
        unprojectLatitude(y - halfHeight),
        x + halfWidth,
        unprojectLatitude(y + halfHeight),
      ],
      width,
      height,
    );
  }

  /**
   * Wraps `lng` to the nearest world copy, so a view can span the antimeridian.
   * @param {number} lng
   */
  projectX(lng) {
    const offset = lng - this.#centerLng;
    return this.width / 2 + (offset - 360 * Math.round(offset / 360)) * this.#pixelsPerDegree;
  }

  /** @param {number} lat */
  projectY(lat) {
    return (this.#top - projectLatitude(lat)) * this.#pixelsPerDegree;
  }

  /** @param {number} lng @param {number} lat */
  contains(lng, lat) {
    return (
      Math.abs(this.projectX(lng) - this.width / 2) <= this.width / 2 &&
      lat >= this.box[1] &&
      lat <= this.box[3]
    );
  }

  get metersPerPixel() {
    const lat = (this.box[1] + this.box[3]) / 2;
    return (METERS_PER_DEGREE * Math.cos(lat * RADIANS_PER_DEGREE)) / this.#pixelsPerDegree;
  }
}
