/** @import { Status } from "../model/types.js" */

import { ApiError, sendRequest } from "./client.js";
import { setReachable } from "./saved-results.js";
import { sleep } from "./timers.js";

/** Registry availability changes without an event, so the status is also polled. */
const POLL_INTERVAL_MS = 5000;
const RETRY_DELAY_MS = 1000;
const STATUS_TIMEOUT_MS = 10_000;

/** A smaller difference from the server's `Date` header can be latency, and is ignored. */
const MIN_CLOCK_OFFSET_MS = 2 * STATUS_TIMEOUT_MS;

/** The `localStorage` key of the last status, from which the page starts without a connection. */
const STORAGE_KEY = "status";

/** Minimum interval between two refreshes. */
const MIN_REFRESH_INTERVAL_MS = 500;

/**
 * The latest server status. The page starts only after the first one is received.
 * @type {Status}
 */
export let status;

let clockOffsetMs = 0;

/** Returns the current time, corrected if this device's clock is wrong. */
export function getServerTime() {
  return new Date(Date.now() + clockOffsetMs);
}

/**
 * Watches the server status while the page is open. Iterations are sequential, so changes that
 * arrive during a refresh are coalesced into the next one.
 * @param {object} listener
 * @param {(error?: ApiError) => void} listener.onStatus called after every status request
 * @param {() => Promise<unknown>} listener.onChange called when the displayed data may be stale
 */
export async function watchStatus({ onStatus, onChange }) {
  const changes = new ChangeStream();
  let renderedState = "";
  for (;;) {
    const nextChange = changes.waitForChange();
    try {
      await loadStatus();
    } catch (cause) {
      const error = cause instanceof ApiError ? cause : new ApiError(ApiError.NO_RESPONSE);
      const isDisconnected = [ApiError.NO_RESPONSE, 502, 504].includes(error.status);
      setReachable(!isDisconnected);
      const startsOffline = isDisconnected && !status && restoreStatus();
      onStatus(error);
      if (startsOffline) await onChange().catch(reportError);
      renderedState = "";
      await sleep(RETRY_DELAY_MS);
      continue;
    }
    if (setReachable(true)) renderedState = "";
    onStatus();
    const state = [
      status.seeded_at,
      status.version,
      status.registry.available,
      status.sync_error,
      status.operations.version,
      status.operations.error,
    ].join();
    if (state !== renderedState) {
      renderedState = state;
      // A refresh can hang on a weak signal, and only the next status request detects that.
      await Promise.race([onChange().catch(reportError), sleep(STATUS_TIMEOUT_MS)]);
    }
    await Promise.all([
      sleep(MIN_REFRESH_INTERVAL_MS),
      Promise.race([nextChange, sleep(POLL_INTERVAL_MS)]),
    ]);
  }
}

async function loadStatus() {
  const response = await sendRequest({ path: "status" }, AbortSignal.timeout(STATUS_TIMEOUT_MS));
  const offsetMs = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  status = await response.json();
  clockOffsetMs = Math.abs(offsetMs) > MIN_CLOCK_OFFSET_MS ? offsetMs : 0;
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ status, clockOffsetMs }));
}

/** @returns {boolean} whether a status was stored */
function restoreStatus() {
  const stored = localStorage.getItem(STORAGE_KEY);
  if (stored) ({ status, clockOffsetMs } = JSON.parse(stored));
  return Boolean(stored);
}

/**
 * Server-sent change events. Disconnects while the tab is hidden, because a browser allows only six
 * connections per host.
 */
class ChangeStream {
  /** @type {EventSource | undefined} */
  #source;
  #resolveWait = () => {};

  constructor() {
    document.addEventListener("visibilitychange", () => {
      this.#source?.close();
      this.#resolveWait();
    });
  }

  /** @returns {Promise<void>} */
  waitForChange() {
    if (!document.hidden && (!this.#source || this.#source.readyState === EventSource.CLOSED)) {
      this.#source = new EventSource("api/events");
      for (const name of ["change", "incidents"])
        this.#source.addEventListener(name, () => this.#resolveWait());
    }
    return new Promise((resolve) => {
      this.#resolveWait = resolve;
    });
  }
}
