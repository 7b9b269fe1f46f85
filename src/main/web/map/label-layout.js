/** @import { Box } from "../model/types.js" */

import { boxesIntersect } from "../geo/box.js";

const HALF_HEIGHT = 6;
const GAP = 14;

/** Distances from each end of a pipe at which it is sampled as an obstacle, in pixels. */
const SAMPLE_DISTANCES = [16, 24, 36];

/** Candidate offsets of a circle, in radii: the origin, then two concentric rings. */
const CANDIDATE_OFFSETS = [
  [0, 0],
  ...[2.3, 4.2].flatMap((distance) =>
    Array.from({ length: 12 }, (_, index) => [
      distance * Math.sin((index * Math.PI) / 6),
      -distance * Math.cos((index * Math.PI) / 6),
    ]),
  ),
];

/**
 * Displaces overlapping circles, since valves are often a metre apart. Earlier circles have
 * priority.
 * @param {{pixel: number[], radius: number}[]} circles
 * @returns {number[][]} their centres
 */
export function separateCircles(circles) {
  /** @type {{pixel: number[], radius: number}[]} */
  const positioned = [];
  for (const { pixel, radius } of circles) {
    const isClear = (/** @type {number[]} */ [x, y]) =>
      positioned.every(
        (other) => Math.hypot(other.pixel[0] - x, other.pixel[1] - y) >= other.radius + radius,
      );
    const candidates = CANDIDATE_OFFSETS.map(([dx, dy]) => [
      pixel[0] + dx * radius,
      pixel[1] + dy * radius,
    ]);
    positioned.push({ pixel: candidates.find(isClear) ?? pixel, radius });
  }
  return positioned.map(({ pixel }) => pixel);
}

/** Greedy label placement around symbols and pipes. All units are pixels. */
export class LabelLayout {
  /** @type {Box[]} */
  #hardObstacles = [];

  /** @type {Box[]} */
  #softObstacles = [];

  /**
   * Adds a square that no label may overlap.
   * @param {number[]} center
   * @param {number} radius
   */
  reserveSquare([x, y], radius) {
    this.#hardObstacles.push([x - radius, y - radius, x + radius, y + radius]);
  }

  /**
   * Adds a line that a label overlaps only if no other position is free.
   * @param {number[][]} line
   */
  avoidLine(line) {
    for (const [[x, y], [nextX, nextY]] of [line, line.toReversed()]) {
      const length = Math.hypot(nextX - x, nextY - y);
      for (const fraction of SAMPLE_DISTANCES.map((distance) => Math.min(1, distance / length))) {
        const [sampleX, sampleY] = [x + fraction * (nextX - x), y + fraction * (nextY - y)];
        this.#softObstacles.push([sampleX - 2, sampleY - 2, sampleX + 2, sampleY + 2]);
      }
    }
  }

  /**
   * Reserves the first free position right of, above, below or left of `point`.
   * @param {number[]} point
   * @param {number} width
   * @returns {number[] | undefined} the midpoint of the label's left edge
   */
  placeLabel([x, y], width) {
    const offsetY = GAP + HALF_HEIGHT - 1;
    const origins = [
      [x + GAP, y],
      [x - width / 2, y - offsetY],
      [x - width / 2, y + offsetY],
      [x - GAP - width, y],
    ];
    /** @param {number[]} start @returns {Box} */
    const getLabelBox = ([left, centerY]) => [
      left,
      centerY - HALF_HEIGHT,
      left + width,
      centerY + HALF_HEIGHT,
    ];
    /** @param {Box[]} obstacles @returns {(origin: number[]) => boolean} */
    const isClearOf = (obstacles) => (origin) => {
      const box = getLabelBox(origin);
      return !obstacles.some((obstacle) => boxesIntersect(box, obstacle));
    };
    const free = origins.filter(isClearOf(this.#hardObstacles));
    const best = free.find(isClearOf(this.#softObstacles)) ?? free.at(0);
    if (best) this.#hardObstacles.push(getLabelBox(best));
    return best;
  }
}
