// The simulation settings in the URL, and their conversion from clock time to model time.

/** @import { HydraulicModel } from "./pressure-types.js" */

import { Query } from "./url-state.js";

/** `start` is `HH:MM`, `hours` is the duration, and each `level` is `TANK_ID:METERS`. */
const SETTING_KEYS = ["start", "hours", "level"];

const MINUTES_PER_DAY = 1440;

/** The default start is rounded down to this, so that consecutive plans share a cached baseline. */
const START_STEP_MINUTES = 15;

/**
 * The simulated interval.
 * @typedef {object} Period
 * @property {number} startMinute local clock time, in minutes from midnight
 * @property {number} startHour the same instant, in hours from the model's time 0
 * @property {number} durationHours
 */

/**
 * Returns the period of `query`. A malformed `start` or `hours` gives NaN.
 * @param {Query} query
 * @param {HydraulicModel} model
 * @param {number} defaultHours
 * @param {Date} now
 * @returns {Period}
 */
export function readPeriod(query, model, defaultHours, now) {
  const [start, hours] = [query.get("start"), query.get("hours")];
  const nowMinute = 60 * now.getHours() + now.getMinutes();
  const startMinute =
    start === undefined ? nowMinute - (nowMinute % START_STEP_MINUTES) : parseClockTime(start);
  return {
    startMinute,
    startHour: ((startMinute - model.start_clock_s / 60 + MINUTES_PER_DAY) % MINUTES_PER_DAY) / 60,
    durationHours:
      hours === undefined ? Math.min(defaultHours, model.limits.max_duration_h) : Number(hours),
  };
}

/**
 * Returns the levels of `query` in meters, by tank id. A malformed level gives NaN.
 * @param {Query} query
 */
export function readTankLevels(query) {
  return new Map(
    query.getAll("level").map((value) => {
      const [, id = value, level] = /^(.*):([^:]+)$/s.exec(value) ?? [];
      return [id, Number(level)];
    }),
  );
}

/**
 * Returns `query` with its settings replaced by `settings`. They precede the other parameters,
 * because undo removes the last parameter.
 * @param {Query} query
 * @param {string[][]} [settings] by default, those of `query`
 */
export function withSettings(query, settings = query.filterParams(...SETTING_KEYS)) {
  const others = query.params.filter(([key]) => !SETTING_KEYS.includes(key));
  return new Query(query.tool, [...settings, ...others]);
}

/**
 * Returns the clock time of a model hour, and its calendar day: 1 is the day of the start.
 * @param {Period} period
 * @param {number} hour from the model's time 0
 */
export function toClockTime({ startMinute, startHour }, hour) {
  const minute = Math.round(startMinute + 60 * (hour - startHour));
  const time = [Math.floor(minute / 60) % 24, minute % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
  return { time, day: 1 + Math.floor(minute / MINUTES_PER_DAY) };
}

/** @param {string} time `HH:MM` */
function parseClockTime(time) {
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(time) ?? [];
  return 60 * Number(hours) + Number(minutes);
}
