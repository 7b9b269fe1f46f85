/** @import { Asset } from "../model/types.js" */

import { CLOSED_PATH, getSymbolPath } from "../model/symbols.js";
import { DARK, WHITE } from "../ui/palette.js";

export const SPRITE_SIZE = 32;

/**
 * Sprite cache. Copying a bitmap is several times faster than drawing a path per asset.
 * @type {Map<string, HTMLCanvasElement>}
 */
const sprites = new Map();

/**
 * @param {Asset} asset
 * @param {{fill: string, halo?: string}} colors
 * @param {number} scale
 * @param {number} pixelRatio
 */
export function getSprite({ type, closed }, { fill, halo }, scale, pixelRatio) {
  const key = [type, closed, fill, halo, scale, pixelRatio].join();
  const cached = sprites.get(key);
  if (cached) return cached;
  const canvas = document.createElement("canvas");
  const context = resetCanvas(canvas, SPRITE_SIZE, SPRITE_SIZE, pixelRatio);
  context.transform(scale, 0, 0, scale, SPRITE_SIZE / 2, SPRITE_SIZE / 2);
  /** @param {string} path @param {string} strokeStyle @param {number} lineWidth */
  const strokePath = (path, strokeStyle, lineWidth) =>
    Object.assign(context, { strokeStyle, lineWidth }).stroke(new Path2D(path));
  const symbol = getSymbolPath(type);
  if (halo) strokePath(symbol, halo, 8);
  strokePath(symbol, WHITE, 3.5);
  context.fillStyle = fill;
  context.fill(new Path2D(symbol));
  strokePath(symbol, DARK, 1);
  if (closed) {
    strokePath(CLOSED_PATH, WHITE, 4.5);
    strokePath(CLOSED_PATH, DARK, 2.2);
  }
  sprites.set(key, canvas);
  return canvas;
}

/**
 * Clears `canvas`, and resizes it for `pixelRatio` device pixels per CSS pixel.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {number} pixelRatio
 */
export function resetCanvas(canvas, width, height, pixelRatio) {
  Object.assign(canvas, { width: width * pixelRatio, height: height * pixelRatio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(pixelRatio, pixelRatio);
  return Object.assign(context, { lineJoin: "round", textBaseline: "middle" });
}
