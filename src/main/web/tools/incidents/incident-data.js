// Loads an incident, keeps its offline copy, and sends this device's operations.

/** @import { ElementLocation, Incident, QueuedOperation } from "../../model/incident-types.js" */
/** @import { Box, Isolation, Layer } from "../../model/types.js" */

import { ApiError, fetchJson, fetchResult } from "../../api/client.js";
import { fetchLocations } from "../../api/locations.js";
import { OperationQueue } from "../../api/operation-queue.js";
import { loadOrRestore, readSavedResult, saveResult } from "../../api/saved-results.js";
import { getBoundingBox, unionBoxes } from "../../geo/box.js";
import { text } from "../../i18n/catalog.js";
import { toAssetTarget } from "../../model/target.js";
import { toTarget } from "../../model/url-state.js";
import { withPosition } from "../../panels/location-labels.js";
import { FOCUS_GROUPS } from "../break/plan.js";
import { fetchSheetNetwork } from "../break/sheet-map.js";

const SEND_TIMEOUT_MS = 15_000;

/**
 * @typedef {object} IncidentData
 * @property {Incident} incident
 * @property {ElementLocation[]} locations
 * @property {Isolation} [isolation] absent once the incident has ended, or if it has a `plan_error`
 * @property {Box} [focus]
 * @property {Layer} [network] around `focus`
 */

/**
 * Dispatches `change` after each change to `operationQueue`, with a newly rejected operation as its
 * `detail`.
 */
export const queueEvents = new EventTarget();

export const operationQueue = new OperationQueue(localStorage, sendOperation, (detail) =>
  queueEvents.dispatchEvent(new CustomEvent("change", { detail })),
);

/** @type {{value: IncidentData, savedAt?: number} | undefined} */
let lastLoaded;

/**
 * The response to the last operation, which can be newer than a load that was in progress.
 * @type {Incident | undefined}
 */
let lastAcknowledged;

/** @param {number | string} id */
export function createIsolationRequest(id) {
  return { path: "isolate", params: [["incident", String(id)]] };
}

/** @param {Incident} incident */
export function listBrokenElements({ ids, pipes }) {
  return [...ids.map(toAssetTarget), ...pipes.map((id) => toTarget(["pipe", id]))];
}

/**
 * Loads an incident from the server, or else from its offline copy.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function loadIncident(id, signal) {
  const loaded = await loadOrRestore(`incident:${id}`, () => fetchIncidentData(id, signal));
  signal.throwIfAborted();
  lastLoaded = { ...loaded, value: withAcknowledged(loaded.value) };
  return lastLoaded;
}

/**
 * Returns the incident that was loaded last, if it is `id`.
 * @param {string} id
 */
export function getLoadedIncident(id) {
  if (String(lastLoaded?.value.incident.id) !== id) return undefined;
  return lastLoaded && { ...lastLoaded, value: withAcknowledged(lastLoaded.value) };
}

/** @param {IncidentData} data */
function withAcknowledged(data) {
  const incident = lastAcknowledged;
  const isNewer =
    incident?.id === data.incident.id &&
    incident.created_at === data.incident.created_at &&
    incident.operations_version > data.incident.operations_version;
  return isNewer ? { ...data, incident } : data;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<IncidentData>}
 */
async function fetchIncidentData(id, signal) {
  /** @type {Incident} */
  const incident = await fetchJson({ path: `incidents/${encodeURIComponent(id)}` }, signal);
  const hasPlan = !incident.finished_at && !incident.plan_error;
  const workElements = [
    ...listBrokenElements(incident),
    ...incident.steps,
    ...incident.keep_closed,
    ...incident.unsafe_to_open,
  ];
  const otherElements = [...incident.flush, ...(incident.skip ?? [])].map(toAssetTarget);
  /** @type {[Isolation | undefined, ElementLocation[]]} */
  const [isolation, locations] = await Promise.all([
    hasPlan ? fetchResult(createIsolationRequest(id), signal) : undefined,
    fetchLocations([...workElements, ...otherElements, ...incident.log], signal),
  ]);
  const workPositions = workElements
    .map((element) => withPosition(locations, element).position)
    .filter((position) => position !== undefined);
  const focus = unionBoxes([
    ...FOCUS_GROUPS.map((group) => isolation?.drawing[group]?.extent),
    getBoundingBox([[incident.lng, incident.lat], ...workPositions]),
  ]);
  const network = isolation && (await fetchSheetNetwork(focus, signal));
  return { incident, isolation, locations, focus, network };
}

/** @param {QueuedOperation} operation */
async function sendOperation(operation) {
  const { incident: incidentId, id, kind, action, at, note, key, user, force } = operation;
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  const entry = operation.entry ?? (await findVoidedEntry(operation, signal));
  const body = { id, kind, action, at, note, key, user, force, entry };
  lastAcknowledged = await fetchJson({ path: `incidents/${incidentId}/operations`, body }, signal);
  // The operation is about to leave the queue, so the offline copy must have it.
  const saved = await readSavedResult(`incident:${incidentId}`).catch(reportError);
  if (saved) await saveResult(`incident:${incidentId}`, withAcknowledged(saved.value));
}

/** @param {QueuedOperation} operation @param {AbortSignal} signal */
async function findVoidedEntry({ incident: incidentId, voidedKey }, signal) {
  if (!voidedKey) return undefined;
  /** @type {Incident} */
  const { log } = await fetchJson({ path: `incidents/${incidentId}` }, signal);
  const voided = log.find(({ key }) => key === voidedKey);
  if (!voided) throw new ApiError(404, text.incidents.queue.nothingToVoid);
  return voided.entry;
}

/** Returns the reason why operations are unsent, unless it is the lack of a connection. */
export function getSendFailure() {
  const error = operationQueue.lastError;
  return error instanceof ApiError && error.status !== ApiError.NO_RESPONSE ? error : undefined;
}
