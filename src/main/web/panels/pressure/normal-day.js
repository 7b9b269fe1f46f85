// An asset's pressure, or a tank's level, over a day with nothing failed.

/** @import { NormalDay } from "../../model/pressure-types.js" */
/** @import { Period } from "../../model/simulation-settings.js" */

import { fetchJson } from "../../api/client.js";
import { fetchModel } from "../../api/simulation.js";
import { text } from "../../i18n/catalog.js";
import { toClockTime } from "../../model/simulation-settings.js";
import { createErrorNotice, createNote } from "../../ui/components.js";
import { createElement, setChildren } from "../../ui/dom.js";
import { WATER_COLOR } from "../../ui/palette.js";
import { formatMeters } from "./findings.js";
import { createTimeChart } from "./time-chart.js";

const messages = text.pressure.normalDay;

/**
 * Returns an element that is filled later. It stays empty if the network has no hydraulic model.
 * @param {string} assetId
 * @param {AbortSignal} signal
 */
export function createNormalDay(assetId, signal) {
  const container = createElement("div", { className: "normal-day", ariaBusy: "true" });
  loadChart(assetId, signal)
    .catch((error) => [createElement("b", {}, messages.pressure), createErrorNotice(error)])
    .then((content) => setChildren(container, content).removeAttribute("aria-busy"));
  return container;
}

/** @param {string} assetId @param {AbortSignal} signal */
async function loadChart(assetId, signal) {
  const model = await fetchModel({ limit: "1" }, signal);
  if (model.method !== "hydraulic") return undefined;
  /** @type {NormalDay} */
  const day = await fetchJson({ path: "normal", params: [["id", assetId]] }, signal);
  const { times_h: hours, pressure_m: values, min_level_m: minimum, max_level_m: capacity } = day;
  if (!hours || !values) return undefined;
  const period = { startMinute: model.start_clock_s / 60, startHour: 0, durationHours: 24 };
  const clock = createElement("span");
  /** @param {number} index */
  const showSample = (index) => {
    clock.textContent = toClockTime(period, hours[index]).time;
    chart.showSample(index);
  };
  const chart = createTimeChart({
    title: capacity === undefined ? messages.pressure : messages.level,
    period,
    hours,
    series: [{ label: clock, values, style: { color: WATER_COLOR, width: 2.2 } }],
    formatValue: formatMeters,
    minimum,
    capacity,
    onSelect: showSample,
  });
  const currentHour = Math.floor((new Date().getHours() - period.startMinute / 60 + 24) % 24);
  showSample(Math.max(hours.indexOf(currentHour), 0));
  return [chart.element, createNote(formatRange(period, hours, values))];
}

/** @param {Period} period @param {number[]} hours @param {(number | null)[]} values */
function formatRange(period, hours, values) {
  const connected = values.filter((value) => value !== null);
  const extremes = [Math.min(...connected), Math.max(...connected)];
  const formatTime = (/** @type {number} */ value) =>
    toClockTime(period, hours[values.indexOf(value)]).time;
  return [
    connected.length > 0 &&
      messages.range(...extremes.flatMap((value) => [value, formatTime(value)])),
    connected.length < values.length && messages.cutOff(values.length - connected.length),
  ]
    .filter(Boolean)
    .join(" ");
}
