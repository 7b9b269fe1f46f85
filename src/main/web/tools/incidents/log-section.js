/** @import { Incident } from "../../model/incident-types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { TimelineEntry } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { createList, createRow, createSection } from "../../panels/lists.js";
import { createButton } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { canOperate, formatAuthor, formatInstant } from "./labels.js";
import { describeOperation, openVoidDialog } from "./operation-dialogs.js";
import { isUnsentEntry } from "./progress.js";

const messages = text.incidents;

/**
 * Returns the log in local time, newest first.
 * @param {Incident} incident
 * @param {TimelineEntry[]} timeline
 */
export function createLogSection(incident, timeline) {
  const { finished_at: finishedAt, finished_by: finishedBy } = incident;
  const rows = [
    finishedAt && createLogRow(finishedAt, messages.states[incident.state], finishedBy),
    ...timeline.toReversed().map((entry) => createEntryRow(incident, entry)),
    createLogRow(incident.created_at, messages.log.created, incident.created_by),
  ];
  const section = createSection(
    messages.log.title,
    { count: timeline.length, open: true },
    createList(rows),
  );
  section.classList.add("incident-log");
  return section;
}

/** @param {Incident} incident @param {TimelineEntry} entry */
function createEntryRow(incident, entry) {
  const { id, action, at, note, voided } = entry;
  const row = createLogRow(
    at,
    createElement(
      voided ? "s" : "span",
      {},
      createElement("b", {}, id),
      ` ${messages.actions[action]}`,
    ),
    formatAuthor(entry),
    note && createElement("q", {}, note),
  );
  if (isUnsentEntry(entry))
    row.append(createElement("em", { className: "tag unsent" }, messages.queue.unsent));
  if (canOperate() && !incident.finished_at && !voided && action !== "void") {
    const options = /** @type {const} */ ({
      variant: "borderless",
      labelSuffix: describeOperation(entry),
    });
    row.append(createButton(messages.log.void, () => openVoidDialog(incident, entry), options));
  }
  return row;
}

/** @param {string} at @param {Child} event @param {string} [author] @param {Child} [note] */
function createLogRow(at, event, author, note) {
  return createRow(
    createElement("time", { dateTime: at }, formatInstant(at)),
    createElement("div", {}, event, createElement("small", {}, author), note),
  );
}
