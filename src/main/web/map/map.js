/** @import { Box, Position } from "../model/types.js" */

import { MercatorTransform } from "../geo/mercator-transform.js";
import { parseNumbers } from "../geo/shape.js";
import { text } from "../i18n/catalog.js";
import { createElement, getElement } from "../ui/dom.js";
import { createIcon } from "../ui/icons.js";

/** Margin that is loaded and rendered beyond each map edge, as a fraction of the map size. */
const OVERSCAN = 0.1;
const MAX_FIT_ZOOM = 18;

/** Pixels kept clear at each edge, for a displaced badge, the notices and the zoom buttons. */
const MIN_PADDING = 66;

export const map = L.map(getElement("map"), {
  center: [0, 0],
  zoom: 2,
  minZoom: 2,
  maxZoom: 22,
  zoomSnap: 0.25,
  zoomControl: false,
});
map.attributionControl.setPrefix(false);

/** The last value of the URL's `view` parameter: `lat_lng_zoom`. */
let urlView = "";

/** Writes the map view to the URL after every move. */
export function syncViewToUrl() {
  map.on("moveend", () => {
    const { lat, lng } = map.getCenter();
    urlView = [lat.toFixed(6), lng.toFixed(6), map.getZoom()].join("_");
    const url = new URL(location.href);
    url.searchParams.set("view", urlView);
    history.replaceState(null, "", url);
  });
  new ResizeObserver(() => map.invalidateSize({ debounceMoveend: true })).observe(
    getElement("map"),
  );
}

/**
 * Applies the URL's `view` parameter, if it differs from the last one written.
 * @returns {boolean} whether the view changed
 */
export function restoreView() {
  const view = new URLSearchParams(location.search).get("view") ?? "";
  const [lat, lng, zoom] = parseNumbers(view.replaceAll("_", ","));
  if (view === urlView || zoom === undefined) return false;
  urlView = view;
  map.setView([lat, lng], zoom, { animate: false });
  return true;
}

/** @param {() => void} onFitAll */
export function addControls(onFitAll) {
  const buttons = /** @type {const} */ ([
    ["plus", text.map.zoomIn, () => map.zoomIn()],
    ["minus", text.map.zoomOut, () => map.zoomOut()],
    ["fit", text.map.fit, onFitAll],
  ]);
  getElement("zoom").append(
    ...buttons.map(([name, title, onclick]) =>
      createElement("button", { title, onclick }, createIcon(name)),
    ),
  );
  L.control.scale({ imperial: false, position: "bottomright" }).addTo(map);
}

/** Returns the region to load and render, and its top left corner as a Leaflet layer point. */
export function getViewport() {
  const margin = map.getSize().multiplyBy(OVERSCAN).round();
  const topLeft = map.containerPointToLayerPoint([-margin.x, -margin.y]);
  const bottomRight = topLeft.add(map.getSize()).add(margin.multiplyBy(2));
  // Leaflet cannot position an overlay beyond the projection's latitude range.
  topLeft.y = Math.max(topLeft.y, map.latLngToLayerPoint([90, 0]).y);
  bottomRight.y = Math.min(bottomRight.y, map.latLngToLayerPoint([-90, 0]).y);
  const bounds = L.latLngBounds(
    map.layerPointToLatLng(topLeft),
    map.layerPointToLatLng(bottomRight),
  );
  return {
    transform: new MercatorTransform(
      toBox(bounds),
      bottomRight.x - topLeft.x,
      bottomRight.y - topLeft.y,
    ),
    bounds,
    topLeft,
  };
}

/** @param {L.LatLngBounds} bounds @returns {Box} */
export function toBox(bounds) {
  return [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
}

/** @param {Box} box */
export function toLatLngBounds([west, south, east, north]) {
  return L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);
}

/** @param {Box} box */
export function fitBox(box) {
  map.invalidateSize();
  map.fitBounds(toLatLngBounds(box), {
    padding: getPadding(),
    maxZoom: MAX_FIT_ZOOM,
    animate: false,
  });
}

/** Returns the padding in pixels, which leaves at least half of a small map for the content. */
function getPadding() {
  const { x, y } = map.getSize();
  const [paddingX, paddingY] = [x, y].map((size) =>
    Math.min(Math.max(0.08 * size, MIN_PADDING), size / 4),
  );
  return L.point(paddingX, paddingY);
}

/**
 * Moves the map only if `box` is out of view or too small at the current zoom.
 * @param {Box} box
 * @param {number} [zoomTolerance] how many zoom levels the map may be below the best fit
 */
export function bringIntoView(box, zoomTolerance = 1.75) {
  map.invalidateSize();
  const bounds = toLatLngBounds(box);
  const isPoint = bounds.getNorthEast().equals(bounds.getSouthWest());
  const isTooSmall =
    !isPoint && Math.min(map.getBoundsZoom(bounds), MAX_FIT_ZOOM) - map.getZoom() > zoomTolerance;
  const margin = getPadding().divideBy(2);
  const clearBounds = L.latLngBounds(
    map.containerPointToLatLng(margin),
    map.containerPointToLatLng(map.getSize().subtract(margin)),
  );
  if (!isTooSmall && clearBounds.contains(bounds)) return;
  if (isPoint) map.panTo(bounds.getCenter(), { animate: false });
  else fitBox(box);
}

/** @param {Position} position */
export function toLatLng([lng, lat]) {
  return L.latLng(lat, lng + 360 * Math.round((map.getCenter().lng - lng) / 360));
}
