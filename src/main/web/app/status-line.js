/** @import { ApiError } from "../api/client.js" */

import { status } from "../api/status.js";
import { text } from "../i18n/catalog.js";
import { createNotice } from "../ui/components.js";
import { createElement, getElement, setChildren } from "../ui/dom.js";
import { renderAccess } from "./account-menu.js";

/** Above this replication lag, the status is shown as degraded. */
const MAX_LAG_MS = 10_000;

/**
 * Renders the network size, the connection state and any warning about stale data.
 * @param {ApiError} [error] set if the status request failed
 */
export function renderStatus(error) {
  const messages = text.status;
  const warning = error ? formatStatusError(error) : getSyncWarning();
  const size = status && messages.size(status.assets, status.pipes);
  const state = error ? messages.offline : warning ? messages.degraded : messages.live;
  const indicator = createElement(
    "span",
    { className: `status-indicator ${warning ? "degraded" : ""}` },
    createElement("span", {}, state),
  );
  setChildren(getElement("status"), createElement("span", { className: "size" }, size), indicator);
  updateNotice("warning", warning);
  document.body.classList.toggle("offline", error?.status === 0);
  renderAccess(error);
  if (!status) return;
  const { assets, schematic, registry } = status;
  updateNotice(
    "info",
    assets === 0 ? messages.empty : schematic ? messages.schematic : registry.demo && messages.demo,
  );
}

/** @param {ApiError} error */
function formatStatusError({ status: code, message }) {
  if (code === 503) return status ? message : text.status.starting;
  return code === 401 ? text.status.loggedOut : text.status.disconnected;
}

function getSyncWarning() {
  const { registry, sync_lag_ms: lagMs = 0 } = status;
  if (status.sync_error) return text.status.syncError(status.sync_error);
  if (!registry.available) return text.status.registryUnavailable;
  return lagMs > MAX_LAG_MS && text.status.replicationLag(Math.round(lagMs / 1000));
}

/**
 * Updates the notice only if `message` changed, so a screen reader does not repeat it on each poll.
 * @param {"info" | "warning"} severity
 * @param {string | false} message
 */
function updateNotice(severity, message) {
  const container = getElement(`map-${severity}`);
  if (container.textContent !== (message || ""))
    setChildren(container, message && createNotice(severity, message));
}
