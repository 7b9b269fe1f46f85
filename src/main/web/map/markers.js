/** @import { Target } from "../model/target.js" */
/** @import { Layer, Position } from "../model/types.js" */
/** @import { MercatorTransform } from "../geo/mercator-transform.js" */
/** @import { BadgeStyle } from "../ui/palette.js" */

import { findPosition } from "../geo/hit-testing.js";
import { BADGES } from "../ui/palette.js";
import { separateCircles } from "./label-layout.js";

/**
 * A badge on an asset or pipe. `description` is its legend text.
 * @typedef {Target & {badgeText: string, badge: BadgeStyle, description?: string}} Marker
 * @typedef {Marker & {position: Position, pixel: number[], radius: number}} PositionedMarker
 */

/** With more badges in view than this, overlaps are not resolved. */
const MAX_SEPARATED_BADGES = 150;

/**
 * Returns a marker for each of `targets`, by default numbered from 1.
 * @param {Target[]} targets
 * @param {string} [description]
 * @param {BadgeStyle} [badge]
 * @param {(index: number) => string} [getText]
 * @returns {Marker[]}
 */
export function createMarkers(
  targets,
  description,
  badge = BADGES.step,
  getText = (index) => String(index + 1),
) {
  return targets.map(({ kind, id }, i) => ({
    kind,
    id,
    badgeText: getText(i),
    badge,
    description,
  }));
}

/**
 * Returns the markers in view, with their pixel positions.
 * @param {Marker[]} markers
 * @param {Layer[]} layers
 * @param {MercatorTransform} transform
 * @returns {PositionedMarker[]}
 */
export function positionMarkers(markers, layers, transform) {
  const located = markers.flatMap((marker) => {
    const position = findPosition(layers, marker);
    if (!position || !transform.contains(...position)) return [];
    const pixel = [transform.projectX(position[0]), transform.projectY(position[1])];
    return [{ ...marker, position, pixel, radius: marker.badge.radius ?? 11 }];
  });
  if (located.length > MAX_SEPARATED_BADGES) return located;
  return separateCircles(located).map((pixel, i) => ({ ...located[i], pixel }));
}
