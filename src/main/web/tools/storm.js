// Storm tool: fails the selected asset types inside a shape, and shows the outage and repair order.

/** @import { Outage, Repair } from "../model/types.js" */
/** @import { Query } from "../model/url-state.js" */
/** @import { Marker } from "../map/markers.js" */
/** @import { Tool } from "./tool.js" */

import { fetchResult, fetchTotals, MAX_ROWS, withParams } from "../api/client.js";
import { getBoundingBox } from "../geo/box.js";
import { extractPolygons, parseShape, roundPolygon, toGeometry, withShape } from "../geo/shape.js";
import { getTypeName, text } from "../i18n/catalog.js";
import { formatNumber } from "../i18n/format.js";
import { bringIntoView } from "../map/map.js";
import { createMarkers } from "../map/markers.js";
import { ASSET_TYPES } from "../model/symbols.js";
import { navigateTo, toParam } from "../model/url-state.js";
import { createCustomerPanel } from "../panels/customers.js";
import { createMarkerCell, createSection, createTable } from "../panels/lists.js";
import {
  createOutageSections,
  createOutageStats,
  formatOutTotals,
} from "../panels/outage-summary.js";
import {
  createPressurePanel,
  getDownloadRequest,
  withLowPressure,
} from "../panels/pressure/pressure-panel.js";
import { createShapeControls } from "../panels/shape-controls.js";
import * as ui from "../ui/components.js";
import { createElement, getElement, setChildren } from "../ui/dom.js";

const messages = text.storm;

/** The default types: those that fail in a power outage. */
const DEFAULT_TYPES = ["TreatmentPlant", "Well", "Pump"];
const ALL_TYPES = "all";

/** The type name that fails the pipes that touch the shape. */
const PIPE_TYPE = "Pipe";

/** Firefox's URL length limit, which applies because the polygon is stored in the URL. */
const MAX_URL_LENGTH = 1_000_000;
const MAX_BADGES = 20;

/** Tanks often last more than a day, so a storm is simulated for longer than a main break. */
const DEFAULT_HOURS = 72;

/** @type {Tool} */
export const stormTool = {
  renderControls: (query) => [
    !parseShape(query) && query.filterParams("id", "pipe").length === 0 && ui.createIntro(messages),
    createShapeControls(query, ["polygon", "rectangle"]),
    !parseShape(query) &&
      ui.createFilePicker(messages.openFile, ([file]) => handleFile(query, file)),
    createElement("div", { id: "storm-error" }),
    (parseShape(query) || query.filterParams("id", "pipe").length === 0) &&
      createTypeSelector(query),
    ui.createParamChips(query, { id: messages.addedFailure, pipe: messages.addedFailure }),
  ],

  async executeQuery(query, signal, retry) {
    const shape = parseShape(query);
    const geometry =
      shape && shape.kind !== "circle" && getSelectedTypes(query).length > 0
        ? toGeometry(shape)
        : undefined;
    const tappedCount = query.filterParams("id", "pipe").length;
    if (!geometry && tappedCount === 0) {
      return shape && { body: ui.createNotice("info", messages.chooseType) };
    }
    const body = {
      ...(geometry && { shape: geometry, ...selectTypes(query) }),
      ids: query.getAll("id"),
      pipes: query.getAll("pipe"),
    };
    const request = { path: "outage", body };
    const orderedRequest = withParams(request, { order: "true" });
    /** @type {Outage} */
    const outage = await fetchResult(orderedRequest, signal);
    const failedCount = outage.counts.failed + outage.counts.failed_pipes;
    const missNotice =
      geometry &&
      failedCount <= tappedCount &&
      !(await hasAssetsInside(geometry, signal)) &&
      ui.createNotice("warning", messages.missesNetwork);
    if (failedCount === 0)
      return { body: missNotice || ui.createNotice("info", messages.noFailures) };
    const { out, on_storage } = outage.summary;
    const repairs = (outage.restore_order ?? []).slice(0, MAX_ROWS);
    const markers = createMarkers(repairs, messages.order);
    const overlay = { drawing: outage.drawing, markers: markers.slice(0, MAX_BADGES) };
    const pressure = createPressurePanel({
      request,
      query,
      signal,
      retry,
      defaultHours: DEFAULT_HOURS,
    });
    return {
      request,
      download: pressure.simulation.then((simulation) =>
        withParams(getDownloadRequest(simulation, request), { order: "true" }),
      ),
      overlay,
      followUp: pressure.simulation.then((simulation) =>
        withLowPressure(simulation, { overlay, request }),
      ),
      body: [
        ui.createHeadline(
          messages.failureCount(failedCount),
          "\n",
          formatOutTotals(out),
          ".",
          on_storage.customers + on_storage.critical.length > 0 &&
            `\n${messages.onStorage(on_storage.customers, on_storage.critical.length)}`,
        ),
        missNotice,
        pressure.verdict,
        createOutageStats(outage),
        createSection(
          messages.order,
          { count: failedCount, open: true },
          createRepairTable(repairs, markers, failedCount),
        ),
        await createCustomerPanel({ request, signal, simulation: pressure.simulation }),
        pressure.section,
        createOutageSections(outage),
      ],
    };
  },

  getChoices(query, target) {
    const [key, id] = toParam(target);
    const addLabel = parseShape(query) ? messages.addFailure : messages.addOnlyFailure;
    const label = query.getAll(key).includes(id) ? messages.removeFailure : addLabel;
    return [{ label, query: query.toggleParam(key, id) }];
  },

  handleFile,
};

