/** @import { Asset, Box, Cell, Pipe, Position } from "../model/types.js" */
/** @import { MercatorTransform } from "../geo/mercator-transform.js" */
/** @import { GroupStyle } from "../ui/palette.js" */
/** @import { PositionedMarker } from "./markers.js" */

import { getMidpoint } from "../geo/hit-testing.js";
import { isFacility } from "../model/symbols.js";
import { DARK, WHITE } from "../ui/palette.js";
import { LabelLayout } from "./label-layout.js";
import { getSprite, resetCanvas, SPRITE_SIZE } from "./sprites.js";

const LABEL_FONT = "500 11px Inter, sans-serif";
const BADGE_FONT = "700 12px Inter, sans-serif";
/** With more badges than this, a label could be attributed to the adjacent badge. */
const MAX_LABELED_BADGES = 10;
const MIN_ARROW_PIPE_PIXELS = 44;

/** Draws network features on a canvas, for the map and the crew sheet. */
export class CanvasRenderer {
  #transform;
  #pixelRatio;
  #context;

  /**
   * Clears `canvas` and resizes it to `transform`.
   * @param {HTMLCanvasElement} canvas
   * @param {MercatorTransform} transform
   * @param {number} pixelRatio device pixels per CSS pixel
   */
  constructor(canvas, transform, pixelRatio) {
    this.#transform = transform;
    this.#pixelRatio = pixelRatio;
    this.#context = resetCanvas(canvas, transform.width, transform.height, pixelRatio);
  }

