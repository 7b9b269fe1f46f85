// Logs, voids and reviews valve operations. Every operation passes through the queue.

/** @import { ElementId, Incident, QueuedOperation, ValveAction } from "../../model/incident-types.js" */
/** @import { TimelineEntry } from "./progress.js" */

import { getServerTime } from "../../api/status.js";
import { getDeclaredName } from "../../api/user.js";
import { text } from "../../i18n/catalog.js";
import { includesTarget } from "../../model/target.js";
import { createNotice } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import {
  createConfirmation,
  createField,
  openFormDialog,
  toLocalInputValue,
} from "../../ui/form-dialog.js";
import { requestName } from "../../ui/name-dialog.js";
import { operationQueue } from "./incident-data.js";
import { formatInstant } from "./labels.js";

const messages = text.incidents;
const MAX_NOTE_LENGTH = 700;

/** @type {ValveAction[]} */
const ACTIONS = ["close", "open", "stuck"];

/**
 * Queues an operation. Resolves once it is stored on this device, before it is sent.
 * @param {Incident} incident
 * @param {ElementId} element
 * @param {Pick<QueuedOperation, "action"> & Partial<QueuedOperation>} fields
 */
export async function logOperation(incident, { id, kind }, { at, ...fields }) {
  const time = at ?? getServerTime().toISOString();
  await requestName();
  const user = getDeclaredName();
  operationQueue.enqueueOperation({ ...fields, incident: incident.id, id, kind, at: time, user });
}

/**
 * Asks for the action, the time and a note.
 * @param {Incident} incident
 * @param {ElementId} element
 * @param {ValveAction} [defaultAction]
 * @param {string | false} [warning]
 */
export function openOperationDialog(incident, element, defaultAction, warning) {
  const radios = ACTIONS.map((value) =>
    createElement("input", {
      type: "radio",
      name: "action",
      required: true,
      value,
      checked: value === defaultAction,
    }),
  );
  const initialTime = toLocalInputValue(getServerTime());
  const time = createElement("input", { type: "datetime-local", required: true });
  time.value = initialTime;
  time.oninput = () =>
    time.setCustomValidity(new Date(time.value) > getServerTime() ? messages.log.futureTime : "");
  const note = createElement("input", { maxLength: MAX_NOTE_LENGTH });
  const mustStayClosed = includesTarget(
    [...incident.keep_closed, ...incident.unsafe_to_open],
    element,
  );
  openFormDialog({
    title: messages.log.dialogTitle(element.id),
    content: [
      warning && createNotice("warning", warning),
      mustStayClosed && createNotice("error", messages.mustStayClosed(element.id)),
      createElement(
        "div",
        { className: "radio-group", role: "radiogroup" },
        radios.map((radio, i) => createElement("label", {}, radio, messages.actions[ACTIONS[i]])),
      ),
      createField(messages.log.time, time),
      createField(messages.log.note, note),
    ],
    submitLabel: messages.log.submit,
    onSubmit: () =>
      logOperation(incident, element, {
        action: ACTIONS[radios.findIndex(({ checked }) => checked)],
        // The input has no seconds, so its initial value could precede the previous operation.
        at: time.value === initialTime ? undefined : new Date(time.value).toISOString(),
        note: note.value.trim() || undefined,
      }),
  });
}

/** @param {Incident} incident @param {TimelineEntry} voided */
export function openVoidDialog(incident, voided) {
  const note = createElement("input", { maxLength: MAX_NOTE_LENGTH });
  const { entry, key } = voided;
  openFormDialog({
    title: messages.log.voidTitle,
    content: [
      createElement("p", {}, createElement("b", {}, describeOperation(voided))),
      createElement("p", {}, messages.log.voidHint),
      createField(messages.log.note, note),
    ],
    submitLabel: messages.log.voidSubmit,
    onSubmit: () =>
      logOperation(incident, voided, {
        action: "void",
        ...(entry === undefined ? { voidedKey: key } : { entry }),
        note: note.value.trim() || undefined,
      }),
  });
}

/**
 * Shows why the server rejected `operation`. Closing the dialog leaves it in the queue.
 * @param {QueuedOperation} operation
 */
export function openRejectionDialog(operation) {
  const isFlooding = operation.rejection?.code === "flooding";
  openFormDialog({
    title: isFlooding ? messages.queue.floodingTitle(operation.id) : messages.queue.rejectedTitle,
    content: [
      createElement("p", {}, createElement("b", {}, describeOperation(operation))),
      createRejectionNotice(operation),
      isFlooding && createConfirmation(messages.queue.floodingConfirmation(operation.id)),
    ],
    submitLabel: isFlooding ? messages.queue.force : messages.queue.resend,
    onSubmit: () => void operationQueue.retryOperation(operation, { force: isFlooding }),
    secondaryAction: {
      label: messages.queue.discard,
      onclick: () => operationQueue.removeOperation(operation),
    },
  });
}

/** @param {QueuedOperation} operation */
function createRejectionNotice({ rejection }) {
  const titles = rejection?.incidents?.map((id) => messages.number(String(id)));
  return createNotice("error", titles ? messages.queue.flooding(titles) : rejection?.detail);
}

/** @param {{id: string, action: ValveAction | "void", at: string}} operation */
export function describeOperation({ id, action, at }) {
  return `${id} · ${messages.actions[action]} · ${formatInstant(at)}`;
}
