// What a crew must know before it operates the next valve.

/** @import { IncidentData } from "./incident-data.js" */
/** @import { TrackedStep } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { appendProperties } from "../../panels/property-count.js";
import { createNotice } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { formatSourcesWarning } from "../break/plan.js";
import { createIncidentLink } from "./labels.js";

const messages = text.incidents;

/** @typedef {{severity: "info" | "warning" | "error", message: string, incident?: number}} Warning */

/** @param {IncidentData} data @param {TrackedStep[]} steps */
export function createIncidentNotices(data, steps) {
  return listWarnings(data, steps).map(({ severity, message, incident }) =>
    createNotice(
      severity,
      createElement("p", {}, message),
      incident && createIncidentLink(incident),
    ),
  );
}

/**
 * @param {IncidentData} data
 * @param {TrackedStep[]} steps
 * @returns {Warning[]}
 */
export function listWarnings({ incident }, steps) {
  const { plan_error: planError, sources_inside: sources, unsafe_to_open: unsafe } = incident;
  const isolation = steps.filter(({ phase }) => phase === "isolate");
  const unsentStuckIds = isolation
    .filter(({ state, isUnsent }) => state === "stuck" && isUnsent)
    .map(({ id }) => id);
  const addedSteps = isolation
    .filter(({ state, isNew }) => isNew && state === "pending")
    .map(({ id, number }) => messages.numberedStep(id, String(number)));
  const outWithoutBackFeeds = incident.summary.out_without_stuck_back_feeds;
  /** @type {[Warning["severity"], string | false | undefined][]} */
  const candidates = [
    ["error", planError && messages.planError(planError)],
    ["error", sources.length > 0 && formatSourcesWarning(sources)],
    ["error", unsentStuckIds.length > 0 && messages.unsentStuck(unsentStuckIds)],
    ["warning", unsafe.length > 0 && text.break.doNotOpen(unsafe.map(({ id }) => id))],
    ["info", addedSteps.length > 0 && messages.widened(addedSteps)],
    [
      "warning",
      outWithoutBackFeeds &&
        appendProperties(
          messages.stuckBackFeed(outWithoutBackFeeds.customers),
          outWithoutBackFeeds,
        ),
    ],
  ];
  return [
    ...candidates.flatMap(([severity, message]) => (message ? [{ severity, message }] : [])),
    ...incident.conflicts.map(
      ({ incident: id, title, customers }) =>
        /** @type {Warning} */ ({
          severity: "warning",
          message: messages.conflict(title, customers),
          incident: id,
        }),
    ),
  ];
}
