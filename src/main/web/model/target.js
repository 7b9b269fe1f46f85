// The asset or pipe that the user has selected.

/** @import { Kind, Position } from "./types.js" */

/** @typedef {{kind: Kind, id: string, type?: string, position?: Position}} Target */

/** @param {string} id @returns {Target} */
export function toAssetTarget(id) {
  return { kind: "asset", id };
}

/**
 * Compares the kind too, because an asset and a pipe can share an id.
 * @param {Target} a
 * @param {Target} b
 */
export function isSameTarget(a, b) {
  return a.kind === b.kind && a.id === b.id;
}

/** @param {Target[]} targets @param {Target} target */
export function includesTarget(targets, target) {
  return targets.some((other) => isSameTarget(other, target));
}
