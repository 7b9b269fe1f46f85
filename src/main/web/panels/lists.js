/** @import { Target } from "../model/target.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Marker } from "../map/markers.js" */

import { MAX_ROWS } from "../api/client.js";
import { text } from "../i18n/catalog.js";
import { formatNumber } from "../i18n/format.js";
import { centerOnTarget, openMenu } from "../map/pointer.js";
import { createNote } from "../ui/components.js";
import { createElement } from "../ui/dom.js";
import { createBadge } from "../ui/icons.js";
import { createNameLabel } from "../ui/names.js";

/**
 * Returns a collapsible panel section.
 * @param {string} title
 * @param {{count?: number, open?: boolean}} options
 * @param {...Child} content
 */
export function createSection(title, { count, open = false }, ...content) {
  const total =
    count !== undefined && createElement("span", { className: "count" }, formatNumber(count));
  const summary = createElement("summary", { id: `summary:${title}` }, title, total);
  return createElement("details", { id: `section:${title}`, open }, summary, content);
}

/**
 * Returns a button with the id and name of `target`, which centers the map on it.
 * @param {Target} target
 */
export function createTargetButton(target) {
  const onclick = async () => openMenu(await centerOnTarget(target));
  return createElement(
    "button",
    { className: "target-button", type: "button", onclick },
    createNameLabel(target),
  );
}

/**
 * Returns a table cell with the badge of `marker` and a button.
 * @param {Marker} marker
 * @param {Child} button
 */
export function createMarkerCell(marker, button = createTargetButton(marker)) {
  const badge = createBadge(marker.badgeText, marker.badge);
  return createElement("div", { className: "numbered" }, badge, button);
}

/** @param {...Child} cells */
export function createRow(...cells) {
  return createElement("li", {}, cells);
}

/**
 * @param {Child[]} items
 * @param {number} [total] row count of the complete result
 */
export function createList(items, total = items.length) {
  return [
    createElement("ul", { className: "rows" }, items),
    createTruncationNote(items.length, total),
  ];
}

/**
 * Returns a section that lists assets by id, or false if `count` is 0.
 * @param {string} title
 * @param {string[]} ids
 * @param {{count?: number, open?: boolean}} [options]
 */
export function createAssetSection(title, ids, { count = ids.length, open } = {}) {
  const rows = ids
    .slice(0, MAX_ROWS)
    .map((id) => createRow(createTargetButton({ kind: "asset", id })));
  return count > 0 && createSection(title, { count, open }, createList(rows, count));
}

/**
 * @param {string[]} headings the first column is text, the others are numeric
 * @param {Child[][]} rows
 * @param {number} [total]
 */
export function createTable(headings, rows, total = rows.length) {
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const createTableRow = (tag, cells) =>
    createElement("tr", {}, ...cells.map((cell) => createElement(tag, {}, cell)));
  const body = createElement("tbody", {}, ...rows.map((cells) => createTableRow("td", cells)));
  return [
    createElement("table", {}, createElement("thead", {}, createTableRow("th", headings)), body),
    createTruncationNote(rows.length, total),
  ];
}

/** @param {number} shownCount @param {number} total */
function createTruncationNote(shownCount, total) {
  return shownCount < total && createNote(text.truncatedList(shownCount, total));
}
