// Proposed sites for new valves, with a chart of their cumulative benefit.

/** @import { ValveSites } from "../../model/planning-types.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { ToolResult, View } from "../tool.js" */

import { fetchResult } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber, formatPercent } from "../../i18n/format.js";
import { isSameTarget } from "../../model/target.js";
import * as ui from "../../ui/components.js";
import { createElement, createSvgElement } from "../../ui/dom.js";
import { MUTED_COLOR, WATER_COLOR } from "../../ui/palette.js";
import {
  createLinkCell,
  createRankingNotices,
  createRankingTable,
  createRankMarker,
} from "./ranking-table.js";
import { createTrialQuery, getTrialChoices, queryTrial, removeTrial } from "./valve-trial.js";

const messages = text.valveSites;

/** The chart's layout, in SVG user units. */
const [CHART_WIDTH, BAR_HEIGHT, LABEL_HEIGHT, MAX_BAR_STEP] = [340, 52, 15, 48];

/** @type {View} */
export const valveSitesView = {
  renderControls: (query) =>
    query.get("add_valve") &&
    ui.createButtonRow(
      ui.createQueryButton(messages.back, removeTrial(query), { variant: "small", icon: "undo" }),
    ),
  executeQuery: (query, signal) =>
    (query.get("add_valve") ? queryTrial : querySites)(query, signal),
  getChoices: (query, target) => (query.get("add_valve") ? getTrialChoices(query, target) : []),
};

/** @param {Query} query @param {AbortSignal} signal @returns {Promise<ToolResult>} */
async function querySites(query, signal) {
  const request = { path: "valve-sites", params: query.filterParams("count") };
  /** @type {ValveSites} */
  const { count, notices, mean_customers, sites, drawing, version } = await fetchResult(
    request,
    signal,
  );
  const markers = sites.map((site, i) =>
    createRankMarker({ kind: "pipe", id: site.pipe }, site, i, messages.marker),
  );
  const trials = sites.map((_, i) => createTrialQuery(query, sites.slice(0, i + 1)));
  const means = [mean_customers, ...sites.map((site) => site.mean_customers)];
  const rows = sites.map(({ pipe, asset }, i) => [
    createLinkCell(markers[i], trials[i], [
      createElement("b", {}, pipe),
      " ",
      createElement("span", { className: "name" }, messages.beside(asset)),
    ]),
    formatNumber(means[i + 1]),
    formatPercent(1 - means[i + 1] / mean_customers),
  ]);
  return {
    request,
    overlay: { drawing: {}, markers },
    focus: getDrawingBox(drawing),
    getChoices(target) {
      const index = markers.findIndex(
        (marker) =>
          isSameTarget(marker, target) && String(marker.position) === String(target.position),
      );
      return index < 0 ? undefined : [{ label: messages.tryValve, query: trials[index] }];
    },
    body: [
      ui.createHeadline(
        count
          ? messages.headline(count, mean_customers, means[means.length - 1])
          : messages.noSites,
      ),
      createRankingNotices(notices),
      count > 0 && [
        createBenefitChart(means),
        ui.createSegmentedControl(query, "count", messages.counts),
        ui.createNote(messages.hint),
        createRankingTable(messages.columns, rows, count),
      ],
      ui.createNote(messages.note, " ", text.planning.version(version)),
    ],
  };
}

/** @param {number[]} means the mean customers out, by number of new valves from 0 */
function createBenefitChart(means) {
  const step = Math.min(CHART_WIDTH / means.length, MAX_BAR_STEP);
  const labelInterval = Math.ceil(means.length / 11);
  const baseline = LABEL_HEIGHT + BAR_HEIGHT;
  const bars = means.map((mean, i) => {
    const height = (BAR_HEIGHT * mean) / means[0];
    const [x, y, width] = [(i + 0.1) * step, baseline - height, 0.8 * step];
    const center = x + width / 2;
    const label = formatNumber(mean < 100 ? mean : Math.round(mean));
    return [
      createSvgElement("rect", { x, y, width, height, fill: i ? WATER_COLOR : MUTED_COLOR }),
      i % labelInterval === 0 && [
        createSvgElement("text", { x: center, y: y - 3 }, label),
        createSvgElement("text", { x: center, y: baseline + LABEL_HEIGHT - 3 }, String(i)),
      ],
    ];
  });
  const viewBox = `-10 0 ${CHART_WIDTH + 20} ${baseline + LABEL_HEIGHT}`;
  return createElement(
    "figure",
    { className: "benefit-chart" },
    createSvgElement("svg", { viewBox, "aria-hidden": "true" }, bars),
    createElement("figcaption", {}, messages.chartCaption),
  );
}
