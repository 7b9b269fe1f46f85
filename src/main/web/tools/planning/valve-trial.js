// An isolation with proposed valves, compared with today's. It is not part of Main break, so that
// no crew sheet or incident can list a valve that does not exist.

/** @import { ValveSite } from "../../model/planning-types.js" */
/** @import { Target } from "../../model/target.js" */
/** @import { Isolation } from "../../model/types.js" */
/** @import { Choice } from "../../model/url-state.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchResult, fetchTotals } from "../../api/client.js";
import { unionBoxes } from "../../geo/box.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { createMarkers } from "../../map/markers.js";
import { toAssetTarget } from "../../model/target.js";
import { Query, toParam, toTarget } from "../../model/url-state.js";
import { createList, createRow, createTargetButton } from "../../panels/lists.js";
import { createWarningNotices, formatTotals } from "../../panels/outage-summary.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createBadge } from "../../ui/icons.js";
import { BADGES } from "../../ui/palette.js";
import { BREAK_KEYS, FOCUS_GROUPS, formatSourcesWarning } from "../break/plan.js";

const messages = text.valveSites;

/** @param {Query} query @param {ValveSite[]} sites */
export function createTrialQuery(query, sites) {
  return query
    .withParam("add_valve", ...sites.map(({ pipe }) => pipe))
    .withParam("add_valve_at", ...sites.map(({ asset }) => asset));
}

/** @param {Query} query */
export function removeTrial(query) {
  return new Query(query.tool, query.filterParams("show", "count"));
}

/** @param {Query} query @param {Target} target @returns {Choice[]} */
export function getTrialChoices(query, target) {
  if (listNewValves(query).has(target.id)) return [];
  const next = query
    .withParam("id")
    .withParam("pipe")
    .withParam(...toParam(target));
  return [{ label: messages.breakHere, query: next, isDefault: true }];
}

/** @param {Query} query @param {AbortSignal} signal @returns {Promise<ToolResult>} */
export async function queryTrial(query, signal) {
  const comparisons = await Promise.all(
    listBreakParams(query).map((param) => compareIsolations(query, param, signal)),
  );
  const [{ target, request, before, after }] = comparisons.sort((a, b) => b.benefit - a.benefit);
  const newValves = listNewValves(query);
  const valves = createMarkers(after.close.map(toAssetTarget), text.groups.close).map((marker) =>
    newValves.has(marker.id)
      ? { ...marker, badge: BADGES.open, description: messages.marker }
      : marker,
  );
  const broken = createMarkers([target], text.break.markers.broken, BADGES.broken, () => "×");
  /** @param {string} label @param {Isolation} isolation */
  const createTile = (label, { summary, close }) =>
    ui.createStat(
      label,
      formatNumber(summary.out.customers),
      formatTotals(summary.out),
      summary.on_storage.customers > 0 && text.explore.onStorage(summary.on_storage.customers),
      text.break.closeValves(close.length),
    );
  const rows = valves.map((marker) =>
    createRow(
      createBadge(marker.badgeText, marker.badge),
      createElement("div", {}, newValves.get(marker.id) ?? createTargetButton(marker)),
    ),
  );
  return {
    request,
    overlay: { drawing: after.drawing, markers: [...broken, ...valves] },
    focus: unionBoxes(FOCUS_GROUPS.map((group) => after.drawing[group]?.extent)),
    body: [
      ui.createHeadline(
        messages.trialHeadline(
          target.id,
          after.summary.out.customers,
          before.summary.out.customers,
        ),
      ),
      ui.createNotice("info", messages.trialNote(newValves.size)),
      after.sources_inside.length > 0 &&
        ui.createNotice("error", formatSourcesWarning(after.sources_inside)),
      createWarningNotices(after),
      ui.createStatGrid(
        createTile(messages.before, before),
        createTile(messages.after(newValves.size), after),
      ),
      rows.length > 0 && createList(rows),
      ui.createNote(messages.trialHint, " ", text.outage.connectivityOnlyNote),
    ],
  };
}

/**
 * Returns the break in `query` or, by default, one on each side of the last new valve: a valve
 * often benefits only one side.
 * @param {Query} query
 */
function listBreakParams(query) {
  const params = query.filterParams(...BREAK_KEYS).slice(0, 1);
  if (params.length) return params;
  return [
    ["pipe", query.getAll("add_valve").at(-1) ?? ""],
    ["id", query.getAll("add_valve_at").at(-1) ?? ""],
  ];
}

/** @param {Query} query @param {string[]} breakParam @param {AbortSignal} signal */
async function compareIsolations(query, breakParam, signal) {
  const params = [breakParam, ...query.filterParams("add_valve", "add_valve_at")];
  const request = { path: "isolate", params };
  /** @type {[Isolation, Isolation]} */
  const [before, after] = await Promise.all([
    fetchTotals({ path: "isolate", params: [breakParam] }, signal),
    fetchResult(request, signal),
  ]);
  const benefit = before.summary.out.customers - after.summary.out.customers;
  return { target: toTarget(breakParam), request, before, after, benefit };
}

/**
 * Returns the label of each new valve, by the id that the server gives it.
 * @param {Query} query
 */
function listNewValves(query) {
  const assets = query.getAll("add_valve_at");
  return new Map(
    query
      .getAll("add_valve")
      .map((pipe, i) => [`new:${pipe}:${assets[i]}`, messages.newValve(pipe, assets[i] ?? "")]),
  );
}
