// The pressure classes of the map. They differ in lightness and size as well as in hue.

/** @import { PressurePoint } from "../../model/pressure-types.js" */
/** @import { PointClass } from "../../map/layer-renderer.js" */

import { text } from "../../i18n/catalog.js";
import { DARK, GROUP_STYLES } from "../../ui/palette.js";

const messages = text.pressure.chart;

/**
 * Groups `points` by their pressure at one sample, lowest class first.
 * @param {PressurePoint[]} points
 * @param {number} sampleIndex
 * @param {number} minimum the low pressure threshold, in meters
 * @returns {PointClass[]}
 */
export function classifyPoints(points, sampleIndex, minimum) {
  const bounds = [minimum, 2 * minimum, 4 * minimum];
  const pointsByClass = Map.groupBy(points, ({ pressure_m }) => {
    const pressure = pressure_m[sampleIndex] ?? 0;
    return pressure <= 0 ? 0 : 1 + bounds.filter((bound) => pressure >= bound).length;
  });
  return [
    { label: messages.out, color: DARK, radius: 5.5 },
    { label: messages.under(minimum), color: GROUP_STYLES.low.color, radius: 5.5 },
    { label: messages.between(bounds[0], bounds[1]), color: "#f7d04f", radius: 4 },
    { label: messages.between(bounds[1], bounds[2]), color: "#a9d6f0", radius: 3 },
    { label: messages.over(bounds[2]), color: "#3f93d0", radius: 3 },
  ].map((style, i) => ({ ...style, points: pointsByClass.get(i) ?? [] }));
}
