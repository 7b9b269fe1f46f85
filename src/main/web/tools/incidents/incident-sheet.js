// The crew sheet of an incident: the server's step numbers, what is done, and how to restore.

/** @import { Simulation } from "../../panels/pressure/findings.js" */
/** @import { SheetRow } from "../break/crew-sheet.js" */
/** @import { IncidentData } from "./incident-data.js" */
/** @import { createIncidentMarkers } from "./markers.js" */
/** @import { TrackedStep } from "./progress.js" */

import { text } from "../../i18n/catalog.js";
import { formatDateTime } from "../../i18n/format.js";
import { withPosition } from "../../panels/location-labels.js";
import { createCrewSheet, listRestrictionRows } from "../break/crew-sheet.js";
import { listWarnings } from "./incident-notices.js";
import { formatSchedule } from "./labels.js";
import { createStepMarker } from "./markers.js";
import { isReversal } from "./progress.js";
import { formatOutcome } from "./step-list.js";

const messages = text.incidents;

/** The nearest flushing points. */
const MAX_FLUSH_ROWS = 2;

/**
 * @param {IncidentData} data
 * @param {{headline: string, steps: TrackedStep[], savedAt?: number,
 *   markers: ReturnType<typeof createIncidentMarkers>}} content
 * @param {Simulation} [simulation]
 */
export function createIncidentSheet(data, { headline, steps, markers, savedAt }, simulation) {
  const { incident, isolation, locations, focus, network } = data;
  if (!isolation) return undefined;
  /** @param {TrackedStep["phase"]} phase */
  const createPhaseGroup = (phase) => ({
    title: [messages.phases[phase].title, messages.phases[phase].hint].filter(Boolean).join(". "),
    rows: steps
      .filter((step) => step.phase === phase && !(isReversal(step) && step.state === "dropped"))
      .map((step) => toSheetRow(step, data)),
  });
  return createCrewSheet(
    {
      title: messages.numberedTitle(String(incident.id), incident.title),
      headline,
      isolation,
      focus,
      network,
      locations,
      savedAt,
      broken: markers.broken,
      stuck: markers.stuck,
      mapMarkers: [
        // Printed badges do not show a step's state, so only the list does.
        ...markers.steps.map((marker) => ({ ...marker, description: undefined })),
        ...markers.unsafe,
        ...markers.keepClosed,
        ...markers.flush.slice(0, MAX_FLUSH_ROWS),
      ],
      warnings: listWarnings(data, steps).map(({ message }) => message),
      note: incident.start && messages.plannedFor(formatSchedule(incident)),
      groups: [
        createPhaseGroup("isolate"),
        { title: messages.restrictions, rows: listRestrictionRows(markers) },
        createPhaseGroup("open_back_feed"),
        createPhaseGroup("reopen"),
        {
          title: messages.flushTitle,
          rows: markers.flush
            .slice(0, MAX_FLUSH_ROWS)
            .map((marker) => ({ marker, instruction: messages.sheet.flush })),
        },
        createPhaseGroup("close_back_feed"),
      ],
    },
    simulation,
  );
}

/**
 * @param {TrackedStep} step
 * @param {IncidentData} data
 * @returns {SheetRow}
 */
function toSheetRow(step, { locations }) {
  const { state, action, source } = step;
  const isPending = state === "pending";
  return {
    marker: withPosition(locations, createStepMarker(step)),
    instruction: isPending ? messages.sheet[action] : formatOutcome(step),
    isDefault: isPending && step.phase === "isolate",
    mark: { pending: "", done: "✓", stuck: "!", dropped: "–" }[state],
    time: source && formatDateTime(new Date(source.at)),
  };
}
