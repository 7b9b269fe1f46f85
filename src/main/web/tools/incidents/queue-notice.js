// The state of this device's operation queue, shown over the map in every tool.

import { text } from "../../i18n/catalog.js";
import { createButton, createNotice } from "../../ui/components.js";
import { createElement, getElement, setChildren } from "../../ui/dom.js";
import { getSendFailure, operationQueue, queueEvents } from "./incident-data.js";
import { describeOperation, openRejectionDialog } from "./operation-dialogs.js";

const messages = text.incidents.queue;

/** Identifies the rendered content, so that a screen reader does not repeat it on each poll. */
let renderedState = "";

export function initQueueNotice() {
  queueEvents.addEventListener("change", (event) => {
    renderQueueNotice();
    const rejected = /** @type {CustomEvent} */ (event).detail;
    if (rejected && !document.querySelector("dialog[open]")) openRejectionDialog(rejected);
  });
  addEventListener("storage", renderQueueNotice);
  addEventListener("online", flushQueue);
  renderQueueNotice();
}

export async function flushQueue() {
  await operationQueue.flushOperations();
  renderQueueNotice();
}

function renderQueueNotice() {
  const operations = operationQueue.listOperations();
  const failure = getSendFailure();
  const state = JSON.stringify([operations, failure?.status]);
  if (state === renderedState) return;
  renderedState = state;
  const rejected = operations.filter(({ rejection }) => rejection);
  const unsentCount = operations.length - rejected.length;
  setChildren(
    getElement("map-queue"),
    rejected.length > 0 &&
      createNotice(
        "error",
        createElement("b", {}, messages.rejectedCount(rejected.length)),
        createButton(messages.review, () => openRejectionDialog(rejected[0]), {
          variant: "small",
          labelSuffix: describeOperation(rejected[0]),
        }),
      ),
    unsentCount > 0 &&
      createNotice(
        "warning",
        createElement("b", {}, messages.unsentCount(unsentCount)),
        failure && (failure.message || text.errors[failure.status]),
      ),
  );
}
