// The most recent plans, in IndexedDB, so that they stay readable without a connection.

import { ApiError } from "./client.js";

const STORE_NAME = "results";
const MAX_SAVED_RESULTS = 30;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** Aborted while the server is known to be unreachable. */
let connection = new AbortController();
let hasRestored = false;

/**
 * Records the outcome of a status request.
 * @param {boolean} isReachable
 * @returns {boolean} whether a saved result is on show that can now be replaced by a live one
 */
export function setReachable(isReachable) {
  if (!isReachable) connection.abort();
  else if (connection.signal.aborted) connection = new AbortController();
  const needsReload = isReachable && hasRestored;
  if (needsReload) hasRestored = false;
  return needsReload;
}

/**
 * Saves `value`, and evicts the oldest results. A failure, such as a full disk, is reported to the
 * console only, because the live result is still valid.
 * @param {string} key
 * @param {unknown} value
 */
export async function saveResult(key, value) {
  try {
    const store = await openStore("readwrite");
    store.put({ value, savedAt: Date.now() }, key);
    const keys = await awaitRequest(store.index("savedAt").getAllKeys());
    for (const evicted of keys.slice(0, -MAX_SAVED_RESULTS)) store.delete(evicted);
  } catch (error) {
    reportError(error);
  }
}

/**
 * @param {string} key
 * @returns {Promise<{value: any, savedAt: number} | undefined>}
 */
export async function readSavedResult(key) {
  return awaitRequest((await openStore("readonly")).get(key));
}

/** Call at sign-out. Unsent operations are kept. */
export async function clearSavedResults() {
  await awaitRequest((await openStore("readwrite")).clear());
}

/**
 * Calls `loadValue` and saves its result. If the server is unreachable, returns the saved result.
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} loadValue
 * @returns {Promise<{value: T, savedAt?: number}>} `savedAt` is set if `value` is not live
 */
export async function loadOrRestore(key, loadValue) {
  const loaded = loadValue().then((value) => {
    saveResult(key, value);
    return { value };
  });
  // On a weak signal a request can stay pending for minutes, so the status request decides.
  const { signal } = connection;
  const { promise: disconnected, resolve } = Promise.withResolvers();
  if (signal.aborted) resolve(undefined);
  signal.addEventListener("abort", resolve);
  const error = await Promise.race([loaded.then(() => false).catch((e) => e), disconnected]);
  signal.removeEventListener("abort", resolve);
  const saved = (signal.aborted || isUnreachable(error)) && (await readSavedResult(key));
  if (!saved) return loaded;
  hasRestored = true;
  return saved;
}

/**
 * Includes a busy server, and a proxy's responses for one that is down.
 * @param {unknown} error
 */
function isUnreachable(error) {
  return (
    error instanceof ApiError && [ApiError.NO_RESPONSE, 429, 502, 503, 504].includes(error.status)
  );
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  database ??= openDatabase();
  return (await database).transaction(STORE_NAME, mode).objectStore(STORE_NAME);
}

function openDatabase() {
  const request = indexedDB.open("watergraph");
  request.onupgradeneeded = () =>
    request.result.createObjectStore(STORE_NAME).createIndex("savedAt", "savedAt");
  return awaitRequest(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function awaitRequest(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
