// The interruption report of one incident or of a period.

/** @import { Incident, InterruptionReport } from "../../model/incident-types.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchJson, MAX_ROWS, withParams } from "../../api/client.js";
import { text } from "../../i18n/catalog.js";
import { formatDateTime, formatNumber } from "../../i18n/format.js";
import { toAssetTarget } from "../../model/target.js";
import { navigateTo } from "../../model/url-state.js";
import { downloadFile } from "../../panels/downloads.js";
import { createList, createRow, createSection, createTable } from "../../panels/lists.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createField, toLocalInputValue } from "../../ui/form-dialog.js";
import { createNameLabel } from "../../ui/names.js";
import { createSheetHeader } from "../break/crew-sheet.js";
import { createIncidentLink, createIncidentQuery, formatAuthor } from "./labels.js";

const messages = text.incidents.report;

/** The CSV file has every row. */
const MAX_PRINTED_ROWS = 1000;

/** @param {Query} query */
export function createPeriodForm(query) {
  const period = readPeriod(query);
  const [from, to] = /** @type {const} */ (["from", "to"]).map((key) =>
    createElement("input", {
      type: "date",
      id: `report-${key}`,
      required: true,
      value: period[key],
    }),
  );
  from.oninput = () => to.setAttribute("min", from.value);
  to.min = from.value;
  const form = createElement(
    "form",
    { className: "report-period" },
    createField(messages.from, from),
    createField(messages.to, to),
    createElement("button", { className: "button", id: "report-apply" }, messages.apply),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    navigateTo(query.withParam("from", from.value).withParam("to", to.value));
  };
  return form;
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<ToolResult>}
 */
export async function queryReport(query, signal) {
  const id = query.get("incident");
  const { from, to } = readPeriod(query);
  const incidentPath = `incidents/${encodeURIComponent(id ?? "")}`;
  const request = id ? { path: `${incidentPath}/report` } : createPeriodRequest(from, to);
  /** @type {[InterruptionReport, Incident | undefined]} */
  const [report, incident] = await Promise.all([
    fetchJson(withParams(request, { limit: String(MAX_PRINTED_ROWS) }), signal),
    id ? fetchJson({ path: incidentPath }, signal) : undefined,
  ]);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const subject = incident
    ? text.incidents.numberedTitle(String(incident.id), incident.title)
    : messages.period(from, to);
  const fileName = `interruptions-${incident ? `incident-${incident.id}` : `${from}-${to}`}.csv`;
  const saveCsv = () => downloadFile(withParams(request, { format: "csv", zone }), fileName);
  const headline = messages.headline(report.properties);
  const notes = [incident && !incident.finished_at && messages.provisional, messages.note(zone)];
  const note = notes.filter(Boolean).join(" ");
  return {
    sheet: createReportSheet(report, { subject, headline, note }, incident),
    body: [
      incident &&
        createElement(
          "header",
          { className: "incident-header" },
          createElement("div", {}, createElement("b", {}, subject)),
          ui.createRemoveButton(text.incidents.showIncident, createIncidentQuery(incident.id)),
        ),
      ui.createHeadline(headline),
      ui.createStatGrid(listTotals(report).map(([label, value]) => ui.createStat(label, value))),
      ui.createDefinitionList(listDurations(report)),
      ui.createButtonRow(
        ui.createButton(messages.print, () => print(), { icon: "print" }),
        ui.createTaskButton(messages.download, saveCsv, { icon: "download" }),
      ),
      ui.createNote(note),
      !incident &&
        report.incidents.length > 0 &&
        createSection(
          text.tabs.incidents,
          { count: report.incidents.length },
          createList(
            report.incidents.slice(0, MAX_ROWS).map(createIncidentRow),
            report.incidents.length,
          ),
        ),
      report.count > 0 &&
        createSection(
          messages.interruptions,
          { count: report.count, open: true },
          createList(
            report.interruptions.slice(0, MAX_ROWS).map(createInterruptionRow),
            report.count,
          ),
        ),
    ],
  };
}

