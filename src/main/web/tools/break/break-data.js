// Loads a Main break plan, and keeps its offline copy.

/** @import { Isolation } from "../../model/types.js" */

import { fetchResult, fetchTotals } from "../../api/client.js";
import { fetchLocations } from "../../api/locations.js";
import { cachePageFiles } from "../../api/page-cache.js";
import { fetchPosition } from "../../api/positions.js";
import { loadOrRestore } from "../../api/saved-results.js";
import { getBoundingBox, unionBoxes } from "../../geo/box.js";
import { findPosition } from "../../geo/hit-testing.js";
import { Query } from "../../model/url-state.js";
import { withPosition } from "../../panels/location-labels.js";
import { BREAK_KEYS, createPlan, FOCUS_GROUPS, OPEN_KEYS, STUCK_KEYS } from "./plan.js";
import { fetchSheetNetwork } from "./sheet-map.js";

/** @param {Query} query */
export function hasBreak(query) {
  return query.filterParams(...BREAK_KEYS).length > 0;
}

/** @param {Query} query */
export function createRequest(query) {
  return {
    path: "isolate",
    params: query.filterParams(...BREAK_KEYS, ...STUCK_KEYS, ...OPEN_KEYS),
  };
}

/**
 * Without a connection, returns the last plan for the same first break. Its `query` can then differ
 * from `requestedQuery`.
 * @param {Query} requestedQuery
 * @param {AbortSignal} signal
 */
export async function loadBreak(requestedQuery, signal) {
  const [firstBreak] = requestedQuery.filterParams(...BREAK_KEYS);
  const { value, savedAt } = await loadOrRestore(`break:${firstBreak}`, () =>
    fetchBreak(requestedQuery, signal),
  );
  cachePageFiles().catch(reportError);
  const query = Query.parse(value.hash);
  const plan = createPlan(query, value.isolation);
  for (const marker of [...plan.broken, ...plan.stuck, ...plan.opened])
    marker.position = value.positions.get(`${marker.kind}:${marker.id}`);
  return { ...value, query, plan, savedAt };
}

/** @param {Query} query @param {AbortSignal} signal */
async function fetchBreak(query, signal) {
  const previousQuery = query.removeLastParam();
  /** @type {[Isolation, Isolation | false]} */
  const [isolation, previous] = await Promise.all([
    fetchResult(createRequest(query), signal),
    hasBreak(previousQuery) && fetchTotals(createRequest(previousQuery), signal),
  ]);
  const { drawing } = isolation;
  const plan = createPlan(query, isolation);
  const locations = await fetchLocations(Object.values(plan).flat(), signal);
  // An opened pipe is in no group, and a large segment is aggregated into cells.
  const positions = new Map();
  for (const marker of [...plan.broken, ...plan.stuck, ...plan.opened]) {
    const position = findPosition(Object.values(drawing), withPosition(locations, marker));
    positions.set(`${marker.kind}:${marker.id}`, position ?? (await fetchPosition(marker, signal)));
  }
  const focus = unionBoxes([
    ...FOCUS_GROUPS.map((group) => drawing[group]?.extent),
    getBoundingBox([...positions.values()].filter(Boolean)),
  ]);
  const network = await fetchSheetNetwork(focus, signal);
  return { hash: query.hash, isolation, previous, locations, positions, focus, network };
}
