/** @import { CustomerList } from "../model/customers.js" */
/** @import { Position } from "../model/types.js" */
/** @import { ApiRequest } from "./client.js" */

import { fetchJson, withParams } from "./client.js";

/**
 * Fetches the customers that the query `request` affects, critical sites first.
 * @param {ApiRequest} request
 * @param {number} limit
 * @param {AbortSignal} [signal]
 * @returns {Promise<CustomerList>}
 */
export function fetchCustomers(request, limit, signal) {
  return fetchJson(withParams(request, { rows: "customers", limit: String(limit) }), signal);
}

/**
 * @param {Position} position
 * @param {AbortSignal} [signal]
 * @returns {Promise<{pipe: string, distance_m: number, lng: number, lat: number}>}
 */
export function fetchNearestMain([lng, lat], signal) {
  const params = Object.entries({ lng: String(lng), lat: String(lat) });
  return fetchJson({ path: "nearest", params }, signal);
}
