// Hues follow the Okabe-Ito palette, which is safe for common color vision deficiencies. Styles
// that must be distinguishable also differ in lightness, width or dash pattern.

export const DARK = "#14222e";
export const WHITE = "#ffffff";
export const WATER_COLOR = "#0b62a4";
export const PIPE_COLOR = "#5f88a8";
export const MUTED_COLOR = "#a3afb9";

export const HEALTH_COLORS = {
  poor: "#c43d0f",
  fair: "#f5c242",
  good: "#2478b8",
  unknown: "#74899a",
};

export const HEALTH_GRADES = /** @type {(keyof typeof HEALTH_COLORS)[]} */ (
  Object.keys(HEALTH_COLORS)
);

/** @param {number | undefined} health from 0 to 1 */
export function getHealthGrade(health) {
  if (health === undefined) return "unknown";
  if (health < 0.4) return "poor";
  return health < 0.7 ? "fair" : "good";
}

/** Color ramp from the first wave (breadth-first level) to the last. */
export const WAVE_COLORS = ["#3f1a80", "#55309b", "#6b48b2", "#8263c4", "#9a80d4", "#b19de0"];

/**
 * @param {number} wave one-based
 * @param {number} waveCount
 */
export function getWaveColor(wave, waveCount) {
  return WAVE_COLORS[
    Math.min(WAVE_COLORS.length - 1, Math.floor(((wave - 1) / waveCount) * WAVE_COLORS.length))
  ];
}

/** Segment classes, from the most harmful to the least. */
export const SEGMENT_STYLES = [
  { color: "#7a1500", width: 6.5 },
  { color: "#d55e00", width: 5 },
  { color: "#f0b429", width: 4 },
  { color: PIPE_COLOR, width: 2.5 },
];

/**
 * The style of one group of a result.
 * @typedef {object} GroupStyle
 * @property {string} color
 * @property {number} [width] pipe width in pixels; if absent, the group's pipes are not drawn
 * @property {number[]} [dash]
 * @property {string} [casing] pipe outline color
 * @property {boolean} [halo] assets keep their health color, with a halo in `color`
 */

/**
 * In drawing order.
 * @satisfies {Record<string, GroupStyle>}
 */
export const GROUP_STYLES = {
  dropped: { color: "#4a5b69" },
  inside: { color: "#6b48b2", halo: true },
  returned: { color: "#6b48b2", halo: true },
  downstream: { color: WAVE_COLORS[2], width: 3.5, halo: true },
  upstream: { color: WAVE_COLORS[2], width: 3.5, halo: true },
  possible: { color: "#c2378a", width: 3.5, dash: [7, 4], casing: WHITE },
  normal: { color: "#6e1248", width: 3.5 },
  ranking: { color: "#8263c4", width: 2 },
  detached: { color: "#8263c4", width: 3.5 },
  unfed: { color: "#d55e00", width: 2.5, dash: [6, 4] },
  path: { color: WAVE_COLORS[1], width: 5, halo: true },
  already_on_storage: { color: WATER_COLOR, width: 3.5, dash: [3, 3], casing: WHITE },
  already_dry: { color: "#7a3200", width: 3.5 },
  on_storage: { color: "#2b9be0", width: 3.5, dash: [7, 4], casing: WHITE },
  low: { color: "#c2378a" },
  dry: { color: "#d55e00", width: 3.5 },
  restore: { color: "#007a5a", width: 3.5, dash: [2, 5] },
  segment: { color: "#ffdf3d", width: 5, casing: DARK },
  failed: { color: DARK, width: 5 },
  boundary: { color: WHITE },
  keep_closed: { color: DARK, width: 3.5, dash: [2, 4] },
  unsafe_to_open: { color: "#b3261e", width: 3.5, dash: [2, 4] },
  close: { color: DARK },
  start: { color: DARK, halo: true },
};

/** @typedef {keyof typeof GROUP_STYLES} Group */

/**
 * The style of a badge: a circle with a short text.
 * @typedef {{fill: string, textColor: string, radius?: number}} BadgeStyle
 */

/** @satisfies {Record<string, BadgeStyle>} */
export const BADGES = {
  step: { fill: DARK, textColor: WHITE },
  broken: { fill: "#b3261e", textColor: WHITE },
  stuck: { fill: WHITE, textColor: "#b3261e" },
  keepClosed: { fill: WHITE, textColor: DARK },
  unsafe: { fill: "#ffdf3d", textColor: "#7d1a14" },
  open: { fill: "#007a5a", textColor: WHITE },
  backFeed: { fill: WHITE, textColor: "#007a5a" },
};
