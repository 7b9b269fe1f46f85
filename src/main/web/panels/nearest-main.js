// Starts a main break from a place, such as a caller's address.

/** @import { Position } from "../model/types.js" */

import { fetchNearestMain } from "../api/customers.js";
import { text } from "../i18n/catalog.js";
import { createTargetQuery, navigateTo } from "../model/url-state.js";
import { createButtonRow, createTaskButton } from "../ui/components.js";

/**
 * Opens a new plan. The previous one stays in the browser's history.
 * @param {Position} position
 */
export async function openBreakOnNearestMain(position) {
  const { pipe } = await fetchNearestMain(position);
  navigateTo(createTargetQuery("break", { kind: "pipe", id: pipe }));
}

/** @param {Position} position */
export function createNearestBreakButton(position) {
  return createButtonRow(
    createTaskButton(text.people.breakOnNearest, () => openBreakOnNearestMain(position)),
  );
}