/** @param {GeoJSON.MultiPolygon} shape @param {AbortSignal} signal */
async function hasAssetsInside(shape, signal) {
  const { counts } = await fetchTotals({ path: "outage", body: { shape } }, signal);
  return counts.failed > 0;
}

/** @param {Query} query */
function getSelectedTypes(query) {
  return query.get("types")?.split(",").filter(Boolean) ?? DEFAULT_TYPES;
}

/**
 * The type fields of the request. The page does not know a network's custom types, so "everything
 * but tanks" is sent as an exclusion.
 * @param {Query} query
 */
function selectTypes(query) {
  const types = getSelectedTypes(query);
  if (!types.includes(ALL_TYPES)) return { types };
  const excluded = query.getAll("except");
  return excluded.length ? { except_types: excluded } : {};
}

/** @param {Query} query */
function createTypeSelector(query) {
  const types = getSelectedTypes(query);
  const hasAllTypes = types.includes(ALL_TYPES);
  const excluded = hasAllTypes ? query.getAll("except") : [];
  const getLabel = (/** @type {string} */ type) =>
    type === PIPE_TYPE ? text.pipe : getTypeName(type);
  const checkboxes = [
    ...new Set(hasAllTypes ? [...ASSET_TYPES, ...excluded] : [...ASSET_TYPES, PIPE_TYPE, ...types]),
  ].map((type) => {
    if (hasAllTypes) {
      return ui.createCheckbox(
        getLabel(type),
        !excluded.includes(type),
        query.toggleParam("except", type),
      );
    }
    const checked = types.includes(type);
    const toggled = checked ? types.filter((t) => t !== type) : [...types, type];
    return ui.createCheckbox(getLabel(type), checked, query.withParam("types", toggled.join()));
  });
  const isEverything = hasAllTypes && !excluded.length;
  const cleared = query.withParam("except");
  const toggled = isEverything ? cleared.withParam("types") : cleared.withParam("types", ALL_TYPES);
  const selectionLabel = hasAllTypes
    ? messages.allTypesExcept(excluded.map(getLabel))
    : types.map(getLabel).join(", ");
  return createElement(
    "details",
    { id: "storm-types" },
    createElement(
      "summary",
      {},
      messages.typesTitle,
      createElement(
        "span",
        { className: "name" },
        isEverything ? messages.allTypes : selectionLabel,
      ),
    ),
    createElement(
      "div",
      { className: "checkbox-list" },
      ui.createCheckbox(messages.allTypes, isEverything, toggled),
      checkboxes,
    ),
  );
}

/** @param {Repair[]} repairs @param {Marker[]} markers @param {number} total */
function createRepairTable(repairs, markers, total) {
  const formatGain = (/** @type {number} */ count) => (count ? `+${formatNumber(count)}` : "–");
  const rows = repairs.map(({ customers, off_storage }, i) => [
    createMarkerCell(markers[i]),
    formatGain(customers),
    formatGain(off_storage),
  ]);
  return [createTable(messages.orderColumns, rows, total), ui.createNote(messages.orderNote)];
}

/**
 * Sets the query's shape to the polygons of a GeoJSON file. Always returns true, so a single file
 * dropped on this tool is never imported.
 * @param {Query} query
 * @param {File} file
 */
async function handleFile(query, file) {
  const showError = (/** @type {string} */ message) =>
    setChildren(getElement("storm-error"), ui.createNotice("error", message));
  const polygons = await file
    .text()
    .then((content) => extractPolygons(JSON.parse(content)).map(roundPolygon))
    .catch(() => []);
  const box = getBoundingBox(polygons.flat(2));
  const next = withShape(query, { kind: "polygon", polygons: polygons });
  if (!box) showError(messages.noPolygon(file.name));
  else if (!(box[1] >= -90 && box[3] <= 90)) showError(messages.invalidCoordinates(file.name));
  else if (next.hash.length > MAX_URL_LENGTH) showError(messages.tooManyVertices(file.name));
  else {
    bringIntoView(box);
    navigateTo(next);
  }
  return true;
}
