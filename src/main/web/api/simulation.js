/** @import { HydraulicModel } from "../model/pressure-types.js" */
/** @import { Period } from "../model/simulation-settings.js" */
/** @import { ApiRequest } from "./client.js" */

import { fetchJson, withParams } from "./client.js";

/**
 * @param {Record<string, string>} params
 * @param {AbortSignal} signal
 * @returns {Promise<HydraulicModel>}
 */
export function fetchModel(params, signal) {
  return fetchJson(withParams({ path: "model" }, params), signal);
}

/**
 * Returns an outage or isolation request that also simulates `period`.
 * @param {ApiRequest} request
 * @param {Period} period
 * @param {Map<string, number>} tankLevels in meters, by tank id
 */
export function withSimulation(request, { startHour, durationHours }, tankLevels) {
  const timed = withFields(request, { start_h: startHour, duration_h: durationHours });
  if (timed.body)
    return { ...timed, body: { ...timed.body, tank_levels_m: Object.fromEntries(tankLevels) } };
  const levels = [...tankLevels].map(([id, level]) => ["tank_level_m", `${id}:${level}`]);
  return { ...timed, params: [...(timed.params ?? []), ...levels] };
}

/**
 * Adds `fields` to the body of `request`, or to its query parameters if it has no body.
 * @param {ApiRequest} request
 * @param {Record<string, string | number | boolean>} fields
 * @returns {ApiRequest}
 */
export function withFields(request, fields) {
  if (request.body) return { ...request, body: { ...request.body, ...fields } };
  const params = Object.entries(fields).map(([key, value]) => [key, String(value)]);
  return withParams(request, Object.fromEntries(params));
}
