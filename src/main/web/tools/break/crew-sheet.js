// The printable crew sheet of a plan or an incident. It must be safe to follow on its own.

/** @import { ElementLocation } from "../../model/incident-types.js" */
/** @import { Box, Isolation, Layer } from "../../model/types.js" */
/** @import { Marker } from "../../map/markers.js" */
/** @import { Simulation } from "../../panels/pressure/findings.js" */

import { status } from "../../api/status.js";
import { findPosition } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatDateTime, formatPosition } from "../../i18n/format.js";
import { listDataWarnings } from "../../panels/data-warnings.js";
import { createLocationDetails, createLocationName } from "../../panels/location-labels.js";
import { createSheetSummary } from "../../panels/pressure/sheet-summary.js";
import { appendProperties } from "../../panels/property-count.js";
import { createElement } from "../../ui/dom.js";
import { createBadge } from "../../ui/icons.js";
import { createNameLabel } from "../../ui/names.js";
import { BADGES, WHITE } from "../../ui/palette.js";
import { sumOutages } from "./plan.js";
import { BLACK, createSheetMap } from "./sheet-map.js";

const messages = text.sheet;

/** Length in characters and height in CSS pixels of one headline line. */
const [HEADLINE_LENGTH, HEADLINE_HEIGHT] = [70, 24];

/** The same for a line of body text. */
const [LINE_LENGTH, LINE_HEIGHT] = [110, 15];

/** Heights in CSS pixels: the frame of a warning box, and a heading or a note with its margin. */
const [WARNING_FRAME_HEIGHT, HEADING_HEIGHT] = [34, 30];
const MAX_CRITICAL_SITES = 8;

/**
 * @typedef {object} SheetRow
 * @property {Marker} marker
 * @property {string} [instruction]
 * @property {boolean} [isDefault] the instruction is to close, which a compact list omits
 * @property {string} [mark] printed in the checkbox of a step that needs no action
 * @property {string} [time] when the step was performed
 */

/**
 * @typedef {object} SheetContent
 * @property {string} title
 * @property {string} headline
 * @property {string} [note]
 * @property {string[]} warnings
 * @property {Isolation} isolation
 * @property {ElementLocation[]} locations
 * @property {{title?: string, rows: SheetRow[]}[]} groups
 * @property {Marker[]} broken
 * @property {Marker[]} stuck
 * @property {Marker[]} mapMarkers besides `broken` and `stuck`
 * @property {Box} [focus]
 * @property {Layer} [network]
 * @property {number} [savedAt] set if the plan is an offline copy
 */

/**
 * @param {SheetContent} content
 * @param {Simulation} [simulation] absent if pressure is not checked
 */
export function createCrewSheet(content, simulation) {
  const { headline, note, isolation, locations, stuck, focus, network, savedAt } = content;
  const lowLayer = simulation?.state === "completed" && simulation.lowLayer;
  const drawing = { ...isolation.drawing, ...(lowLayer && { low: lowLayer }) };
  /** @param {Marker} marker @returns {Marker} */
  const toPrintMarker = (marker) => ({
    ...marker,
    position: findPosition(Object.values(drawing), marker),
    badge: getPrintBadge(marker),
  });
  const pressureSummary = simulation
    ? createSheetSummary(simulation)
    : createElement("p", {}, text.incidents.sheet.noPressure);
  const warnings = [
    ...(savedAt ? [text.offline.savedCopy(formatDateTime(new Date(savedAt)))] : []),
    ...(status.registry.available ? [] : [text.incidents.sheet.noAddresses]),
    ...listDataWarnings(isolation),
    ...content.warnings,
  ];
  const groups = content.groups.filter(({ rows }) => rows.length > 0);
  const rowCount = groups.flatMap(({ rows }) => rows).length;
  const { className, stepHeight } = getStepLayout(rowCount);
  const textHeight =
    [pressureSummary.textContent, ...warnings].reduce(
      (sum, paragraph) => sum + LINE_HEIGHT * Math.ceil(paragraph.length / LINE_LENGTH),
      LINE_HEIGHT,
    ) +
    WARNING_FRAME_HEIGHT * warnings.length +
    HEADING_HEIGHT *
      [note, stuck.length, ...groups.map(({ title }) => title)].filter(Boolean).length +
    Math.round(stepHeight * rowCount) +
    HEADLINE_HEIGHT * Math.floor(headline.length / HEADLINE_LENGTH);
  const markers = [...content.mapMarkers, ...content.broken, ...stuck].map(toPrintMarker);
  return [
    createSheetHeader(content.title, text.incidents.sheet.version(isolation.version)),
    createElement("h2", {}, headline),
    note && createElement("p", {}, note),
    pressureSummary,
    createElement(
      "p",
      { className: "inline-list" },
      content.broken.map((marker) => createBreakLabel(toPrintMarker(marker), locations)),
    ),
    warnings.map((warning) => createElement("p", { className: "danger" }, warning)),
    focus && network && createSheetMap({ drawing, markers }, network, focus, textHeight),
    groups.map(({ title, rows }) => [
      title && createElement("h3", {}, title),
      createElement(
        "ol",
        { className },
        rows.map((row) => createStepRow({ ...row, marker: toPrintMarker(row.marker) }, locations)),
      ),
    ]),
    stuck.length > 0 && createElement("p", {}, messages.stuck(stuck.map(({ id }) => id))),
    createOutageParagraphs(isolation),
    createElement(
      "footer",
      {},
      ...messages.signatures.map((label) => createElement("span", {}, label)),
    ),
  ];
}

