/** @import { Diagnostic } from "../model/gremlin-types.js" */
/** @import { Box, Layer } from "../model/types.js" */

/**
 * @typedef {object} ApiRequest
 * @property {string} path relative to `api/`
 * @property {string[][]} [params] query parameters, as key-value pairs
 * @property {object} [body] implies POST; `FormData` is sent unchanged, any other value as JSON
 * @property {string} [method]
 */

/** Maximum rows requested per list. Downloads are not limited. */
export const MAX_ROWS = 100;

/** An HTTP error response, or a network failure (status `NO_RESPONSE`). */
export class ApiError extends Error {
  static NO_RESPONSE = 0;

  /**
   * @param {number} status
   * @param {string} [detail]
   * @param {string} [code] distinguishes errors that share a status
   * @param {number[]} [incidents] those that the request conflicts with
   * @param {Diagnostic} [diagnostic] the mistake in a Gremlin query
   */
  constructor(status, detail, code, incidents, diagnostic) {
    super(detail);
    this.status = status;
    this.code = code;
    this.incidents = incidents;
    this.diagnostic = diagnostic;
  }
}

/**
 * @param {ApiRequest} request
 * @param {Record<string, string>} extraParams appended to the query parameters
 * @returns {ApiRequest}
 */
export function withParams(request, extraParams) {
  return { ...request, params: [...(request.params ?? []), ...Object.entries(extraParams)] };
}

/**
 * @param {ApiRequest} request
 * @param {AbortSignal} [signal]
 */
export async function sendRequest({ path, params, body, method = body ? "POST" : "GET" }, signal) {
  const content =
    body && !(body instanceof FormData)
      ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }
      : { body };
  const url = params ? `api/${path}?${new URLSearchParams(params)}` : `api/${path}`;
  const response = await fetch(url, { method, signal, ...content }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(ApiError.NO_RESPONSE);
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    const { detail, code, incidents, diagnostic } = problem;
    throw new ApiError(response.status, detail, code, incidents, diagnostic);
  }
  return response;
}

/**
 * @param {ApiRequest} request
 * @param {AbortSignal} [signal]
 */
export async function fetchJson(request, signal) {
  return (await sendRequest(request, signal)).json().catch((error) => {
    // A TypeError means that the connection was lost during the body.
    throw error instanceof TypeError ? new ApiError(ApiError.NO_RESPONSE) : error;
  });
}

/**
 * Fetches a result of bounded size: exact totals, the first `MAX_ROWS` rows and the drawing.
 * @param {ApiRequest} request
 * @param {AbortSignal} [signal]
 */
export function fetchResult(request, signal) {
  return fetchJson(withParams(request, { limit: String(MAX_ROWS), draw: "all" }), signal);
}

/**
 * Fetches a result's totals, with one row per list and no drawing.
 * @param {ApiRequest} request
 * @param {AbortSignal} signal
 */
export function fetchTotals(request, signal) {
  return fetchJson(withParams(request, { limit: "1" }), signal);
}

/**
 * Fetches the network inside `box`.
 * @param {Box} box
 * @param {AbortSignal} signal
 * @returns {Promise<Layer>}
 */
export function fetchNetwork(box, signal) {
  return fetchJson({ path: "graph", params: [["bbox", box.join()]] }, signal);
}

/** Returns a function that creates an `AbortSignal` and aborts the previous one. */
export function createSignalFactory() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
