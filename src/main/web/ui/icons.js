/** @import { BadgeStyle } from "./palette.js" */

import { getSymbolPath } from "../model/symbols.js";
import { createElement, createSvgElement } from "./dom.js";
import { DARK, getHealthGrade, HEALTH_COLORS } from "./palette.js";

/** Stroke paths in a 24 × 24 view box. */
const ICONS = {
  explore: "M5 3l14 8-6.5 1.5L10 19Z",
  area: "M4 8l9-4 7 6-3 10H7Z",
  break: "M2 9h7l2 3-2 3H2M22 9h-8l2 3-2 3h8M12 3v2M8 4l1 2M16 4l-1 2",
  incidents: "M9 3h6v4H9ZM9 5H5v16h14V5h-4M9 14l2 2 4-5",
  edit: "M4 20l1-4L16 5l3 3L8 19ZM14 7l3 3",
  storm: "M7 16a4 4 0 0 1-.5-8 5.5 5.5 0 0 1 10.6-.9A4.5 4.5 0 0 1 17.5 16M13 11l-3 5h4l-3 5",
  planning: "M4 20h16M6 20V6M11 20V10M16 20v-6",
  console: "M5 7l5 5-5 5M13 18h6",
  import: "M12 15V4M8 8l4-4 4 4M4 15v5h16v-5",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7Z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  undo: "M8 5l-4 4 4 4M4 9h10a5 5 0 0 1 0 10h-3",
  remove: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  circle: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
  rectangle: "M4 6h16v12H4Z",
  polygon: "M4 8l9-4 7 6-3 10H7Z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function createIcon(name) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" };
  return createSvgElement("svg", attributes, createSvgElement("path", { d: ICONS[name] }));
}

/**
 * Returns the map symbol of an asset type, as an SVG element.
 * @param {string} type
 * @param {number} [health]
 */
export function createSymbol(type, health) {
  const attributes = { viewBox: "-12 -12 24 24", class: "symbol", "aria-hidden": "true" };
  const fill = health === undefined ? "#dde3e8" : HEALTH_COLORS[getHealthGrade(health)];
  return createSvgElement(
    "svg",
    attributes,
    createSvgElement("path", { d: getSymbolPath(type), fill, stroke: DARK }),
  );
}

/**
 * Returns a map badge as an HTML element.
 * @param {string} badgeText
 * @param {BadgeStyle} colors
 */
export function createBadge(badgeText, { fill, textColor }) {
  const element = createElement("span", { className: "badge" }, badgeText);
  Object.assign(element.style, { background: fill, color: textColor });
  return element;
}
