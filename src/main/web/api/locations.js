/** @import { ElementId, ElementLocation } from "../model/incident-types.js" */

import { fetchJson } from "./client.js";

/**
 * Fetches what a crew needs to find each of `elements`.
 * @param {ElementId[]} elements
 * @param {AbortSignal} signal
 * @returns {Promise<ElementLocation[]>}
 */
export async function fetchLocations(elements, signal) {
  const selectIds = (/** @type {string} */ kind) => [
    ...new Set(elements.filter((element) => element.kind === kind).map(({ id }) => id)),
  ];
  const body = { ids: selectIds("asset"), pipes: selectIds("pipe") };
  return (await fetchJson({ path: "locations", body }, signal)).locations;
}