  /**
   * @param {Pipe[]} pipes
   * @param {GroupStyle} style
   */
  drawPipes(pipes, { color, width = 1, dash = [], casing }) {
    if (casing) this.drawPipes(pipes, { color: casing, width: width + 3 });
    const [context, transform] = [this.#context, this.#transform];
    Object.assign(context, { strokeStyle: color, lineWidth: width });
    context.lineCap = dash.length ? "butt" : "round";
    context.setLineDash(dash);
    for (const { line } of pipes) {
      context.beginPath();
      for (const [lng, lat] of line)
        context.lineTo(transform.projectX(lng), transform.projectY(lat));
      context.stroke();
    }
    context.setLineDash([]);
  }

  /**
   * Draws flow direction arrows: filled on one-way pipes, hollow on two-way pipes.
   * @param {Pipe[]} pipes
   * @param {string} color
   */
  drawArrows(pipes, color) {
    const context = this.#context;
    Object.assign(context, { strokeStyle: color, lineWidth: 1.2 });
    for (const pipe of pipes) {
      const span = this.#getPixelVector(pipe.line[0], pipe.line[pipe.line.length - 1]);
      if (pipe.closed || Math.hypot(...span) < MIN_ARROW_PIPE_PIXELS) continue;
      const { position, from, to } = getMidpoint(pipe);
      const [x, y] = this.#toPixel(position);
      const [dx, dy] = this.#getPixelVector(from, to);
      const heading = Math.atan2(dy, dx);
      context.beginPath();
      for (const angle of [0, 2.4, -2.4]) {
        context.lineTo(x + 5 * Math.cos(heading + angle), y + 5 * Math.sin(heading + angle));
      }
      context.closePath();
      context.fillStyle = pipe.two_way ? WHITE : color;
      context.fill();
      context.stroke();
    }
  }

  /**
   * @param {Asset[]} assets
   * @param {number} scale of the symbols
   * @param {(asset: Asset) => {fill: string, halo?: string}} getColors
   */
  drawAssets(assets, scale, getColors) {
    // Valves, then facilities, are drawn last and have a larger minimum scale.
    const minScales = [0, Math.min(1.4 * scale, 1), 0.8];
    const getZIndex = (/** @type {Asset} */ { type }) =>
      isFacility(type) ? 2 : +(type === "Valve");
    for (const asset of assets.toSorted((a, b) => getZIndex(a) - getZIndex(b))) {
      const size = Math.max(scale, asset.closed ? 0.6 : minScales[getZIndex(asset)]);
      const image = getSprite(asset, getColors(asset), size, this.#pixelRatio);
      const [x, y] = this.#toPixel([asset.lng, asset.lat]).map(
        (center) => center - SPRITE_SIZE / 2,
      );
      this.#context.drawImage(image, x, y, SPRITE_SIZE, SPRITE_SIZE);
    }
  }

  /**
   * @param {{lng: number, lat: number}[]} points
   * @param {string} color
   * @param {number} radius in pixels
   */
  drawDots(points, color, radius) {
    const context = this.#context;
    Object.assign(context, { fillStyle: color, strokeStyle: `${DARK}99`, lineWidth: 0.75 });
    for (const { lng, lat } of points) {
      const [x, y] = this.#toPixel([lng, lat]);
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  }

  /**
   * Fills each cell with an opacity that increases with its asset count.
   * @param {Cell[]} cells
   * @param {(cell: Cell) => string} getColor
   * @param {number} maxOpacity opacity of the cell with the highest count
   */
  drawCells(cells, getColor, maxOpacity) {
    const maxCount = cells.reduce((max, { count }) => Math.max(max, count), 1);
    for (const cell of cells) {
      this.#context.globalAlpha = maxOpacity * (0.15 + 0.85 * Math.sqrt(cell.count / maxCount));
      this.#context.fillStyle = getColor(cell);
      this.#context.fillRect(...this.#toPixelRect(cell.bounds));
    }
    this.#context.globalAlpha = 1;
  }

  /**
   * @param {Box} box
   * @param {string} name drawn in the top left corner, if it fits
   * @param {string} color
   */
  drawOutline(box, name, color) {
    const [x, y, width, height] = this.#toPixelRect(box);
    Object.assign(this.#context, { strokeStyle: color, lineWidth: 1 });
    this.#context.strokeRect(x + 0.5, y + 0.5, width, height);
    if (width > 64) this.#drawText(name, x + 5, y + 11, color);
  }

  /**
   * Draws asset ids without overlapping symbols, badges or labels, and off pipes where possible.
   * @param {Asset[]} assets in descending priority
   * @param {Pipe[]} pipes
   * @param {PositionedMarker[]} markers
   */
  drawLabels(assets, pipes, markers) {
    const layout = new LabelLayout();
    for (const { pixel, radius } of markers) layout.reserveSquare(pixel, Math.min(radius, 12));
    for (const { lng, lat } of assets) layout.reserveSquare(this.#toPixel([lng, lat]), 7);
    for (const { line } of pipes) layout.avoidLine(line.map((position) => this.#toPixel(position)));
    this.#context.font = LABEL_FONT;
    for (const { id, lng, lat } of assets) {
      const label = id.length > 24 ? `${id.slice(0, 23)}…` : id;
      const badge = markers.find((marker) => marker.kind === "asset" && marker.id === id);
      if (badge && markers.length > MAX_LABELED_BADGES) continue;
      const origin = layout.placeLabel(
        badge?.pixel ?? this.#toPixel([lng, lat]),
        this.#context.measureText(label).width,
      );
      if (origin) this.#drawText(label, origin[0], origin[1], "#33475a");
    }
  }

  /**
   * Draws badges, with a leader line from each displaced badge to its position.
   * @param {PositionedMarker[]} markers
   */
  drawBadges(markers) {
    const context = this.#context;
    Object.assign(context, { strokeStyle: DARK, lineWidth: 1.5, font: BADGE_FONT });
    for (const { position, pixel } of markers)
      context.stroke(new Path2D(`M${this.#toPixel(position)}L${pixel}`));
    for (const {
      pixel: [x, y],
      radius,
      badgeText,
      badge,
    } of markers.toReversed()) {
      Object.assign(context, { fillStyle: badge.fill, strokeStyle: badge.textColor });
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
      context.fillStyle = badge.textColor;
      context.fillText(badgeText, x - context.measureText(badgeText).width / 2, y + 1);
    }
  }

  /** @param {string} label @param {number} x @param {number} y @param {string} color */
  #drawText(label, x, y, color) {
    const context = this.#context;
    context.font = LABEL_FONT;
    Object.assign(context, { fillStyle: color, strokeStyle: "#ffffffd9", lineWidth: 3 });
    context.strokeText(label, x, y);
    context.fillText(label, x, y);
  }

  /** @param {Position} position */
  #toPixel([lng, lat]) {
    return [this.#transform.projectX(lng), this.#transform.projectY(lat)];
  }

  /** @param {Position} from @param {Position} to */
  #getPixelVector(from, to) {
    const [[x0, y0], [x1, y1]] = [this.#toPixel(from), this.#toPixel(to)];
    return [x1 - x0, y1 - y0];
  }

  /**
   * Rounds to integer pixels, so adjacent cells have no overlap or gap.
   * @param {Box} box
   * @returns {[x: number, y: number, width: number, height: number]}
   */
  #toPixelRect([west, south, east, north]) {
    const [left, top] = this.#toPixel([west, north]).map(Math.round);
    const [right, bottom] = this.#toPixel([east, south]).map(Math.round);
    return [left, top, Math.max(1, right - left), Math.max(1, bottom - top)];
  }
}
