// Converts an isolation result to markers and totals. Has no DOM dependency.

/** @import { Target } from "../../model/target.js" */
/** @import { AssetTotals, Isolation } from "../../model/types.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { Marker } from "../../map/markers.js" */

import { text } from "../../i18n/catalog.js";
import { createMarkers } from "../../map/markers.js";
import { includesTarget, toAssetTarget } from "../../model/target.js";
import { toTarget } from "../../model/url-state.js";
import { BADGES } from "../../ui/palette.js";

export const BREAK_KEYS = ["id", "pipe"];
export const STUCK_KEYS = ["skip"];
export const OPEN_KEYS = ["open", "open_pipe"];

/** The groups that the map and the crew sheet frame: where a crew works, not the whole outage. */
export const FOCUS_GROUPS = ["segment", "close", "keep_closed", "unsafe_to_open", "open"];

/** Maximum ids listed in a sentence. Above it, only the count is shown. */
export const MAX_LISTED_IDS = 8;

/** Badge texts of back-feeds, which the server returns in descending benefit. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * @typedef {Record<"broken" | "close" | "unsafe" | "keepClosed" | "stuck" | "opened" | "backFeeds",
 *   Marker[]>} Plan
 */

/**
 * Returns the markers that the map, the panel and the crew sheet share. Only the server decides
 * what is safe: an opening in `unsafe_to_open` is listed there, and under no other heading.
 * @param {Query} query
 * @param {Isolation} isolation
 * @returns {Plan}
 */
export function createPlan(query, { close, restore, keep_closed, open, unsafe_to_open }) {
  const labels = { ...text.groups, ...text.break.markers };
  const listTargets = (/** @type {string[]} */ keys) => query.filterParams(...keys).map(toTarget);
  // In the order of the query, so that a further opening does not change the earlier letters.
  const opened = listTargets(OPEN_KEYS).filter((target) => includesTarget(open, target));
  const keepClosed = keep_closed.filter((target) => !includesTarget(unsafe_to_open, target));
  const getLetter = (/** @type {number} */ i) => LETTERS[i] ?? "+";
  const getNextLetter = (/** @type {number} */ i) => getLetter(opened.length + i);
  return {
    broken: createMarkers(listTargets(BREAK_KEYS), labels.broken, BADGES.broken, () => "×"),
    close: createMarkers(close.map(toAssetTarget), labels.close),
    unsafe: createMarkers(unsafe_to_open, labels.unsafe_to_open, BADGES.unsafe, () => "Ø"),
    keepClosed: createMarkers(keepClosed, labels.keep_closed, BADGES.keepClosed, () => "="),
    stuck: createMarkers(listTargets(STUCK_KEYS), labels.stuck, BADGES.stuck, () => "!"),
    opened: createMarkers(opened, labels.opened, BADGES.open, getLetter),
    backFeeds: createMarkers(restore, labels.backFeed, BADGES.backFeed, getNextLetter),
  };
}

/**
 * Returns the totals after the plan is executed. `out` is `total_out`, which is constant
 * while the crew records valves as closed. `already_on_storage` can overlap `out`, so only its
 * critical sites, which have ids, are merged into `on_storage`.
 * @param {Isolation} isolation
 */
export function sumOutages({ summary }) {
  const out = summary.total_out;
  const criticalOut = new Set(out.critical);
  const stillOnStorage = summary.already_on_storage.critical.filter((id) => !criticalOut.has(id));
  const critical = [...summary.on_storage.critical, ...stillOnStorage];
  return { out, on_storage: { ...summary.on_storage, critical } };
}

/**
 * Returns the valves added and removed between two results, and the change in customers out.
 * @param {Isolation} before
 * @param {Isolation} after
 */
export function diffIsolations(before, after) {
  const [closeBefore, closeAfter] = [new Set(before.close), new Set(after.close)];
  return {
    added: after.close.filter((valve) => !closeBefore.has(valve)),
    removed: before.close.filter((valve) => !closeAfter.has(valve)),
    customers: sumOutages(after).out.customers - sumOutages(before).out.customers,
  };
}

/** @param {string[]} sourceIds the sources and tanks inside the isolated segment */
export function formatSourcesWarning(sourceIds) {
  const messages = text.break;
  return messages.sourcesInside(
    sourceIds.length > MAX_LISTED_IDS ? messages.sourceCount(sourceIds.length) : sourceIds,
    sourceIds.length,
  );
}