/**
 * Returns the first and last local day, as `YYYY-MM-DD`. The default is the current month.
 * @param {Query} query
 */
function readPeriod(query) {
  const today = toLocalInputValue(new Date()).slice(0, 10);
  return { from: query.get("from") ?? `${today.slice(0, 8)}01`, to: query.get("to") ?? today };
}

/**
 * A malformed day is sent unchanged, so that the server's error names it.
 * @param {string} firstDay
 * @param {string} lastDay inclusive
 */
function createPeriodRequest(firstDay, lastDay) {
  const [from, to] = [new Date(`${firstDay}T00:00`), new Date(`${lastDay}T24:00`)];
  return withParams(
    { path: "reports/interruptions" },
    { from: from.toJSON() ?? firstDay, to: to.toJSON() ?? lastDay },
  );
}

/** @param {InterruptionReport} report @returns {[string, string][]} */
function listTotals(report) {
  return [
    [messages.customers, formatNumber(report.customers)],
    [messages.propertyMinutes, formatNumber(Math.round(report.property_minutes))],
  ];
}

/** @param {InterruptionReport} report @returns {[string, string][]} */
function listDurations(report) {
  return Object.entries(report.properties_over_hours).map(([hours, propertyCount]) => [
    messages.overHours(hours),
    text.incidents.properties(propertyCount),
  ]);
}

/** @param {InterruptionReport["incidents"][number]} incident */
function createIncidentRow({ id, title, planned }) {
  return createRow(
    createElement("div", {}, createIncidentLink(id, title)),
    planned && createElement("em", { className: "tag" }, text.incidents.states.planned),
  );
}

/** @param {InterruptionReport["interruptions"][number]} interruption */
function createInterruptionRow({ id, properties, off, on, minutes }) {
  return createRow(
    createElement(
      "div",
      {},
      createNameLabel(toAssetTarget(id)),
      createElement("small", {}, `${formatEnd(off)} – ${formatEnd(on)}`),
    ),
    createElement(
      "span",
      { className: "duration" },
      messages.minutes(Math.round(minutes)),
      createElement("small", {}, text.incidents.properties(properties)),
    ),
  );
}

/** @param {string | undefined} instant */
function formatEnd(instant) {
  return instant ? formatDateTime(new Date(instant)) : messages.stillOff;
}

/**
 * @param {InterruptionReport} report
 * @param {{subject: string, headline: string, note: string}} texts
 * @param {Incident | undefined} incident
 */
function createReportSheet(report, { subject, headline, note }, incident) {
  const causes = report.incidents.map(({ id, title, planned }) => [
    text.incidents.numberedTitle(String(id), title),
    planned && text.incidents.states.planned,
  ]);
  const operations = (incident?.log ?? [])
    .filter(({ action, voided }) => action !== "void" && !voided)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .map((entry) => [
      entry.id,
      text.incidents.actions[entry.action],
      formatEnd(entry.at),
      formatAuthor(entry),
      entry.note,
    ]);
  const interruptions = report.interruptions.map(({ id, properties, off, on, minutes }) => [
    createNameLabel(toAssetTarget(id)),
    formatNumber(properties),
    formatEnd(off),
    formatEnd(on),
    formatNumber(Math.round(minutes)),
  ]);
  /** @param {string} title @param {string[]} headings @param {Child[][]} rows @param {number} [total] */
  const createTitledTable = (title, headings, rows, total) =>
    rows.length > 0 && [createElement("h3", {}, title), createTable(headings, rows, total)];
  return createElement(
    "div",
    { className: "report-sheet" },
    createSheetHeader(messages.title),
    createElement("h2", {}, subject),
    createElement("p", {}, createElement("b", {}, headline)),
    ui.createDefinitionList([...listTotals(report), ...listDurations(report)]),
    createElement("p", {}, note),
    incident
      ? createTitledTable(text.incidents.log.title, messages.logColumns, operations)
      : createTitledTable(text.tabs.incidents, messages.incidentColumns, causes),
    createTitledTable(messages.interruptions, messages.columns, interruptions, report.count),
  );
}
