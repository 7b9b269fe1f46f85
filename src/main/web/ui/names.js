// Graph results contain only ids. Names are loaded from the registry afterwards.

/** @import { Target } from "../model/target.js" */

import { fetchJson } from "../api/client.js";
import { text } from "../i18n/catalog.js";
import { createElement } from "./dom.js";

/**
 * Returns the id of `target`, with a placeholder that `loadNames` fills.
 * @param {Target} target
 */
export function createNameLabel({ kind, id }) {
  const name = createElement("span", { className: "name" }, kind === "pipe" && text.pipe);
  if (kind === "asset") name.dataset.nameOf = id;
  return createElement("span", { className: "name-label" }, createElement("b", {}, id), " ", name);
}

/**
 * Fills every name placeholder under `roots`, in one request. If the registry is unavailable they
 * stay empty, and the status line reports it.
 * @param {...Element} roots
 */
export async function loadNames(...roots) {
  const placeholders = roots.flatMap((root) => [...root.querySelectorAll("[data-name-of]:empty")]);
  const getId = (/** @type {Element} */ placeholder) =>
    placeholder.getAttribute("data-name-of") ?? "";
  const ids = [...new Set(placeholders.map(getId))];
  if (!ids.length) return;
  const response = await fetchJson({ path: "names", body: { ids } }).catch(() => ({ names: {} }));
  const names = new Map(Object.entries(response.names));
  for (const placeholder of placeholders) placeholder.textContent = names.get(getId(placeholder));
}
