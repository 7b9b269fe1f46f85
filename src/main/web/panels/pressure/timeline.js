// The time slider, and the charts and map colors that follow it.

/** @import { PressureChart } from "../../model/pressure-types.js" */
/** @import { CompletedSimulation } from "./findings.js" */

import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { createElement } from "../../ui/dom.js";
import { GROUP_STYLES, WATER_COLOR } from "../../ui/palette.js";
import { createSection } from "../lists.js";
import { formatHour, formatMeters } from "./findings.js";
import { MapColoring } from "./map-coloring.js";
import { createTimeChart } from "./time-chart.js";

const messages = text.pressure.chart;

/** The other tank charts are in a collapsed section. */
const VISIBLE_TANK_CHARTS = 2;

const STYLES = {
  simulated: { color: WATER_COLOR, width: 2.2 },
  normal: { color: "#74899a", width: 1.5, dash: [3, 4] },
  out: { color: GROUP_STYLES.dry.color, width: 2.5 },
  low: { color: GROUP_STYLES.low.color, width: 1.8, dash: [5, 4] },
};

/**
 * @param {CompletedSimulation} simulation
 * @param {PressureChart} chart has at least one sample
 * @param {AbortSignal} signal
 */
export function createTimeline(simulation, chart, signal) {
  const { pressure, period } = simulation;
  const hours = chart.times_h;
  const slider = createElement("input", {
    type: "range",
    id: "pressure-time",
    max: String(hours.length - 1),
    ariaLabel: messages.time,
  });
  const clock = createElement("b");
  const coloring =
    pressure.method === "hydraulic" ? new MapColoring(simulation, signal) : undefined;

  /** @param {number} index @param {boolean} colorMap */
  const showSample = (index, colorMap = true) => {
    slider.value = String(index);
    clock.textContent = slider.ariaValueText = formatHour(period, hours[index]);
    for (const timeChart of [...customerCharts, ...tankCharts]) timeChart.showSample(index);
    coloring?.showSample(index, colorMap);
  };
  const shared = { period, hours, onSelect: showSample, formatValue: formatMeters };
  const customerCharts = [
    (chart.customers_low ?? chart.customers_out).some(Boolean) && {
      title: messages.customers,
      series: listCustomerSeries(chart),
      formatValue: formatNumber,
    },
    chart.lowest_pressure_m?.length && {
      title: messages.lowestPressure,
      series: listComparedSeries(chart.lowest_pressure_m, chart.baseline_pressure_m ?? []),
      threshold: pressure.min_pressure_m,
    },
  ].flatMap((options) => (options ? [createTimeChart({ ...shared, ...options })] : []));
  const tankCharts = (chart.tanks ?? []).map((tank) =>
    createTimeChart({
      ...shared,
      title: messages.tankLevel(tank.id),
      series: listComparedSeries(tank.level_m, tank.baseline_level_m),
      minimum: tank.min_level_m,
      capacity: tank.max_level_m,
    }),
  );
  if (!coloring && !customerCharts.length) return undefined;
  slider.oninput = slider.onclick = () => showSample(slider.valueAsNumber);
  const affected = chart.customers_low ?? chart.customers_out;
  showSample(affected.indexOf(Math.max(...affected)), false);

  const tankFigures = tankCharts.map(({ element }) => element);
  const otherTanks = tankFigures.splice(VISIBLE_TANK_CHARTS);
  return createElement(
    "div",
    { className: "timeline" },
    createElement("div", { className: "time-slider" }, clock, slider),
    coloring?.element,
    customerCharts.map(({ element }) => element),
    tankFigures,
    otherTanks.length > 0 &&
      createSection(messages.moreTanks, { count: otherTanks.length }, otherTanks),
  );
}

/** @param {PressureChart} chart */
function listCustomerSeries({ customers_out, customers_low }) {
  return [
    { label: messages.out, values: customers_out, style: STYLES.out },
    ...(customers_low ? [{ label: messages.low, values: customers_low, style: STYLES.low }] : []),
  ];
}

/** @param {number[]} simulated @param {number[]} baseline */
function listComparedSeries(simulated, baseline) {
  return [
    { label: messages.simulated, values: simulated, style: STYLES.simulated },
    { label: messages.normal, values: baseline, style: STYLES.normal },
  ];
}
