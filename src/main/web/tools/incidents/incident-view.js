// One incident: its stage, warnings, steps, outage and log.

/** @import { Query } from "../../model/url-state.js" */
/** @import { Refresh, ToolResult } from "../tool.js" */
/** @import { IncidentData } from "./incident-data.js" */
/** @import { TrackedStep } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { withSettings } from "../../model/simulation-settings.js";
import { includesTarget, isSameTarget } from "../../model/target.js";
import { toTarget } from "../../model/url-state.js";
import { createCustomerPanel } from "../../panels/customers.js";
import { createAssetSection, createSection } from "../../panels/lists.js";
import { createOfflineNotice } from "../../panels/location-labels.js";
import { createOutageStats, formatCustomersOut } from "../../panels/outage-summary.js";
import {
  createPressurePanel,
  getDownloadRequest,
  withLowPressure,
} from "../../panels/pressure/pressure-panel.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { toLocalInputValue } from "../../ui/form-dialog.js";
import { BADGES } from "../../ui/palette.js";
import { sumOutages } from "../break/plan.js";
import { createIsolationRequest, operationQueue } from "./incident-data.js";
import { createIncidentNotices } from "./incident-notices.js";
import { createIncidentSheet } from "./incident-sheet.js";
import {
  canOperate,
  createIncidentQuery,
  createStateTag,
  createStorageNotices,
  formatSchedule,
} from "./labels.js";
import { openFinishDialog } from "./lifecycle-dialogs.js";
import { createLogSection } from "./log-section.js";
import { createIncidentMarkers } from "./markers.js";
import { computeProgress, getStage, isReversal } from "./progress.js";
import {
  createCardList,
  createElementCard,
  createPhaseSection,
  createStepCard,
} from "./step-list.js";

const messages = text.incidents;
const MS_PER_HOUR = 3_600_000;

/**
 * @param {{value: IncidentData, savedAt?: number}} loaded
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {Refresh} refresh
 * @returns {Promise<ToolResult>}
 */
export async function renderIncident({ value: data, savedAt }, query, signal, refresh) {
  const { incident, isolation, network } = data;
  const { steps, timeline } = computeProgress(incident, operationQueue.listOperations());
  const { stage, count } = getStage(incident, steps);
  const isRestoring = stage === "restoring" || stage === "restored";
  const isOpen = !incident.finished_at;
  const markers = createIncidentMarkers(data, steps, isRestoring);
  const overlay = {
    drawing: isolation?.drawing ?? {},
    markers: Object.values(markers).flat(),
    network,
  };
  const isClosing = stage === "closing" || stage === "unconfirmed";
  const outage = isolation && { ...isolation, summary: sumOutages(isolation) };
  const headline = [
    isOpen ? messages.stages[stage](count) : `${messages.states[incident.state]}.`,
    outage && stage !== "restored" && formatOutageLine(formatCustomersOut(outage), stage),
  ]
    .filter(Boolean)
    .join("\n");
  const request = isolation && !savedAt ? createIsolationRequest(incident.id) : undefined;
  const pressure =
    request && (incident.start || query.get("hours"))
      ? createPressurePanel({
          request,
          query: withPlannedPeriod(query, data),
          signal,
          retry: refresh,
        })
      : undefined;
  const times = {
    start: incident.start ?? incident.created_at,
    end: incident.end,
    planned: Boolean(incident.start),
  };
  const customers =
    request &&
    (await createCustomerPanel({ request, signal, times, simulation: pressure?.simulation }));
  const sheetContent = { headline, steps, markers, savedAt };
  const selection = isOpen && createSelectionCard(data, steps, query);
  const restrictions = [...markers.unsafe, ...markers.keepClosed, ...markers.stuck];
  return {
    request,
    overlay,
    focus: selection ? undefined : data.focus,
    followsFocus: true,
    sheet: createIncidentSheet(data, sheetContent, pressure ? { state: "pending" } : undefined),
    ...(request &&
      pressure && {
        download: pressure.simulation.then((simulation) => getDownloadRequest(simulation, request)),
        followUp: pressure.simulation.then((simulation) => ({
          ...withLowPressure(simulation, { overlay, request }),
          sheet: createIncidentSheet(data, sheetContent, simulation),
        })),
      }),
    body: [
      createHeader(data),
      ui.createHeadline(headline),
      pressure?.verdict,
      savedAt && createOfflineNotice(savedAt, isOpen && canOperate() && messages.offlineHint),
      isOpen && createIncidentNotices(data, steps),
      selection,
      createPhaseSection(data, steps, "isolate", isOpen && !isRestoring),
      isOpen &&
        restrictions.length > 0 &&
        createCardList(restrictions.map((m) => createElementCard(data, m, m.description))),
      createPhaseSection(data, steps, "open_back_feed", isOpen && !isRestoring),
      isOpen && createBackFeedSection(data, markers.backFeeds),
      createPhaseSection(data, steps, "reopen", isOpen && !isClosing),
      isOpen && createFlushSection(data, markers.flush, isRestoring),
      createPhaseSection(data, steps, "close_back_feed", isOpen && !isClosing),
      createIncidentActions(data, query, stage === "restored", Boolean(request && !pressure)),
      outage && createOutageStats(outage),
      outage &&
        createAssetSection(text.outage.criticalOut, outage.summary.out.critical, { open: true }),
      customers,
      pressure?.section,
      createLogSection(incident, timeline),
      isOpen && canOperate() && ui.createNote(messages.otherValveHint),
      createStorageNotices(),
    ],
  };
}

