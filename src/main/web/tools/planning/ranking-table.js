// The table, markers and notices that the rankings share.

/** @import { RankingNotice } from "../../model/planning-types.js" */
/** @import { Target } from "../../model/target.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { Marker } from "../../map/markers.js" */
/** @import { Child } from "../../ui/dom.js" */

import { text } from "../../i18n/catalog.js";
import { createMarkerCell, createTable } from "../../panels/lists.js";
import { createNotice } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createNameLabel } from "../../ui/names.js";
import { BADGES } from "../../ui/palette.js";

/** On a narrow screen, more badges would hide the network. */
export const MAX_BADGES = matchMedia("(width <= 720px)").matches ? 10 : 25;

const NOTICE_MESSAGES = new Map(Object.entries(text.rankingNotices));

/**
 * @param {Target} target
 * @param {{lng: number, lat: number}} row
 * @param {number} index zero-based
 * @param {string} description
 * @returns {Marker}
 */
export function createRankMarker(target, { lng, lat }, index, description) {
  const badgeText = String(index + 1);
  return { ...target, position: [lng, lat], badgeText, badge: BADGES.step, description };
}

/**
 * Returns a table cell with the badge of `marker` and a link to `query`.
 * @param {Marker} marker
 * @param {Query} query
 * @param {Child} [label]
 */
export function createLinkCell(marker, query, label = createNameLabel(marker)) {
  const link = createElement("a", { className: "target-button", href: query.hash }, label);
  return createMarkerCell(marker, link);
}

/**
 * Returns a table whose headings wrap, which leaves more width for ids.
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {number} total
 */
export function createRankingTable(headings, rows, total) {
  return createElement("div", { className: "ranking-table" }, createTable(headings, rows, total));
}

/** @param {RankingNotice[]} notices */
export function createRankingNotices(notices) {
  return notices.map(({ code, message }) =>
    createNotice(
      code === "no_more_sites" ? "info" : "warning",
      NOTICE_MESSAGES.get(code) ?? message,
    ),
  );
}
