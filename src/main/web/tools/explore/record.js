/** @import { Target } from "../../model/target.js" */
/** @import { AssetRecord, HistoryEntry, PipeRecord, RecordDetails } from "../../model/types.js" */
/** @import { FieldPosition, ValveAction } from "../../model/incident-types.js" */
/** @import { Child } from "../../ui/dom.js" */

import { fetchJson } from "../../api/client.js";
import { status } from "../../api/status.js";
import { waitWithTimeout } from "../../api/timers.js";
import { getTypeName, text } from "../../i18n/catalog.js";
import {
  formatDateTime,
  formatDistance,
  formatDollars,
  formatFlow,
  formatNumber,
  formatPosition,
} from "../../i18n/format.js";
import { isSameTarget } from "../../model/target.js";
import { listContactDetails } from "../../panels/customers.js";
import { createList, createRow, createSection, createTargetButton } from "../../panels/lists.js";
import { createNearestBreakButton } from "../../panels/nearest-main.js";
import { listHydraulicAttributes } from "../../panels/pressure/attributes.js";
import {
  createDefinitionList,
  createHealthLabel,
  createNote,
  createNotice,
} from "../../ui/components.js";
import { createElement, setChildren } from "../../ui/dom.js";
import { createSymbol } from "../../ui/icons.js";
import { createIncidentLink, describeFieldPosition } from "../incidents/labels.js";

const messages = text.record;

/**
 * Returns an element with the registry record of `target`. After a timeout, it is filled later.
 * @param {Target} target
 * @param {AbortSignal} signal
 */
export async function loadRecord({ kind, id }, signal) {
  const container = createElement("div", { id: "record" }, createNote(text.loading));
  const loaded = Promise.all([
    fetchJson({ path: kind, params: [["id", id]] }, signal),
    fetchFieldPosition({ kind, id }, signal),
  ]).then(
    ([record, position]) =>
      setChildren(
        container,
        position &&
          createNotice("warning", createElement("p", {}, describeFieldPosition(position))),
        (kind === "asset" ? renderAsset : renderPipe)({
          ...record,
          status: getEffectiveStatus(record, position),
        }),
      ),
    () => setChildren(container, createNotice("warning", messages.unavailable)),
  );
  await waitWithTimeout(loaded);
  return container;
}

/** @param {AssetRecord} record */
function renderAsset(record) {
  const { type = "", lng, lat, history = [] } = record;
  const entries = history.map(createHistoryRow);
  return [
    record.address &&
      lng !== undefined &&
      lat !== undefined &&
      createNearestBreakButton([lng, lat]),
    renderDetails(record, [
      ...listContactDetails(record),
      [messages.type, [createSymbol(type, record.health), getTypeName(type)]],
      [messages.health, formatIfDefined(record.health, createHealthLabel)],
      [messages.criticality, formatIfDefined(record.criticality, messages.criticalityValue)],
      [messages.cost, formatIfDefined(record.cost, formatDollars)],
      [messages.demand, record.demand_lps !== 0 && formatIfDefined(record.demand_lps, formatFlow)],
      ...listHydraulicAttributes(record),
      [messages.elevation, formatQuantity(record.elevation_m, "m")],
      [messages.head, formatQuantity(record.head_m, "m")],
      [messages.diameter, formatQuantity(record.diameter_m, "m")],
      [messages.volume, formatQuantity(record.volume_m3, "m³")],
      [messages.initialLevel, formatQuantity(record.level_m, "m")],
      [messages.minLevel, formatQuantity(record.min_level_m, "m")],
      [messages.maxLevel, formatQuantity(record.max_level_m, "m")],
      [messages.manufacturer, record.manufacturer],
      [messages.installed, record.install_date],
      [
        messages.position,
        !status.schematic && lng !== undefined && lat !== undefined && formatPosition([lng, lat]),
      ],
    ]),
    history.length > 0 &&
      createSection(messages.history, { count: history.length }, createList(entries)),
  ];
}

/** @param {HistoryEntry} entry a logged valve operation has `at`, `user` and `incident` */
function createHistoryRow({ date, kind, note, at, user, incident }) {
  return createRow(
    createElement("time", {}, at ? formatDateTime(new Date(at)) : date),
    createElement(
      "span",
      {},
      incident ? text.incidents.actions[/** @type {ValveAction} */ (kind)] : kind,
      incident && createElement("small", {}, `${user} · `, createIncidentLink(incident)),
      createElement("small", {}, note),
    ),
  );
}

/**
 * Returns the field state of `target`, if it has any.
 * @param {Target} target
 * @param {AbortSignal} signal
 */
async function fetchFieldPosition(target, signal) {
  /** @type {{valves: FieldPosition[]}} */
  const { valves } = await fetchJson({ path: "field-state" }, signal);
  return valves.find((valve) => isSameTarget(valve, target));
}

/** @param {RecordDetails} record @param {FieldPosition} [position] overrides the registry */
function getEffectiveStatus(record, position) {
  if (position?.closed === undefined) return record.status;
  return position.closed ? "closed" : "open";
}

/** @param {PipeRecord} record */
function renderPipe(record) {
  return renderDetails(record, [
    [messages.name, record.name],
    [messages.from, createTargetButton({ kind: "asset", id: record.from })],
    [messages.to, createTargetButton({ kind: "asset", id: record.to })],
    [messages.flow, record.two_way ? text.legend.twoWay : text.legend.oneWay],
    [messages.length, formatIfDefined(record.length_m, formatDistance)],
    [messages.diameter, formatQuantity(record.diameter_mm, "mm")],
    [messages.material, record.material],
    [messages.roughness, formatIfDefined(record.roughness, String)],
    ...listHydraulicAttributes(record),
  ]);
}

/** @param {RecordDetails} record @param {[string, Child][]} fields */
function renderDetails({ status, specs = {}, problems = [] }, fields) {
  const state =
    status && (status === "closed" ? createElement("b", {}, messages.closed) : messages.open);
  const specifications = Object.entries(specs);
  return [
    problems.map((error) => createNotice("warning", error)),
    createSection(
      messages.title,
      { open: true },
      createDefinitionList([...fields, [messages.status, state]]),
    ),
    specifications.length > 0 &&
      createSection(
        messages.specs,
        {},
        createDefinitionList(specifications.map(([key, value]) => [key, String(value)])),
      ),
  ];
}

/** @param {number | undefined} value @param {(value: number) => Child} format */
function formatIfDefined(value, format) {
  return value !== undefined && format(value);
}

/** @param {number | undefined} value @param {string} unit */
function formatQuantity(value, unit) {
  return formatIfDefined(value, (number) => `${formatNumber(number)} ${unit}`);
}
