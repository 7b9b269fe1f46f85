// Explore tool: the record, traces and outage of one asset or pipe.

/** @import { Impact, Outage, Trace, Upstream } from "../../model/types.js" */
/** @import { ApiRequest } from "../../api/client.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Tool, ToolResult } from "../tool.js" */

import { ApiError, fetchResult, fetchTotals } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatDollars, formatFlow, formatNumber } from "../../i18n/format.js";
import { createTargetQuery, Query, toParam, toTarget } from "../../model/url-state.js";
import { createAssetSection } from "../../panels/lists.js";
import {
  createOutageSections,
  createOutageStats,
  createWarningNotices,
  formatCustomersOut,
  formatTotals,
} from "../../panels/outage-summary.js";
import { createNormalDay } from "../../panels/pressure/normal-day.js";
import { appendProperties, formatProperties } from "../../panels/property-count.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createNameLabel } from "../../ui/names.js";
import { BADGES } from "../../ui/palette.js";
import { loadRecord } from "./record.js";
import { createWaveChart } from "./wave-chart.js";

const messages = text.explore;

/** @type {Tool} */
export const exploreTool = {
  renderControls(query) {
    const target = getTarget(query);
    if (!target)
      return [
        ui.createIntro(messages),
        createElement("ul", { className: "tips" }, messages.tips.map(createTip)),
      ];
    const title = createElement("h2", { className: "title" }, createNameLabel(target));
    const isolate = ui.createQueryButton(text.isolate, createTargetQuery("break", target), {
      variant: "primary",
    });
    const clear = ui.createRemoveButton(text.close, new Query("explore"));
    return [
      createElement("header", { className: "panel-header" }, title, isolate, clear),
      target.kind === "asset" && ui.createSegmentedControl(query, "show", messages.views),
    ];
  },

  async executeQuery(query, signal) {
    const target = getTarget(query);
    if (!target) return undefined;
    const params = [toParam(target)];
    const view = target.kind === "pipe" ? "outage" : query.get("show");
    const queryView =
      view === "outage" ? queryOutage : view === "upstream" ? queryUpstream : queryDownstream;
    const [result, record] = await Promise.all([
      queryView(params, signal).catch(handleNoSupply),
      loadRecord(target, signal),
    ]);
    const normalDay = target.kind === "asset" && createNormalDay(target.id, signal);
    return { ...result, body: [result.body, normalDay, record] };
  },

  getChoices: (_, target) => [{ label: text.isolate, query: createTargetQuery("break", target) }],
};

/** @param {Query} query */
function getTarget(query) {
  return query.filterParams("id", "pipe").map(toTarget).at(0);
}

/**
 * Splits a phrase such as "25 assets" into its number and a smaller unit.
 * @param {string} phrase
 */
function createCountLabel(phrase) {
  const [count, unit] = phrase.split(" ");
  return [count, " ", createElement("span", { className: "unit" }, unit)];
}

/** @param {string[][]} params the contaminated asset or pipe */
function createContaminationButton(params) {
  const query = new Query("planning", [["show", "contamination"], ...params]);
  return ui.createButtonRow(
    ui.createQueryButton(text.contamination.open, query, { variant: "small" }),
  );
}

/** @param {string} sentence */
function createTip(sentence) {
  return createElement("li", {}, sentence);
}

/** @param {string[][]} params @param {AbortSignal} signal @returns {Promise<ToolResult>} */
async function queryDownstream(params, signal) {
  const request = { path: "impact", params };
  /** @type {[Impact, Outage | Error]} */
  const [impact, outage] = await Promise.all([
    fetchResult(request, signal),
    fetchTotals({ path: "outage", params }, signal).catch((error) => error),
  ]);
  const { count, summary } = impact;
  const { value, unpriced } = impact.impact;
  const hasPrice = unpriced < count;
  const downstreamStat = ui.createStat(
    messages.downstreamTitle,
    createCountLabel(text.assets(count)),
    hasPrice && messages.assetValue(formatDollars(value)),
    hasPrice && unpriced > 0 && messages.unpriced(unpriced),
    text.customers(summary.customers),
    formatProperties(summary),
    summary.demand_lps > 0 && formatFlow(summary.demand_lps),
  );
  const outageStat =
    outage instanceof Error
      ? ui.createStat(messages.outageTitle, "–")
      : ui.createStat(
          messages.outageTitle,
          createCountLabel(text.customers(outage.summary.out.customers)),
          messages.dryAssets(outage.counts.dry),
          formatTotals(outage.summary.out),
          outage.summary.on_storage.customers > 0 &&
            appendProperties(
              messages.onStorage(outage.summary.on_storage.customers),
              outage.summary.on_storage,
            ),
        );
  const totals = [
    ui.createStatGrid(downstreamStat, outageStat),
    impact.direction === "estimated" &&
      ui.createNotice("warning", text.contamination.estimatedBlastRadius),
    createContaminationButton(params),
  ];
  return createTraceResult(request, impact, totals, [
    outage instanceof Error ? ui.createErrorNotice(outage) : createWarningNotices(outage),
    createAssetSection(text.groups.downstream, impact.downstream, { count }),
    ui.createNote(messages.directions[impact.direction], " ", text.outage.connectivityOnlyNote),
  ]);
}

/** @param {string[][]} params @param {AbortSignal} signal @returns {Promise<ToolResult>} */
async function queryUpstream(params, signal) {
  const request = { path: "upstream", params };
  /** @type {Upstream} */
  const trace = await fetchResult(request, signal);
  const totals = ui.createStatGrid(
    ui.createStat(text.groups.upstream, createCountLabel(text.assets(trace.count))),
    ui.createStat(messages.sources, formatNumber(trace.sources.length)),
  );
  return createTraceResult(request, trace, totals, [
    createAssetSection(messages.sources, trace.sources, { open: true }),
    createAssetSection(text.groups.upstream, trace.upstream, { count: trace.count }),
    ui.createNote(messages.directions[trace.direction]),
  ]);
}

/**
 * @param {ApiRequest} request
 * @param {Trace} trace
 * @param {Child} totals
 * @param {Child} lists
 * @returns {ToolResult}
 */
function createTraceResult(request, { drawing, waves }, totals, lists) {
  return {
    request,
    overlay: { drawing, waveCount: waves.length },
    focus: getDrawingBox(drawing),
    body: [totals, waves.length > 0 && createWaveChart(waves), lists],
  };
}

/** @param {string[][]} params @param {AbortSignal} signal @returns {Promise<ToolResult>} */
async function queryOutage(params, signal) {
  const request = { path: "outage", params };
  /** @type {Outage} */
  const outage = await fetchResult(request, signal);
  const markers = params.map((param) => ({
    ...toTarget(param),
    badgeText: "×",
    badge: BADGES.step,
  }));
  return {
    request,
    overlay: { drawing: outage.drawing, markers },
    // Selecting a pipe usually precedes its isolation, so the map does not move.
    focus: markers[0].kind === "asset" ? getDrawingBox(outage.drawing) : undefined,
    body: [
      ui.createHeadline(messages.outageHeadline(formatCustomersOut(outage))),
      createOutageStats(outage),
      createContaminationButton(params),
      createOutageSections(outage),
      ui.createNote(text.outage.connectivityOnlyNote),
    ],
  };
}

/**
 * Converts a `no_supply` error to a notice, so that the record is still shown. Rethrows any other.
 */
function handleNoSupply(/** @type {unknown} */ error) {
  if (!(error instanceof ApiError && error.code === "no_supply")) throw error;
  return { body: ui.createErrorNotice(error) };
}
