// Single points of failure and connected components.

/** @import { Components, Criticality } from "../../model/types.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { Marker } from "../../map/markers.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchResult, fetchTotals, withParams } from "../../api/client.js";
import { status } from "../../api/status.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { fitBox } from "../../map/map.js";
import { createMarkers } from "../../map/markers.js";
import { toAssetTarget } from "../../model/target.js";
import { createMarkerCell, createTable } from "../../panels/lists.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { DARK, getHealthGrade, HEALTH_COLORS, WAVE_COLORS, WHITE } from "../../ui/palette.js";
import { createRankingTable, MAX_BADGES } from "./ranking-table.js";

const messages = text.planning;

/** @param {Query} query @param {AbortSignal} signal @returns {Promise<ToolResult>} */
export async function queryCriticality(query, signal) {
  const kind = query.get("kind") === "pipe" ? "pipe" : "asset";
  const request = withParams({ path: "criticality" }, { kind });
  /** @type {Criticality} */
  const { count, ranking, drawing, version } = await fetchResult(request, signal);
  /** @type {Marker[]} */
  const markers = ranking.map(({ id, lng, lat, lost, health }, i) => {
    const grade = getHealthGrade(health);
    const radius = 9 + 8 * Math.sqrt(lost / ranking[0].lost);
    const colors = {
      fill: grade === "unknown" ? WAVE_COLORS[1] : HEALTH_COLORS[grade],
      textColor: grade === "fair" ? DARK : WHITE,
      radius,
    };
    const description =
      grade === "unknown" ? messages.rank : messages.ranked(text.legend.health[grade]);
    return { kind, id, position: [lng, lat], badgeText: String(i + 1), badge: colors, description };
  });
  const hasHealth = ranking.some(({ health }) => health !== undefined);
  const rows = ranking.map(({ lost, dry_customers, on_storage_customers, health }, i) => [
    createMarkerCell(markers[i]),
    ...[lost, dry_customers, on_storage_customers].map(formatNumber),
    ...(hasHealth ? [ui.createHealthLabel(health)] : []),
  ]);
  // The ranking is also empty if no asset has a source, which requires a warning.
  const unfed = count === 0 ? (await fetchTotals({ path: "components" }, signal)).unfed : 0;
  const poorHealthCount = ranking.filter(({ health }) => getHealthGrade(health) === "poor").length;
  const columns = [kind === "pipe" ? text.pipe : text.asset, ...messages.criticalityColumns];
  return {
    request,
    overlay: { drawing, markers: markers.slice(0, MAX_BADGES) },
    focus: getDrawingBox(drawing),
    pending: isStale(version),
    body: [
      ui.createHeadline(messages.criticalityHeadline(count)),
      unfed > 0 && ui.createNotice("warning", messages.unfed(unfed)),
      poorHealthCount > 0 &&
        ui.createNotice("warning", messages.inPoorHealth(poorHealthCount, ranking.length)),
      count > 0 &&
        createRankingTable(hasHealth ? [...columns, text.record.health] : columns, rows, count),
      ui.createNote(messages.criticalityNote, " ", text.outage.connectivityOnlyNote),
      ui.createNote(messages.version(version)),
    ],
  };
}

/** @param {Query} _ @param {AbortSignal} signal @returns {Promise<ToolResult>} */
export async function queryComponents(_, signal) {
  const request = { path: "components" };
  /** @type {Components} */
  const { count, components, unfed, drawing, version } = await fetchResult(request, signal);
  const markers = createMarkers(
    components.map(({ example }) => toAssetTarget(example)),
    messages.component,
  );
  const rows = components.map(({ size, customers, sources, example, extent }, i) => [
    createMarkerCell(
      markers[i],
      createElement(
        "button",
        { className: "target-button", onclick: () => fitBox(extent) },
        messages.componentLabel(example),
      ),
    ),
    formatNumber(size),
    formatNumber(customers),
    sources ? formatNumber(sources) : createElement("b", { className: "text-danger" }, "0"),
  ]);
  return {
    request,
    overlay: { drawing, markers: count > 1 ? markers : [] },
    focus: status.extent,
    pending: isStale(version),
    body: [
      ui.createHeadline(messages.pieces(count)),
      ui.createNotice(unfed ? "warning" : "info", messages.unfed(unfed)),
      createTable(messages.componentColumns, rows, count),
      ui.createNote(messages.version(version)),
    ],
  };
}

/**
 * Returns whether a result is stale. The server returns its cached analysis while it recomputes.
 * @param {number} version
 */
function isStale(version) {
  return version < status.version;
}
