// Links and phrases that the incident views share.

/** @import { FieldPosition, IncidentSummary } from "../../model/incident-types.js" */

import { status } from "../../api/status.js";
import { hasPermission } from "../../api/user.js";
import { text } from "../../i18n/catalog.js";
import { formatDateTime, formatDateTimeRange, formatTime } from "../../i18n/format.js";
import { Query } from "../../model/url-state.js";
import { createNote, createNotice } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";

const messages = text.incidents;

export function canOperate() {
  return status.operations.configured && hasPermission("operate");
}

/** @param {number | string} id */
export function createIncidentQuery(id) {
  return new Query("incidents", [["incident", String(id)]]);
}

/** @param {number} id @param {string} [title] */
export function createIncidentLink(id, title) {
  const label = title ? messages.numberedTitle(String(id), title) : messages.number(String(id));
  return createElement("a", { href: createIncidentQuery(id).hash }, label);
}

/** @param {IncidentSummary} incident */
export function createStateTag({ state }) {
  return createElement("em", { className: `tag incident-${state}` }, messages.states[state]);
}

/**
 * Formats an instant in local time, without the date if it is today.
 * @param {string} instant
 */
export function formatInstant(instant) {
  const date = new Date(instant);
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? formatTime(date) : formatDateTime(date);
}

/** @param {{user?: string, self_declared?: boolean}} author */
export function formatAuthor({ user, self_declared: isSelfDeclared }) {
  return user && isSelfDeclared ? messages.selfDeclared(user) : (user ?? "");
}

/**
 * Returns when the incident is scheduled or, if it is not a planned shutdown, when it was opened.
 * @param {IncidentSummary} incident
 */
export function formatSchedule({ start, end, created_at: createdAt }) {
  if (start && end) return formatDateTimeRange(new Date(start), new Date(end));
  return formatDateTime(new Date(start ?? createdAt));
}

/** Returns what the user must know about where incidents are stored. */
export function createStorageNotices() {
  const { configured, temporary, error } = status.operations;
  return [
    !configured && createNotice("warning", messages.notConfigured),
    error && createNotice("warning", messages.storageError(error)),
    temporary && createNote(messages.temporary),
  ];
}

/**
 * Returns the state of `valve`, since when, by whom, and a link to its incident.
 * @param {FieldPosition} valve
 */
export function describeFieldPosition(valve) {
  const state = messages.fieldStates[valve.state];
  return [
    `${messages.since(state, formatInstant(valve.at))} · ${formatAuthor(valve)} · `,
    createIncidentLink(valve.incident),
  ];
}
