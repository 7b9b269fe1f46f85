// The map of the crew sheet. It is monochrome: line width and dash pattern replace color.

/** @import { Box, Drawing, Layer } from "../../model/types.js" */
/** @import { Marker } from "../../map/markers.js" */

import { fetchNetwork } from "../../api/client.js";
import { status } from "../../api/status.js";
import { unionBoxes } from "../../geo/box.js";
import { MercatorTransform } from "../../geo/mercator-transform.js";
import { text } from "../../i18n/catalog.js";
import { formatDistance } from "../../i18n/format.js";
import { CanvasRenderer } from "../../map/canvas-renderer.js";
import {
  drawAnnotations,
  drawNetwork,
  drawOverlay,
  getSymbolScale,
  listGroups,
} from "../../map/layer-renderer.js";
import {
  BADGE_GROUPS,
  createLegendEntry,
  createMarkerEntries,
  createSwatch,
} from "../../map/legend.js";
import { positionMarkers } from "../../map/markers.js";
import { createElement } from "../../ui/dom.js";
import { GROUP_STYLES } from "../../ui/palette.js";

export const BLACK = "#000000";

const PRINT_STYLES = {
  ...GROUP_STYLES,
  segment: { color: "#999999", width: 6, casing: BLACK },
  low: { color: BLACK, halo: true },
  dry: { color: BLACK, width: 2.5, dash: [6, 4] },
  on_storage: { color: "#555555", width: 2, dash: [12, 3, 2, 3] },
  already_dry: { color: BLACK, width: 3.5 },
  already_on_storage: { color: "#555555", width: 3, dash: [3, 3] },
  restore: { color: BLACK, width: 2, dash: [2, 4] },
};

/** Map size in CSS pixels. The height decreases as the sheet's text grows. */
const [WIDTH, MAX_HEIGHT, MIN_HEIGHT] = [700, 600, 220];

/** CSS pixels added above and below the focus, so that a displaced badge stays whole. */
const BADGE_MARGIN = 24;

/** Printer dots per CSS pixel. */
const PIXEL_RATIO = 3;

/**
 * Fetches the network around `focus`, for a map of any height.
 * @param {Box | undefined} focus
 * @param {AbortSignal} signal
 */
export async function fetchSheetNetwork(focus, signal) {
  const box = unionBoxes(
    [MIN_HEIGHT, MAX_HEIGHT].map((height) => focus && fitFocus(focus, height).box),
  );
  return box && fetchNetwork(box, signal);
}

/**
 * Returns the map and its legend.
 * @param {{drawing: Drawing, markers: Marker[]}} overlay
 * @param {Layer} network
 * @param {Box} focus
 * @param {number} textHeight CSS pixels of variable text on the same page
 */
export function createSheetMap(overlay, network, focus, textHeight) {
  const height = Math.max(MIN_HEIGHT, MAX_HEIGHT - textHeight);
  const transform = fitFocus(focus, height);
  const layers = [...Object.values(overlay.drawing), network];
  const canvas = createElement("canvas");
  const renderer = new CanvasRenderer(canvas, transform, PIXEL_RATIO);
  const scale = getSymbolScale(network, transform);
  drawNetwork(renderer, network, scale, true);
  drawOverlay(renderer, overlay, scale, { styles: PRINT_STYLES });
  drawAnnotations(renderer, positionMarkers(overlay.markers, layers, transform), layers, transform);
  const caption = status.schematic
    ? text.status.schematic
    : text.sheet.mapWidth(formatDistance(Math.round(transform.metersPerPixel * WIDTH)));
  return [
    createElement("figure", {}, canvas, createElement("figcaption", {}, caption)),
    createElement(
      "ul",
      { className: "legend-entries" },
      createMarkerEntries(overlay.markers),
      listGroups(overlay.drawing)
        .filter((group) => !BADGE_GROUPS.includes(group))
        .toReversed()
        .map((group) => createLegendEntry(createSwatch(PRINT_STYLES[group]), text.groups[group])),
    ),
  ];
}

/** @param {Box} focus @param {number} height of the map, in CSS pixels */
function fitFocus([west, south, east, north], height) {
  const margin = ((north - south) * BADGE_MARGIN) / (height - 2 * BADGE_MARGIN);
  return MercatorTransform.fitBox([west, south - margin, east, north + margin], WIDTH, height);
}
