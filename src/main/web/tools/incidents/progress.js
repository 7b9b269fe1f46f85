// Combines an incident with the operations that this device has not sent yet. Has no DOM dependency.

/** @import { ElementId, Incident, Phase, QueuedOperation, Step, ValveAction } from "../../model/incident-types.js" */

import { isSameTarget } from "../../model/target.js";

/** @type {Phase[]} */
export const PHASES = ["isolate", "open_back_feed", "reopen", "close_back_feed"];

/**
 * A log entry, or an unsent operation, which has no `entry`.
 * @typedef {ElementId & {action: ValveAction | "void", at: string, user?: string,
 *   self_declared?: boolean, note?: string, key?: string, entry?: number,
 *   voided: boolean}} TimelineEntry
 */

/**
 * @typedef {object} StepStatus
 * @property {TimelineEntry} [source] the operation that set the step's state
 * @property {boolean} isUnsent the state is not confirmed by the server
 * @property {boolean} isNew the plan added the step after it was first numbered
 * @property {boolean} isReady false for a step that reverses an operation not yet performed
 * @typedef {Step & StepStatus} TrackedStep
 * @typedef {{steps: TrackedStep[], timeline: TimelineEntry[]}} Progress
 */

/**
 * @param {Incident} incident
 * @param {QueuedOperation[]} queued of all incidents
 * @returns {Progress} `steps` are in working order, and `timeline` is oldest first
 */
export function computeProgress(incident, queued) {
  const loggedKeys = new Set(incident.log.map(({ key }) => key));
  const unsent = queued.filter(
    ({ incident: id, rejection, key }) => id === incident.id && !rejection && !loggedKeys.has(key),
  );
  const voids = unsent.filter(({ action }) => action === "void");
  /** @type {TimelineEntry[]} */
  const entries = [
    ...incident.log,
    ...unsent.map((operation) => ({ ...operation, entry: undefined, voided: false })),
  ];
  const timeline = entries
    .map((entry) => ({ ...entry, voided: entry.voided || voids.some((v) => isVoidOf(v, entry)) }))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const effective = timeline.filter(({ action, voided }) => action !== "void" && !voided);
  const firstReopenNumber = incident.steps.find(({ phase }) => phase === "reopen")?.number;
  const steps = incident.steps.map((step) => {
    const history = effective.filter((entry) => isSameTarget(entry, step));
    const local = deriveState(step, history);
    const isAffected = unsent.some((operation) => isSameTarget(operation, step));
    const state = isAffected ? local.state : step.state;
    return {
      ...step,
      state,
      source: state === local.state ? local.source : undefined,
      isUnsent: isAffected && (state !== step.state || isUnsentEntry(local.source)),
      isNew: step.phase === "isolate" && step.number > (firstReopenNumber ?? Infinity),
      isReady: !isReversal(step) || history.some(({ action }) => isOpposite(action, step)),
    };
  });
  steps.sort((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase) || a.number - b.number);
  return { steps, timeline };
}

/**
 * Returns the stage of the work, with the number of steps that remain in it. Only the server can
 * widen the plan around a stuck valve, so an unsent one never counts as isolated.
 * @param {Incident} incident
 * @param {TrackedStep[]} steps
 * @returns {{stage: "closing" | "unconfirmed" | "notIsolated" | "isolated" | "restoring" | "restored",
 *   count: number}}
 */
export function getStage(incident, steps) {
  const isolation = steps.filter(({ phase }) => phase === "isolate");
  const reversals = steps.filter((step) => isReversal(step) && step.isReady);
  const pendingCount = isolation.filter(({ state }) => state === "pending").length;
  const unrestoredCount = reversals.filter(({ state }) => /pending|stuck/.test(state)).length;
  const hasReopened = isolation.some(
    (step) =>
      step.state === "done" &&
      reversals.some((other) => other.state === "done" && isSameTarget(other, step)),
  );
  if (hasReopened && !unrestoredCount) return { stage: "restored", count: 0 };
  if (isolation.some(({ state, isUnsent }) => isUnsent && state === "stuck"))
    return { stage: "unconfirmed", count: pendingCount };
  if (pendingCount) return { stage: "closing", count: pendingCount };
  if (hasReopened) return { stage: "restoring", count: unrestoredCount };
  if (incident.plan_error) return { stage: "unconfirmed", count: 0 };
  return { stage: incident.sources_inside.length ? "notIsolated" : "isolated", count: 0 };
}

/** @param {Step} step */
export function isReversal({ phase }) {
  return phase === "reopen" || phase === "close_back_feed";
}

/** @param {TimelineEntry | undefined} entry */
export function isUnsentEntry(entry) {
  return entry !== undefined && entry.entry === undefined;
}

/** @param {QueuedOperation} operation @param {TimelineEntry} entry */
function isVoidOf({ voidedKey, entry: entryNumber }, entry) {
  return voidedKey ? voidedKey === entry.key : entryNumber === entry.entry;
}

/** @param {string} action @param {Step} step */
function isOpposite(action, step) {
  return action === (step.action === "close" ? "open" : "close");
}

/**
 * Derives a step's state from the operations on its valve. A `stuck` entry belongs to the step that
 * would have moved the valve next.
 * @param {Step} step
 * @param {TimelineEntry[]} history effective entries, oldest first
 * @returns {{state: Step["state"], source?: TimelineEntry}}
 */
function deriveState(step, history) {
  const moves = history.filter(({ action }) => action !== "stuck");
  const [lastEntry, lastMove] = [history.at(-1), moves.at(-1)];
  const isNextMove = lastMove ? isOpposite(lastMove.action, step) : !isReversal(step);
  if (lastEntry?.action === "stuck" && isNextMove) return { state: "stuck", source: lastEntry };
  const source = isReversal(step)
    ? moves.length > 1 && lastMove?.action === step.action && lastMove
    : moves.findLast(({ action }) => action === step.action);
  if (source) return { state: "done", source };
  return { state: step.state === "dropped" ? "dropped" : "pending" };
}
