// The steps of an incident, by phase, with the buttons that log them.

/** @import { Marker } from "../../map/markers.js" */
/** @import { ElementId, Phase, ValveAction } from "../../model/incident-types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { IncidentData } from "./incident-data.js" */
/** @import { TrackedStep } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { centerOnTarget } from "../../map/pointer.js";
import {
  createLocationDetails,
  createLocationName,
  withPosition,
} from "../../panels/location-labels.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createBadge } from "../../ui/icons.js";
import { canOperate, formatInstant } from "./labels.js";
import { createStepMarker } from "./markers.js";
import { logOperation, openOperationDialog, openVoidDialog } from "./operation-dialogs.js";
import { isReversal } from "./progress.js";

const messages = text.incidents;

/**
 * Returns the section of one phase, or false if it has no steps.
 * @param {IncidentData} data
 * @param {TrackedStep[]} allSteps
 * @param {Phase} phase
 * @param {boolean} open whether it is expanded at first. For a reversal, a change also applies later;
 *   collapsing an earlier phase would move the buttons below it.
 */
export function createPhaseSection(data, allSteps, phase, open) {
  const steps = allSteps.filter(
    (step) => step.phase === phase && !(isReversal(step) && step.state === "dropped"),
  );
  const countSteps = (/** @type {string} */ state) =>
    steps.filter((step) => step.state === state).length;
  const doneCount = countSteps("done");
  const { title, hint } = messages.phases[phase];
  const count = messages.stepCount(doneCount, doneCount + countSteps("pending"));
  return (
    steps.length > 0 &&
    createElement(
      "details",
      { id: `phase:${phase}:${isReversal(steps[0]) && open}`, className: `phase ${phase}`, open },
      createElement(
        "summary",
        { id: `summary:${phase}` },
        title,
        createElement("span", { className: "count" }, count),
      ),
      hint && ui.createNote(hint),
      createCardList(
        steps.map((step) =>
          Object.assign(createStepCard(data, step), { id: `step-${step.number}` }),
        ),
      ),
    )
  );
}

/** @param {Child[]} cards */
export function createCardList(cards) {
  return createElement("ul", { className: "cards" }, cards);
}

/** @param {IncidentData} data @param {TrackedStep} step */
export function createStepCard(data, step) {
  const { incident } = data;
  const { id, action, state, source, isUnsent } = step;
  const isEditable = canOperate() && !incident.finished_at;
  /** @param {ValveAction} logged @param {"primary"} [variant] */
  const createLogButton = (logged, variant) =>
    ui.createTaskButton(
      messages.logAction[logged],
      () => logOperation(incident, step, { action: logged }),
      { variant, labelSuffix: id },
    );
  const outcome =
    state !== "pending" &&
    createElement(
      "p",
      { className: "outcome" },
      createElement("b", {}, formatOutcome(step)),
      source &&
        createElement(
          "small",
          {},
          [formatInstant(source.at), source.user].filter(Boolean).join(" · "),
        ),
    );
  const buttons = isEditable && [
    state === "pending" &&
      step.isReady && [createLogButton(action, "primary"), createLogButton("stuck")],
    source &&
      ui.createButton(messages.log.void, () => openVoidDialog(incident, source), {
        icon: "undo",
        labelSuffix: `${messages.actions[source.action]} ${id}`,
      }),
    step.isReady && createMoreButton(data, step, state === "done" ? undefined : action),
  ];
  const tag = isUnsent
    ? createElement("em", { className: "tag unsent" }, messages.queue.unsent)
    : step.isNew &&
      state === "pending" &&
      createElement("em", { className: "tag" }, text.break.new);
  const card = createCard(data, createStepMarker(step), tag, outcome, buttons);
  card.classList.add(state);
  return card;
}

/**
 * Returns a card for an element that is not a step, such as a valve to keep closed.
 * @param {IncidentData} data
 * @param {Marker} marker
 * @param {Child} [instruction] without it, the card has no button
 * @param {ValveAction} [defaultAction]
 * @param {string | false} [warning] shown in the dialog
 */
export function createElementCard(data, marker, instruction, defaultAction, warning) {
  return createCard(
    data,
    marker,
    false,
    instruction && [
      createElement("p", { className: "outcome" }, instruction),
      canOperate() && createMoreButton(data, marker, defaultAction, warning),
    ],
  );
}

/** @param {TrackedStep} step */
export function formatOutcome({ state, action, source }) {
  if (state === "dropped") return messages.dropped;
  if (state === "stuck") return messages.stuck[action];
  return source ? messages.actions[action] : messages.doneElsewhere[action];
}

/**
 * @param {IncidentData} data
 * @param {Marker} marker
 * @param {Child} tag
 * @param {...Child} footer
 */
function createCard({ locations }, marker, tag, ...footer) {
  const onclick = () => centerOnTarget(withPosition(locations, marker));
  return createElement(
    "li",
    { className: "card" },
    createElement(
      "button",
      { className: "card-header", type: "button", onclick },
      createBadge(marker.badgeText, marker.badge),
      createElement(
        "span",
        {},
        createLocationName(locations, marker),
        createLocationDetails(locations, marker),
      ),
      tag,
    ),
    ui.createButtonRow(footer),
  );
}

/**
 * @param {IncidentData} data
 * @param {ElementId} element
 * @param {ValveAction} [defaultAction]
 * @param {string | false} [warning]
 */
function createMoreButton({ incident }, element, defaultAction, warning) {
  const label = messages.log.more(element.id);
  const onclick = () => openOperationDialog(incident, element, defaultAction, warning);
  const button = ui.createButton("", onclick, { icon: "edit", labelSuffix: label });
  button.classList.add("icon-button");
  return Object.assign(button, { title: label });
}
