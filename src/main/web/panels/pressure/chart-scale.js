// The axes and paths of a time chart. Has no DOM dependency.

/** @import { Period } from "../../model/simulation-settings.js" */

const TICK_STEPS_HOURS = [1, 2, 3, 6, 12, 24, 48, 96];
const MAX_TICK_INTERVALS = 5;

/**
 * Returns a round upper bound of `values`, at least 1.
 * @param {(number | null)[]} values
 */
export function getAxisMaximum(values) {
  const maximum = Math.max(1, ...values.map((value) => value ?? 0));
  const magnitude = 10 ** Math.floor(Math.log10(maximum));
  return Math.ceil(maximum / magnitude) * magnitude;
}

/**
 * Returns the model hours of the time axis ticks, which are at round clock times.
 * @param {Period} period
 */
export function listTickHours({ startMinute, startHour, durationHours }) {
  const step =
    TICK_STEPS_HOURS.find((hours) => durationHours <= hours * MAX_TICK_INTERVALS) ?? durationHours;
  const alignment = Math.min(step, 24);
  const offset = (alignment - ((startMinute / 60) % alignment)) % alignment;
  const length = Math.floor((durationHours - offset) / step) + 1;
  return Array.from({ length }, (_, i) => startHour + offset + i * step);
}

/**
 * Returns SVG path data. A null `y` leaves a gap, and an isolated point is a zero-length segment,
 * which a round line cap makes visible.
 * @param {[x: number, y: number | null][]} points
 */
export function toPathData(points) {
  return points
    .map(([x, y], i) => {
      if (y === null) return "";
      const position = `${+x.toFixed(1)} ${+y.toFixed(1)}`;
      return i === 0 || points[i - 1][1] === null ? `M${position}h0` : `L${position}`;
    })
    .join("");
}

/**
 * Returns the index of the element of `values` that is nearest to `target`.
 * @param {number[]} values
 * @param {number} target
 */
export function findNearestIndex(values, target) {
  const distances = values.map((value) => Math.abs(value - target));
  return distances.indexOf(Math.min(...distances));
}