/**
 * Returns the header of a printed page. `updatePrintTime` keeps its time current.
 * @param {string} title
 * @param {string} [detail]
 */
export function createSheetHeader(title, detail) {
  return createElement(
    "header",
    {},
    createElement("h1", {}, title),
    createElement(
      "p",
      {},
      "WaterGraph · ",
      createElement("b", { className: "print-time" }, formatPrintTime()),
      detail && ` · ${detail}`,
    ),
  );
}

/** Call on `beforeprint`: a sheet is rendered with its result, possibly hours earlier. */
export function updatePrintTime() {
  document.querySelector("#sheet .print-time")?.replaceChildren(formatPrintTime());
}

/**
 * Returns the rows of what must not be opened, and what must stay closed.
 * @param {{unsafe: Marker[], keepClosed: Marker[]}} markers
 * @returns {SheetRow[]}
 */
export function listRestrictionRows({ unsafe, keepClosed }) {
  return [...unsafe, ...keepClosed].map((marker) => ({ marker, instruction: marker.description }));
}

function formatPrintTime() {
  return text.incidents.sheet.printed(formatDateTime(new Date()));
}

/**
 * Returns a layout whose density increases with `rowCount`. Rows are never omitted: above about 70,
 * the list may continue on a second page.
 * @param {number} rowCount
 */
function getStepLayout(rowCount) {
  if (rowCount <= 9) return { className: "steps", stepHeight: 30 };
  if (rowCount <= 34) return { className: "steps compact", stepHeight: 9 };
  return { className: "steps compact dense", stepHeight: 4.5 };
}

/**
 * Returns a black badge for a valve to close, and a white one for any other marker.
 * @param {Marker} marker
 */
function getPrintBadge({ badge }) {
  const [fill, textColor] = badge === BADGES.step ? [BLACK, WHITE] : [WHITE, BLACK];
  return { fill, textColor, radius: 9 };
}

/**
 * Includes the kind, because in a model a node and a pipe often share an id.
 * @param {Marker} marker
 * @param {ElementLocation[]} locations
 */
function createBreakLabel(marker, locations) {
  return createElement(
    "span",
    {},
    createLocationName(locations, marker),
    createLocationDetails(locations, marker),
    !status.schematic && marker.position && ` · ${formatPosition(marker.position)}`,
  );
}

/** @param {SheetRow} row @param {ElementLocation[]} locations */
function createStepRow({ marker, instruction, isDefault, mark, time }, locations) {
  return createElement(
    "li",
    {},
    createElement("span", { className: "step-checkbox" }, mark),
    createBadge(marker.badgeText, marker.badge),
    createElement(
      mark ? "span" : "b",
      { className: isDefault ? "default-instruction" : "" },
      instruction,
    ),
    createElement(
      "span",
      { className: "step-description" },
      createLocationName(locations, marker),
      createLocationDetails(locations, marker),
    ),
    createElement(
      "span",
      { className: "position" },
      !status.schematic && marker.position && formatPosition(marker.position),
    ),
    createElement(
      "span",
      { className: `time-field ${time ? "logged" : ""}` },
      time ?? messages.time,
    ),
  );
}

/** @param {Isolation} isolation */
function createOutageParagraphs(isolation) {
  const { out, on_storage: onStorage } = sumOutages(isolation);
  const critical = out.critical.slice(0, MAX_CRITICAL_SITES);
  const hasEarlierOutage = isolation.summary.already_on_storage.customers > 0;
  return [
    critical.length > 0 &&
      createElement(
        "p",
        { className: "inline-list" },
        createElement("b", {}, messages.notify),
        critical.map((id) => createNameLabel({ kind: "asset", id })),
        critical.length < out.critical.length &&
          messages.andMore(out.critical.length - critical.length),
      ),
    createElement(
      "p",
      {},
      appendProperties(
        (hasEarlierOutage ? messages.moreOnStorage : messages.onStorage)(onStorage.customers),
        onStorage,
      ),
    ),
  ];
}
