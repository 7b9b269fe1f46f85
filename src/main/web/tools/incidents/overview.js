// The list of incidents and of the valves that are off their normal position.

/** @import { Marker } from "../../map/markers.js" */
/** @import { FieldPosition, IncidentSummary } from "../../model/incident-types.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchJson, MAX_ROWS } from "../../api/client.js";
import { loadOrRestore } from "../../api/saved-results.js";
import { getBoundingBox } from "../../geo/box.js";
import { text } from "../../i18n/catalog.js";
import { Query } from "../../model/url-state.js";
import { createList, createRow, createSection, createTargetButton } from "../../panels/lists.js";
import { createOfflineNotice } from "../../panels/location-labels.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createBadge } from "../../ui/icons.js";
import { BADGES, WATER_COLOR, WHITE } from "../../ui/palette.js";
import {
  createIncidentQuery,
  createStorageNotices,
  describeFieldPosition,
  formatSchedule,
} from "./labels.js";

const messages = text.incidents;

const INCIDENT_BADGES = {
  active: { ...BADGES.broken, radius: 14 },
  planned: { fill: WATER_COLOR, textColor: WHITE, radius: 14 },
  completed: BADGES.keepClosed,
  cancelled: BADGES.keepClosed,
};

const VALVE_BADGES = {
  closed: { badge: BADGES.step, badgeText: "=" },
  open: { badge: BADGES.open, badgeText: "+" },
  stuck: { badge: BADGES.stuck, badgeText: "!" },
};

/**
 * @param {AbortSignal} signal
 * @returns {Promise<ToolResult>}
 */
export async function queryOverview(signal) {
  const { value, savedAt } = await loadOrRestore("incidents", () => fetchOverview(signal));
  const [{ incidents: unfinished }, finished, { valves }] = value;
  const active = unfinished.filter(({ state }) => state === "active");
  const planned = unfinished
    .filter(({ state }) => state === "planned")
    .sort((a, b) => Date.parse(a.start ?? "") - Date.parse(b.start ?? ""));
  const incidentMarkers = unfinished.map(createIncidentMarker);
  const markers = [...incidentMarkers, ...valves.filter((v) => !v.missing).map(createValveMarker)];
  const missingIds = valves.filter(({ missing }) => missing).map(({ id }) => id);
  /** @param {string} title @param {IncidentSummary[]} incidents */
  const createIncidentSection = (title, incidents, count = incidents.length, open = true) =>
    count > 0 &&
    createSection(title, { count, open }, createList(incidents.map(createIncidentRow), count));
  return {
    overlay: { drawing: {}, markers },
    focus: getBoundingBox(markers.flatMap(({ position }) => (position ? [position] : []))),
    getChoices(target) {
      const marker = "incident" in target && target;
      if (!marker) return undefined;
      const query = createIncidentQuery(Number(marker.incident));
      const isIncident = incidentMarkers.some(({ id }) => id === marker.id);
      return [{ label: messages.showIncident, query, isClickDefault: isIncident }];
    },
    body: [
      ui.createHeadline(messages.overview.headline(active.length, planned.length)),
      savedAt && createOfflineNotice(savedAt),
      missingIds.length > 0 && ui.createNotice("warning", messages.overview.missing(missingIds)),
      unfinished.length === 0 && [
        createElement("p", {}, messages.overview.hint),
        ui.createButtonRow(ui.createQueryButton(messages.overview.start, new Query("break"))),
      ],
      createIncidentSection(messages.overview.active, active),
      createIncidentSection(messages.overview.planned, planned),
      createSection(
        messages.overview.valves,
        { count: valves.length, open: true },
        valves.length
          ? createList(valves.map(createValveRow))
          : ui.createNote(messages.overview.noValves),
      ),
      createIncidentSection(messages.overview.finished, finished.incidents, finished.count, false),
      createStorageNotices(),
    ],
  };
}

/**
 * @typedef {{count: number, incidents: IncidentSummary[]}} IncidentList
 * @param {AbortSignal} signal
 * @returns {Promise<[IncidentList, IncidentList, {valves: FieldPosition[]}]>}
 */
function fetchOverview(signal) {
  /** @param {string[]} states @param {string[][]} options */
  const fetchIncidents = (states, ...options) =>
    fetchJson(
      { path: "incidents", params: [...states.map((state) => ["state", state]), ...options] },
      signal,
    );
  return Promise.all([
    fetchIncidents(["active", "planned"]),
    fetchIncidents(["completed", "cancelled"], ["limit", String(MAX_ROWS)]),
    fetchJson({ path: "field-state" }, signal),
  ]);
}

/** @param {IncidentSummary} incident @returns {Marker & {incident: number}} */
function createIncidentMarker({ id, title, state, lng, lat }) {
  return {
    kind: "asset",
    id: messages.numberedTitle(String(id), title),
    incident: id,
    position: [lng, lat],
    badgeText: String(id),
    badge: INCIDENT_BADGES[state],
    description: state === "active" ? messages.overview.active : messages.overview.planned,
  };
}

/** @param {FieldPosition} valve @returns {Marker & {incident: number}} */
function createValveMarker({ id, kind, state, incident, lng, lat }) {
  const position = lng === undefined || lat === undefined ? undefined : [lng, lat];
  return {
    id,
    kind,
    incident,
    position: /** @type {Marker["position"]} */ (position),
    description: messages.fieldStates[state],
    ...VALVE_BADGES[state],
  };
}

/** @param {IncidentSummary} incident */
function createIncidentRow(incident) {
  const { id, title, state, summary } = incident;
  const details = [
    incident.finished_at && messages.states[state],
    messages.properties(summary.out.properties + summary.already_out.properties),
    text.outage.critical(summary.out.critical.length + summary.already_out.critical.length),
    state === "active" && messages.overview.pendingSteps(incident.pending_steps),
  ];
  return createRow(
    createElement(
      "a",
      { className: "incident-link", href: createIncidentQuery(id).hash },
      createBadge(String(id), INCIDENT_BADGES[state]),
      createElement(
        "span",
        {},
        createElement("b", {}, title),
        createElement("small", {}, formatSchedule(incident)),
        createElement("small", {}, details.filter(Boolean).join(" · ")),
      ),
    ),
  );
}

/** @param {FieldPosition} valve */
function createValveRow(valve) {
  const marker = createValveMarker(valve);
  return createRow(
    createBadge(marker.badgeText, marker.badge),
    createElement(
      "div",
      {},
      valve.missing ? createElement("b", {}, valve.id) : createTargetButton(marker),
      createElement("small", {}, describeFieldPosition(valve)),
    ),
    valve.missing && createElement("em", { className: "tag unsent" }, messages.overview.removed),
  );
}
