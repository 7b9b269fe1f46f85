/** Maximum time that rendering waits for a registry request. */
const REGISTRY_TIMEOUT_MS = 250;

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Waits for `promise`, at most `REGISTRY_TIMEOUT_MS`, so a slow registry cannot block a result.
 * @param {Promise<unknown>} promise updates its own DOM nodes, even after the timeout
 */
export function waitWithTimeout(promise) {
  return Promise.race([promise, sleep(REGISTRY_TIMEOUT_MS)]);
}
