// Stores the page's own files for service-worker.js, so that it reloads without a connection.

let isRequested = false;

/**
 * Registers the service worker, and gives it the files that this page has loaded. Browsers allow a
 * service worker only on HTTPS and on localhost.
 */
export async function cachePageFiles() {
  if (isRequested || !isSecureContext) return;
  isRequested = true;
  await navigator.serviceWorker.register("service-worker.js");
  const { active: worker } = await navigator.serviceWorker.ready;
  // An observer also reports the files that finish loading later, such as the font.
  new PerformanceObserver((entries) =>
    worker?.postMessage(entries.getEntries().map(({ name }) => name)),
  ).observe({ type: "resource", buffered: true });
}
