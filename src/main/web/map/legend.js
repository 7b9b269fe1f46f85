/** @import { Layer } from "../model/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GroupStyle } from "../ui/palette.js" */
/** @import { Overlay, PointClass } from "./layer-renderer.js" */
/** @import { Marker } from "./markers.js" */

import { getTypeName, text } from "../i18n/catalog.js";
import { ASSET_TYPES, CLOSED_PATH } from "../model/symbols.js";
import { createElement, createSvgElement, getElement, setChildren } from "../ui/dom.js";
import { createBadge, createSymbol } from "../ui/icons.js";
import {
  DARK,
  GROUP_STYLES,
  getHealthGrade,
  HEALTH_COLORS,
  HEALTH_GRADES,
  PIPE_COLOR,
  WATER_COLOR,
  WHITE,
} from "../ui/palette.js";
import { listGroups } from "./layer-renderer.js";

/** Groups that the legend represents by their badges. */
export const BADGE_GROUPS = ["close", "restore", "keep_closed", "unsafe_to_open"];

/**
 * Renders legend entries for the features that are currently on the map.
 * @param {Layer} network
 * @param {Overlay} overlay
 * @param {PointClass[]} [pointClasses] replace the groups of `overlay`
 */
export function renderLegend({ assets, pipes, cells }, overlay, pointClasses) {
  const { drawing, markers = [], colorScale } = overlay;
  const groups = pointClasses ? [] : listGroups(drawing);
  /** @type {GroupStyle[]} */
  const styles = groups.map((group) => GROUP_STYLES[group]);
  const showsHealth =
    !pointClasses && !colorScale && (!groups.length || styles.some(({ halo }) => halo));
  const types = new Set(assets.map(({ type }) => type));
  const grades = new Set(assets.map(({ health }) => getHealthGrade(health)));
  const messages = text.legend;
  setChildren(
    getElement("legend-body"),
    createEntryList([
      ...createMarkerEntries(markers),
      ...createPointEntries(pointClasses ?? []),
      ...(colorScale?.classes ?? []).map((style) =>
        createLegendEntry(createSwatch(style), style.label),
      ),
      ...groups
        .filter((group) => !BADGE_GROUPS.includes(group))
        .toReversed()
        .map((group) => {
          const width =
            drawing[group].pipes.length && /** @type {GroupStyle} */ (GROUP_STYLES[group]).width;
          return createLegendEntry(
            createSwatch({ ...GROUP_STYLES[group], width }),
            text.groups[group],
          );
        }),
    ]),
    createEntryList([
      ...ASSET_TYPES.filter((type) => types.has(type)).map((type) =>
        createLegendEntry(createSymbol(type), getTypeName(type)),
      ),
      [...types].some((type) => !ASSET_TYPES.includes(type)) &&
        createLegendEntry(createSymbol(""), messages.otherType),
    ]),
    showsHealth &&
      createEntryList(
        HEALTH_GRADES.filter((grade) => grades.has(grade)).map((grade) =>
          createLegendEntry(createSwatch({ color: HEALTH_COLORS[grade] }), messages.health[grade]),
        ),
      ),
    createEntryList(
      cells?.length
        ? [
            createLegendEntry(createDensitySwatch(), messages.density),
            createLegendEntry(createSwatch({ color: WATER_COLOR, width: 3 }), messages.mains),
          ]
        : [
            createLegendEntry(createArrowSwatch(PIPE_COLOR), messages.oneWay),
            createLegendEntry(createArrowSwatch(WHITE), messages.twoWay),
            pipes.some(({ closed }) => closed) &&
              createLegendEntry(
                createSwatch({ color: DARK, width: 2, dash: [2, 3] }),
                messages.closedPipe,
              ),
            assets.some(({ closed }) => closed) &&
              createLegendEntry(
                createSwatchSvg(
                  createSvgElement("path", { d: CLOSED_PATH, stroke: DARK, "stroke-width": 2 }),
                ),
                messages.closed,
              ),
          ],
    ),
  );
}

/**
 * Returns one legend entry per distinct marker description.
 * @param {Marker[]} markers
 */
export function createMarkerEntries(markers) {
  return [...Map.groupBy(markers, ({ description }) => description)].map(
    ([description, [first]]) =>
      description && createLegendEntry(createBadge(first.badgeText, first.badge), description),
  );
}

/** @param {PointClass[]} pointClasses */
export function createPointEntries(pointClasses) {
  return pointClasses.map(({ label, color, radius }) => {
    const dot = createSvgElement("circle", { r: 1.4 * radius, fill: color, stroke: DARK });
    return createLegendEntry(createSwatchSvg(dot), label);
  });
}

/** @param {Child} sample @param {string} description */
export function createLegendEntry(sample, description) {
  return createElement("li", {}, sample, description);
}

/**
 * Returns a line sample in `style`, or a circle if the style has no width.
 * @param {GroupStyle} style
 */
export function createSwatch({ color, width, dash = [], casing, halo }) {
  if (!width && halo)
    return createSwatchSvg(
      createSvgElement("circle", { r: 7, fill: WHITE, stroke: color, "stroke-width": 3 }),
    );
  if (!width)
    return createSwatchSvg(createSvgElement("circle", { r: 6, fill: color, stroke: DARK }));
  const d = "M-12 0H12";
  return createSwatchSvg(
    casing && createSvgElement("path", { d, stroke: casing, "stroke-width": width + 3 }),
    createSvgElement("path", {
      d,
      stroke: color,
      "stroke-width": width,
      "stroke-dasharray": dash.join() || 0,
    }),
  );
}

/** @param {Child[]} items */
function createEntryList(items) {
  return items.some(Boolean) && createElement("ul", { className: "legend-entries" }, items);
}

/** @param {string} fill */
function createArrowSwatch(fill) {
  return createSwatchSvg(
    createSvgElement("path", { d: "M-12 0H12", stroke: PIPE_COLOR, "stroke-width": 2 }),
    createSvgElement("path", { d: "M6 0-4 4.5V-4.5Z", stroke: PIPE_COLOR, fill }),
  );
}

function createDensitySwatch() {
  return createSwatchSvg(
    [0.15, 0.35, 0.55].map((opacity, i) =>
      createSvgElement("rect", {
        x: 8 * i - 12,
        y: -6,
        width: 8,
        height: 12,
        fill: WATER_COLOR,
        opacity,
      }),
    ),
  );
}

/** @param {...Child} shapes */
function createSwatchSvg(...shapes) {
  return createSvgElement(
    "svg",
    { viewBox: "-12 -12 24 24", class: "symbol", "aria-hidden": "true" },
    shapes,
  );
}
