/** @import { Period } from "../../model/simulation-settings.js" */
/** @import { GroupStyle } from "../../ui/palette.js" */

import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { createSwatch } from "../../map/legend.js";
import { toClockTime } from "../../model/simulation-settings.js";
import { createElement, createSvgElement } from "../../ui/dom.js";
import { findNearestIndex, getAxisMaximum, listTickHours, toPathData } from "./chart-scale.js";

/** The view box, and the edges of the plot area in it. */
const [WIDTH, HEIGHT] = [340, 92];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 324, 7, 74];

/** @typedef {{label: string | Node, values: (number | null)[], style: GroupStyle}} Series */

/**
 * Returns a line chart over `period`, and a function that moves its cursor to a sample and shows
 * that sample's values in the caption.
 * @param {object} options
 * @param {string} options.title
 * @param {Period} options.period
 * @param {number[]} options.hours the model hour of each sample
 * @param {Series[]} options.series the first is drawn on top
 * @param {(value: number) => string} options.formatValue
 * @param {number} [options.threshold] the area below it is shaded
 * @param {number} [options.minimum] the bottom of the axis
 * @param {number} [options.capacity] the axis includes it
 * @param {(index: number) => void} options.onSelect called on a click or a drag
 */
export function createTimeChart(options) {
  const { title, period, hours, series, formatValue, minimum = 0 } = options;
  const { threshold = minimum, capacity = 0 } = options;
  const maximum = getAxisMaximum([
    minimum + 1,
    threshold,
    capacity,
    ...series.flatMap(({ values }) => values),
  ]);
  const toX = (/** @type {number} */ hour) =>
    LEFT + ((RIGHT - LEFT) * (hour - period.startHour)) / period.durationHours;
  const toY = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * Math.max(value - minimum, 0)) / (maximum - minimum);

  const valueTicks = [minimum, maximum].map((value) => [
    createSvgElement("path", { class: "grid", d: `M${LEFT} ${toY(value)}H${RIGHT}` }),
    createSvgElement(
      "text",
      { x: LEFT - 4, y: toY(value) + 3, "text-anchor": "end" },
      formatNumber(value),
    ),
  ]);
  const timeTicks = listTickHours(period).map((hour) => [
    createSvgElement("path", { class: "grid", d: `M${toX(hour)} ${TOP}V${BOTTOM + 3}` }),
    createSvgElement(
      "text",
      { x: toX(hour), y: HEIGHT - 3, "text-anchor": "middle" },
      formatTick(period, hour),
    ),
  ]);
  const lines = series.toReversed().map(({ values, style }) =>
    createSvgElement("path", {
      class: "series",
      d: toPathData(values.map((value, i) => [toX(hours[i]), value === null ? null : toY(value)])),
      stroke: style.color,
      "stroke-width": style.width ?? 2,
      "stroke-dasharray": style.dash?.join() ?? 0,
    }),
  );
  const cursor = createSvgElement("path", { class: "cursor" });
  const plot = createSvgElement(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    createSvgElement("path", {
      class: "threshold",
      d: `M${LEFT} ${toY(threshold)}H${RIGHT}V${BOTTOM}H${LEFT}Z`,
    }),
    valueTicks,
    timeTicks,
    cursor,
    lines,
  );
  /** @param {MouseEvent} event */
  const selectSample = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    options.onSelect(findNearestIndex(hours.map(toX), ((clientX - left) * WIDTH) / width));
  };
  // Not `pointerdown`, which also starts a touch scroll of the panel.
  plot.onclick = selectSample;
  plot.onpointermove = (event) =>
    event.buttons && Math.abs(event.movementX) > Math.abs(event.movementY) && selectSample(event);

  const readouts = series.map(() => createElement("b"));
  const caption = createElement(
    "figcaption",
    {},
    createElement("b", {}, title),
    series.map(({ label, style }, i) =>
      createElement("span", {}, createSwatch(style), label, " ", readouts[i]),
    ),
  );
  return {
    element: createElement("figure", { className: "time-chart" }, caption, plot),
    /** @param {number} index */
    showSample(index) {
      cursor.setAttribute("d", `M${toX(hours[index])} ${TOP - 4}V${BOTTOM}`);
      for (const [i, { values }] of series.entries()) {
        const value = values[index];
        readouts[i].textContent = value === null ? "–" : formatValue(value);
      }
    },
  };
}

/**
 * Formats a tick as clock time. In a period of several days, midnight is the day's number.
 * @param {Period} period
 * @param {number} hour
 */
function formatTick(period, hour) {
  const { time, day } = toClockTime(period, hour);
  return period.durationHours > 24 && time === "00:00" ? text.pressure.chart.day(day) : time;
}
