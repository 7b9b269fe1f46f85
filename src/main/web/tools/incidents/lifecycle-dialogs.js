// Creates, completes and cancels incidents. These requests are never queued.

/** @import { Incident } from "../../model/incident-types.js" */
/** @import { Query } from "../../model/url-state.js" */

import { ApiError, fetchJson } from "../../api/client.js";
import { getDeclaredName } from "../../api/user.js";
import { text } from "../../i18n/catalog.js";
import { navigateTo } from "../../model/url-state.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import {
  createConfirmation,
  createField,
  openFormDialog,
  toLocalInputValue,
} from "../../ui/form-dialog.js";
import { requestName } from "../../ui/name-dialog.js";
import { operationQueue } from "./incident-data.js";
import { canOperate, createIncidentQuery, createStorageNotices } from "./labels.js";

const messages = text.incidents;
const MAX_TITLE_LENGTH = 200;

/** Local hours of tomorrow that a planned shutdown has by default. */
const DEFAULT_SHUTDOWN_HOURS = [9, 13];

/**
 * Returns the buttons that save a Main break plan.
 * @param {Query} query of the Main break tool
 * @param {string} brokenName the name or address of what broke, for the title
 */
export function createSaveActions(query, brokenName) {
  const title = messages.save.defaultTitle(brokenName);
  return [
    canOperate() &&
      ui.createButtonRow(
        ui.createTaskButton(messages.save.incident, () => createIncident(query, { title }), {
          variant: "primary",
        }),
        ui.createButton(messages.save.shutdown, () => openShutdownDialog(query, brokenName)),
      ),
    createStorageNotices(),
  ];
}

/**
 * Asks to complete or cancel `incident`. Each valve that is off its earlier position needs its own
 * confirmation.
 * @param {Incident} incident
 * @param {"complete" | "cancel"} action
 */
export function openFinishDialog(incident, action) {
  const { unrestored } = incident;
  const labels = messages.finish;
  const onSubmit = async () => {
    const queuedCount = operationQueue
      .listOperations()
      .filter((operation) => operation.incident === incident.id).length;
    if (queuedCount) throw new ApiError(409, labels.queued(queuedCount));
    await requestName();
    const body = { leave: unrestored.map(({ id }) => id), user: getDeclaredName() };
    await fetchJson({ path: `incidents/${incident.id}/${action}`, body });
  };
  openFormDialog({
    title: labels[action].title(incident.title),
    content: [
      unrestored.length > 0 &&
        ui.createNotice(
          "error",
          unrestored.map(({ id, state }) => createElement("b", {}, labels.still[state](id))),
          createElement("p", {}, labels.restoreHint),
        ),
      unrestored.map(({ id, state }) => createConfirmation(labels.leave[state](id))),
      createElement("p", {}, labels.irreversible),
    ],
    submitLabel: labels[action].submit,
    onSubmit,
  });
}

/** @param {Query} query @param {{title: string, start?: string, end?: string}} fields */
async function createIncident(query, fields) {
  await requestName();
  const body = {
    ...fields,
    title: fields.title.slice(0, MAX_TITLE_LENGTH),
    ids: query.getAll("id"),
    pipes: query.getAll("pipe"),
    skip: query.getAll("skip"),
    open: query.getAll("open"),
    open_pipes: query.getAll("open_pipe"),
    user: getDeclaredName(),
  };
  navigateTo(createIncidentQuery((await fetchJson({ path: "incidents", body })).id));
}

/** @param {Query} query @param {string} brokenName */
function openShutdownDialog(query, brokenName) {
  const labels = messages.save;
  const title = createElement("input", {
    required: true,
    maxLength: MAX_TITLE_LENGTH,
    value: labels.defaultShutdownTitle(brokenName),
  });
  const [start, end] = DEFAULT_SHUTDOWN_HOURS.map((hour) => {
    const time = new Date();
    time.setHours(24 + hour, 0);
    const value = toLocalInputValue(time);
    return createElement("input", { type: "datetime-local", required: true, value });
  });
  const validateOrder = () => end.setCustomValidity(end.value > start.value ? "" : labels.endOrder);
  start.oninput = validateOrder;
  end.oninput = validateOrder;
  openFormDialog({
    title: labels.shutdownTitle,
    content: [
      createField(labels.title, title),
      createField(labels.start, start),
      createField(labels.end, end),
    ],
    submitLabel: labels.submit,
    onSubmit: () =>
      createIncident(query, {
        title: title.value,
        start: new Date(start.value).toISOString(),
        end: new Date(end.value).toISOString(),
      }),
  });
}
