/** @import { Target } from "../model/target.js" */

import { findPosition } from "../geo/hit-testing.js";
import { fetchResult, withParams } from "./client.js";

/**
 * Fetches the position of a target that is in no loaded layer. Uses the smallest graph query that
 * draws it, so it works while the registry is unavailable.
 * @param {Target} target
 * @param {AbortSignal} [signal]
 */
export async function fetchPosition(target, signal) {
  const { kind, id } = target;
  const request =
    kind === "pipe"
      ? withParams({ path: "outage" }, { pipe: id })
      : withParams({ path: "path" }, { from: id, to: id });
  const result = await fetchResult(request, signal).catch(() => ({ drawing: {} }));
  return findPosition(Object.values(result.drawing), target);
}
