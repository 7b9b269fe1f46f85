// Serves the page's own files from the network, or from a cache if the server is unreachable. It
// never handles the API. It is at the root because a worker's scope is its directory.

/**
 * The DOM and worker type libraries cannot be combined, so the members used here are declared.
 * @typedef {Event & {request: Request, clientId: string, resultingClientId: string, data: string[],
 *   respondWith(response: Promise<Response>): void, waitUntil(task: Promise<unknown>): void}} WorkerEvent
 * @typedef {{skipWaiting(): void,
 *   addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} WorkerScope
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));

const CACHE_NAME = "page";
const NETWORK_TIMEOUT_MS = 4000;
const ROOT_URL = new URL(".", location.href).href;

/** No API endpoint has a file extension. The `api` directory holds modules too. */
const FILE_PATTERN = /^(?!v3\/|swagger-ui)[^?]*\.(js|css|json|svg|woff2)$/;

/** Pages that were served from the cache. Their files are too, so each does not await a timeout. */
const offlineClientIds = new Set();

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (event) => {
  const urls = event.data.filter(isPageFile);
  if (urls.length) event.waitUntil(cacheMissingFiles(new Set([ROOT_URL, ...urls])));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const isPage = request.mode === "navigate" && request.url.split(/[?#]/)[0] === ROOT_URL;
  if (isPage) event.respondWith(respondToRequest(event, ROOT_URL));
  else if (isPageFile(request.url)) event.respondWith(respondToRequest(event, request.url));
});

/** @param {string} url */
function isPageFile(url) {
  return url.startsWith(ROOT_URL) && FILE_PATTERN.test(url.slice(ROOT_URL.length));
}

/** @param {Set<string>} urls */
async function cacheMissingFiles(urls) {
  const cache = await caches.open(CACHE_NAME);
  for (const { url } of await cache.keys()) urls.delete(url);
  await Promise.allSettled([...urls].map((url) => fetchAndCache(url, url)));
}

/** @param {Request | string} request @param {string} cacheKey */
async function fetchAndCache(request, cacheKey) {
  const response = await fetch(request);
  // A redirect leads to the sign-in page, which must not replace the file.
  if (response.ok && !response.redirected)
    await (await caches.open(CACHE_NAME)).put(cacheKey, response.clone()).catch(reportError);
  return response;
}

/** @param {WorkerEvent} event @param {string} cacheKey */
async function respondToRequest({ request, clientId, resultingClientId }, cacheKey) {
  const cached = await caches.match(cacheKey, { ignoreVary: true });
  if (cached && !resultingClientId && offlineClientIds.has(clientId)) return cached;
  const fetched = fetchAndCache(request, cacheKey);
  if (!cached) return fetched;
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const response = await Promise.race([fetched.catch(() => undefined), timeout]);
  if (response && response.status < 500) return response;
  offlineClientIds.add(resultingClientId || clientId);
  return cached;
}
