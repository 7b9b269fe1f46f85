// Labels that tell a crew which valve to look for. They need no request, so they work offline.

/** @import { ElementId, ElementLocation } from "../model/incident-types.js" */

import { text } from "../i18n/catalog.js";
import { formatDateTime, formatNumber } from "../i18n/format.js";
import { isSameTarget } from "../model/target.js";
import { createNotice } from "../ui/components.js";
import { createElement } from "../ui/dom.js";

/** @param {ElementLocation[]} locations @param {ElementId} element */
export function findLocation(locations, element) {
  return locations.find((location) => isSameTarget(location, element));
}

/**
 * Returns a copy of `element` with its position, if `locations` has it.
 * @template {ElementId} T
 * @param {ElementLocation[]} locations
 * @param {T} element
 * @returns {T & {position?: [number, number]}}
 */
export function withPosition(locations, element) {
  const { lng, lat } = findLocation(locations, element) ?? {};
  return lng === undefined || lat === undefined ? element : { ...element, position: [lng, lat] };
}

/**
 * Returns the id and the name of `element`.
 * @param {ElementLocation[]} locations
 * @param {ElementId} element
 */
export function createLocationName(locations, element) {
  const name = element.kind === "pipe" ? text.pipe : findLocation(locations, element)?.name;
  return createElement(
    "span",
    { className: "name-label" },
    createElement("b", {}, element.id),
    " ",
    createElement("span", { className: "name" }, name),
  );
}

/**
 * Returns the size and the address of `element`, or false if it has neither.
 * @param {ElementLocation[]} locations
 * @param {ElementId} element
 */
export function createLocationDetails(locations, element) {
  const { diameter_mm: diameterMm, address } = findLocation(locations, element) ?? {};
  const parts = [diameterMm && `${formatNumber(Math.round(diameterMm))}\u00a0mm`, address];
  return (
    parts.some(Boolean) &&
    createElement("small", { className: "location" }, parts.filter(Boolean).join(" · "))
  );
}

/**
 * Returns the notice above a saved plan.
 * @param {number} savedAt in epoch milliseconds
 * @param {string | false} [detail]
 */
export function createOfflineNotice(savedAt, detail) {
  return createNotice(
    "warning",
    createElement("b", {}, text.offline.savedCopy(formatDateTime(new Date(savedAt)))),
    detail && createElement("p", {}, detail),
  );
}
