// Converts a simulation to the sentences that the panel and the crew sheet share. Has no DOM
// dependency.

/** @import { DataGap, Pressure, TankResult } from "../../model/pressure-types.js" */
/** @import { Period } from "../../model/simulation-settings.js" */
/** @import { Layer } from "../../model/types.js" */
/** @import { ApiRequest } from "../../api/client.js" */

import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { toClockTime } from "../../model/simulation-settings.js";
import { appendProperties } from "../property-count.js";

const messages = text.pressure;

/** A tank that empties at most this much earlier than in the baseline is not affected. */
const EMPTY_TOLERANCE_HOURS = 0.1;
const MAX_LISTED_TANKS = 4;

/**
 * @typedef {object} CompletedSimulation
 * @property {"completed"} state
 * @property {Pressure} pressure
 * @property {Period} period
 * @property {Map<string, number>} tankLevels the levels that the operator entered
 * @property {ApiRequest} request repeats the query with its simulation
 * @property {Layer & {count: number}} [lowLayer] the connected customers on low pressure, if any
 */

/**
 * @typedef {object} FailedSimulation
 * @property {"failed"} state
 * @property {Error} error
 * @property {ApiRequest} [request] set if the solver failed: the request itself is valid
 */

/** @typedef {{state: "pending"} | FailedSimulation | CompletedSimulation} Simulation */

/**
 * Returns the two lines under the headline. `severity` is `ok` only if a hydraulic simulation
 * completed, no connected customer has low pressure and no tank empties early.
 * @param {Simulation} simulation
 * @returns {{severity: "pending" | "unknown" | "alert" | "ok", title: string, detail: string}}
 */
export function getVerdict(simulation) {
  const { verdict } = messages;
  if (simulation.state === "pending")
    return { severity: "pending", title: verdict.pending, detail: verdict.pendingDetail };
  if (simulation.state === "failed")
    return { severity: "unknown", title: verdict.failed, detail: verdict.failedDetail };
  const { pressure, period } = simulation;
  const [firstTank] = listEmptiedTanks(pressure).map((tank) => formatEmptiedTank(tank, period));
  if (pressure.method !== "hydraulic") {
    const detail = firstTank ?? verdict.uncheckedDetail;
    return { severity: "unknown", title: verdict.unchecked, detail };
  }
  const { customers = 0, properties, critical = [] } = pressure.connected ?? pressure.summary ?? {};
  const outCount = (pressure.low_count ?? 0) - customers;
  const hasCustomersOut = outCount > 0;
  // `low` is truncated, and the chart has only whole hours, so either can miss a loss of pressure.
  const losesAllPressure =
    pressure.low?.some(({ out, lowest_pressure_m }) => !out && lowest_pressure_m <= 0) ||
    pressure.chart?.customers_out.some((count) => count > outCount);
  const title = customers
    ? (hasCustomersOut ? verdict.moreLow : verdict.low)(customers) +
      (losesAllPressure ? verdict.orNone : "") +
      verdict.critical(critical.length)
    : hasCustomersOut
      ? verdict.noMoreLow
      : verdict.noLow;
  const firstLow = pressure.low?.find(({ out }) => !out);
  const detail =
    firstTank ??
    (firstLow ? verdict.firstLow(formatHour(period, firstLow.first_h)) : formatPeriod(period));
  return {
    severity: customers || firstTank ? "alert" : "ok",
    title: appendProperties(title, { customers, properties }),
    detail: pressure.estimated?.length ? `${detail} ${verdict.estimated}` : detail,
  };
}

/**
 * Returns when pressure falls and tanks empty, the most customers out, and the water not delivered.
 * @param {CompletedSimulation} simulation
 */
export function listConsequences({ pressure, period }) {
  if (pressure.method === "none") return [];
  const tanks = listEmptiedTanks(pressure);
  const { unserved_m3: unserved, baseline_unserved_m3: baseline = 0 } = pressure;
  const sentences = tanks.slice(0, MAX_LISTED_TANKS).map((tank) => formatEmptiedTank(tank, period));
  if (tanks.length > sentences.length)
    sentences.push(messages.moreTanksEmpty(tanks.length - sentences.length));
  if (!tanks.length && pressure.tanks?.length)
    sentences.push(messages.noTankEmpties(period.durationHours));
  const firstLow = pressure.low?.find(({ out }) => !out);
  if (firstLow) sentences.unshift(messages.firstLow(formatHour(period, firstLow.first_h)));
  const { times_h: hours = [], customers_out: countsOut = [] } = pressure.chart ?? {};
  const peakOut = Math.max(0, ...countsOut);
  if (peakOut > 0)
    sentences.push(
      messages.peakOut(peakOut, formatHour(period, hours[countsOut.indexOf(peakOut)])),
    );
  if (unserved !== undefined) {
    const comparison = baseline >= 0.05 ? ` ${messages.baselineUnserved(baseline)}` : "";
    sentences.push(messages.unserved(unserved) + comparison);
  }
  return sentences;
}

/**
 * Returns what the data lacks, and what was estimated instead.
 * @param {Pick<Pressure, "method" | "missing" | "estimated">} pressure
 */
export function listLimitations({ method, missing = [], estimated = [] }) {
  return [
    ...(method === "volume" ? [messages.volumeMethod] : []),
    ...(method === "none" ? [messages.noMethod] : []),
    ...(missing.length ? [messages.missing(missing.map(formatGap))] : []),
    ...(estimated.length ? [messages.estimated(estimated.map(formatGap))] : []),
  ];
}

/**
 * Returns the settings that the result depends on.
 * @param {CompletedSimulation} simulation
 */
export function listAssumptions({ pressure, period, tankLevels }) {
  if (pressure.method === "none") return [];
  const levels = [...tankLevels].map(([id, level]) => `${id} ${formatMeters(level)}`);
  return [
    formatPeriod(period),
    ...(levels.length ? [messages.enteredLevels(levels)] : []),
    ...(!levels.length && pressure.tanks?.length ? [messages.normalLevels] : []),
    ...(pressure.method === "hydraulic" ? [messages.threshold(pressure.min_pressure_m)] : []),
  ];
}

/**
 * Formats a model hour as clock time, with the day if it is after the day of the start.
 * @param {Period} period
 * @param {number} hour
 */
export function formatHour(period, hour) {
  const { time, day } = toClockTime(period, hour);
  return day > 1 ? messages.clockTimeOnDay(time, day) : time;
}

/** @param {number} meters */
export function formatMeters(meters) {
  return `${formatNumber(meters)}\u00a0m`;
}

/** @param {Period} period */
function formatPeriod(period) {
  return messages.period(formatHour(period, period.startHour), period.durationHours);
}

/**
 * Returns the tanks that empty earlier than in the baseline.
 * @param {Pressure} pressure
 */
function listEmptiedTanks({ tanks = [] }) {
  return tanks.filter(
    ({ empty_h = Infinity, baseline_empty_h = Infinity }) =>
      empty_h < baseline_empty_h - EMPTY_TOLERANCE_HOURS,
  );
}

/** @param {TankResult} tank @param {Period} period */
function formatEmptiedTank({ id, empty_h = 0 }, period) {
  return messages.tankEmpties(id, empty_h - period.startHour, formatHour(period, empty_h));
}

/** @param {DataGap} gap */
function formatGap({ kind, field, count, example }) {
  const name = messages.fields[field] ?? field;
  return count
    ? messages.gap[kind](name, count, example ? messages.gap.example(example) : "")
    : name;
}