/** The outage is that of the complete isolation, so only then is it stated as a fact. */
function formatOutageLine(/** @type {string} */ outage, /** @type {string} */ stage) {
  return stage === "isolated" ? `${outage}.` : messages.whileIsolated(outage);
}

/** @param {IncidentData} data */
function createHeader({ incident }) {
  return createElement(
    "header",
    { className: "incident-header" },
    createElement(
      "div",
      {},
      createElement("b", {}, messages.numberedTitle(String(incident.id), incident.title)),
      createElement("small", {}, `${formatSchedule(incident)} · ${incident.created_by}`),
    ),
    createStateTag(incident),
    ui.createRemoveButton(messages.showAll, createIncidentQuery(incident.id).withParam("incident")),
  );
}

/**
 * Returns `query` with a planned shutdown's own hours as its default simulation settings.
 * @param {Query} query
 * @param {IncidentData} data
 */
function withPlannedPeriod(query, { incident: { start, end } }) {
  if (!start || query.get("start")) return query;
  const startTime = toLocalInputValue(new Date(start)).slice(-5);
  const hours = end ? [String((Date.parse(end) - Date.parse(start)) / MS_PER_HOUR)] : [];
  return withSettings(query.withParam("start", startTime).withParam("hours", ...hours));
}

/**
 * Returns the card of the element that the user has selected on the map.
 * @param {IncidentData} data
 * @param {TrackedStep[]} steps
 * @param {Query} query
 */
function createSelectionCard(data, steps, query) {
  const target = query.filterParams("id", "pipe").map(toTarget).at(0);
  if (!target) return false;
  const ownSteps = steps.filter((step) => isSameTarget(step, target) && step.isReady);
  const marker = { ...target, badgeText: "•", badge: BADGES.keepClosed };
  const isRestricted = includesTarget(
    [...data.incident.keep_closed, ...data.incident.unsafe_to_open],
    target,
  );
  const instruction = isRestricted ? text.groups.keep_closed : messages.notAStep;
  return createElement(
    "section",
    { className: "selection" },
    createElement(
      "header",
      { className: "panel-header" },
      createElement("h3", { className: "title secondary" }, messages.selected),
      ui.createRemoveButton(text.close, query.withParam("id").withParam("pipe")),
    ),
    createCardList(
      ownSteps.length
        ? ownSteps
            .filter((step) => step.state !== "dropped" || !isReversal(step))
            .map((step) => createStepCard(data, step))
        : [createElementCard(data, marker, instruction)],
    ),
  );
}

/**
 * @param {IncidentData} data
 * @param {ReturnType<typeof createIncidentMarkers>["backFeeds"]} markers
 */
function createBackFeedSection(data, markers) {
  const cards = (data.isolation?.restore ?? []).flatMap((backFeed) => {
    const marker = markers.find((other) => isSameTarget(other, backFeed));
    const warning = backFeed.also_close.length > 0 && text.break.closeFirst(backFeed.also_close);
    const effect = [text.break.restores(backFeed.restored), warning].filter(Boolean).join(" ");
    return marker ? [createElementCard(data, marker, effect, "open", warning)] : [];
  });
  return (
    cards.length > 0 &&
    createSection(text.break.backFeeds, { count: cards.length }, createCardList(cards))
  );
}

/**
 * @param {IncidentData} data
 * @param {ReturnType<typeof createIncidentMarkers>["flush"]} markers
 * @param {boolean} open
 */
function createFlushSection(data, markers, open) {
  const section = createSection(
    messages.flushTitle,
    { count: markers.length, open },
    markers.length
      ? createCardList(markers.map((marker) => createElementCard(data, marker)))
      : ui.createNote(messages.noFlushPoints),
  );
  return Object.assign(section, { id: `flush:${open}` });
}

/**
 * @param {IncidentData} data
 * @param {Query} query
 * @param {boolean} isRestored
 * @param {boolean} offersPressure
 */
function createIncidentActions({ incident }, query, isRestored, offersPressure) {
  const { complete, cancel } = messages.finish;
  const reportQuery = createIncidentQuery(incident.id).withParam("show", "report");
  const actions = ui.createButtonRow(
    canOperate() &&
      !incident.finished_at && [
        ui.createButton(complete.button, () => openFinishDialog(incident, "complete"), {
          variant: isRestored ? "primary" : undefined,
        }),
        ui.createButton(cancel.button, () => openFinishDialog(incident, "cancel")),
      ],
    ui.createQueryButton(messages.report.show, reportQuery, {
      variant: incident.finished_at ? "primary" : undefined,
    }),
    offersPressure && ui.createQueryButton(messages.checkPressure, query.withParam("hours", "24")),
  );
  actions.classList.add("incident-actions");
  return [
    actions,
    incident.left?.length && ui.createNotice("warning", messages.finish.left(incident.left)),
  ];
}
