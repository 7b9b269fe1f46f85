// The badges of an incident, which the map, the panel and the crew sheet share.

/** @import { Marker } from "../../map/markers.js" */
/** @import { Target } from "../../model/target.js" */
/** @import { BadgeStyle } from "../../ui/palette.js" */
/** @import { IncidentData } from "./incident-data.js" */
/** @import { TrackedStep } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { createMarkers } from "../../map/markers.js";
import { includesTarget, isSameTarget, toAssetTarget } from "../../model/target.js";
import { withPosition } from "../../panels/location-labels.js";
import { BADGES, WATER_COLOR, WHITE } from "../../ui/palette.js";
import { listBrokenElements } from "./incident-data.js";
import { isReversal } from "./progress.js";

const messages = text.incidents;

const DONE_BADGE = { fill: "#d7efe5", textColor: "#00563f" };
const DROPPED_BADGE = { fill: WHITE, textColor: "#566876" };
const FLUSH_BADGE = { fill: WHITE, textColor: WATER_COLOR };
const OPEN_BADGE = { fill: WATER_COLOR, textColor: WHITE };

/**
 * @param {TrackedStep} step
 * @returns {Marker}
 */
export function createStepMarker({ id, kind, number, action, state }) {
  const badges = {
    pending: action === "close" ? BADGES.step : OPEN_BADGE,
    done: DONE_BADGE,
    stuck: BADGES.stuck,
    dropped: DROPPED_BADGE,
  };
  const description = state === "pending" ? messages.legend[action] : messages.legend[state];
  return { id, kind, badgeText: String(number), badge: badges[state], description };
}

/**
 * Returns the markers by role. A valve has two steps but one badge: that of its reversal once
 * restoring has begun.
 * @param {IncidentData} data
 * @param {TrackedStep[]} steps
 * @param {boolean} isRestoring
 */
export function createIncidentMarkers({ incident, isolation, locations }, steps, isRestoring) {
  /** @param {Target[]} targets @param {string} label @param {BadgeStyle} badge @param {string} symbol */
  const createGroup = (targets, label, badge, symbol) =>
    createMarkers(targets, label, badge, () => symbol).map((m) => withPosition(locations, m));
  const liveSteps = steps.filter(
    ({ state }) => state !== "dropped" && !(incident.finished_at && state === "pending"),
  );
  const reversals = liveSteps.filter((step) => isReversal(step) && step.isReady);
  const forwardSteps = liveSteps.filter((step) => !isReversal(step));
  const [preferred, others] = isRestoring ? [reversals, forwardSteps] : [forwardSteps, reversals];
  const shown = [...preferred, ...others.filter((step) => !includesTarget(preferred, step))];
  const unsafe = incident.unsafe_to_open;
  const keepClosed = incident.keep_closed.filter((element) => !includesTarget(unsafe, element));
  const skipped = (incident.skip ?? []).map(toAssetTarget);
  const backFeeds = (isolation?.restore ?? []).filter(
    (backFeed) => !steps.some((step) => isSameTarget(step, backFeed)),
  );
  const labels = text.break.markers;
  return {
    steps: shown.map((step) => withPosition(locations, createStepMarker(step))),
    broken: createGroup(listBrokenElements(incident), labels.broken, BADGES.broken, "×"),
    unsafe: createGroup(unsafe, text.groups.unsafe_to_open, BADGES.unsafe, "Ø"),
    keepClosed: createGroup(keepClosed, text.groups.keep_closed, BADGES.keepClosed, "="),
    stuck: createGroup(skipped, labels.stuck, BADGES.stuck, "!"),
    flush: createGroup(incident.flush.map(toAssetTarget), messages.legend.flush, FLUSH_BADGE, "≈"),
    backFeeds: createGroup(backFeeds, labels.backFeed, BADGES.backFeed, "+"),
  };
}
