// Loads and renders the network and the result overlay for the current viewport.

/** @import { Target } from "../model/target.js" */
/** @import { Drawing, Layer } from "../model/types.js" */
/** @import { MercatorTransform } from "../geo/mercator-transform.js" */
/** @import { ApiRequest } from "../api/client.js" */
/** @import { Overlay, PointClass } from "./layer-renderer.js" */
/** @import { PositionedMarker } from "./markers.js" */

import { createSignalFactory, fetchJson, fetchNetwork, withParams } from "../api/client.js";
import { findPosition, findTarget, getDrawingBox } from "../geo/hit-testing.js";
import { isSameTarget } from "../model/target.js";
import { createErrorNotice } from "../ui/components.js";
import { getElement, setChildren } from "../ui/dom.js";
import { CanvasRenderer } from "./canvas-renderer.js";
import {
  drawAnnotations,
  drawNetwork,
  drawOverlay,
  getSymbolScale,
  listGroups,
} from "./layer-renderer.js";
import { renderLegend } from "./legend.js";
import { getViewport, map } from "./map.js";
import { positionMarkers } from "./markers.js";

const STALE_REDRAW_DELAY_MS = 150;
const WAVE_DURATION_MS = 180;
const MAX_ANIMATION_MS = 1800;

/** @type {Layer} */
let network = { assets: [], pipes: [] };

/** @type {Overlay} */
let overlay = { drawing: {} };

/**
 * Set if the result's drawing is clipped or aggregated: its request, and the full-extent drawing.
 * @type {{request: ApiRequest, fullDrawing: Drawing} | undefined}
 */
let partialResult;

/** @type {PointClass[] | undefined} */
let pointClasses;

/** @type {PositionedMarker[]} */
let positionedMarkers = [];

let hasLoadFailed = false;
let animationStart = 0;
let animationFrameId = 0;
let redrawTimer = 0;

/** Separate canvases, so that the trace animation does not redraw the network. */
const [networkCanvas, overlayCanvas] = ["network", "overlay"].map(createCanvasLayer);
const nextLoadSignal = createSignalFactory();

export function initMapController() {
  map.on("moveend", () => {
    // Redraws the previous data only if the response takes longer than STALE_REDRAW_DELAY_MS.
    clearTimeout(redrawTimer);
    redrawTimer = setTimeout(redrawMap, STALE_REDRAW_DELAY_MS);
    loadViewport();
  });
}

/** Fetches and renders the network and the result for the current viewport. */
export async function loadViewport() {
  const signal = nextLoadSignal();
  getElement("map").ariaBusy = "true";
  await Promise.resolve(); // Coalesces the calls of one task: only the last sends a request.
  const { transform } = getViewport();
  try {
    const [graph, drawing] = await Promise.all([
      fetchNetwork(transform.box, signal),
      fetchViewportDrawing(transform, signal),
    ]);
    network = graph;
    hasLoadFailed = false;
    if (drawing) overlay = { ...overlay, drawing };
    setChildren(getElement("map-error"));
    redrawMap();
  } catch (error) {
    if (signal.aborted) return;
    hasLoadFailed = true;
    network = overlay.network ?? network;
    setChildren(getElement("map-error"), createErrorNotice(error, loadViewport));
  }
  getElement("map").ariaBusy = "false";
}

/**
 * Returns the partial result's drawing for the viewport. Sends no request if all of it is in view.
 * @param {MercatorTransform} transform
 * @param {AbortSignal} signal
 * @returns {Promise<Drawing | undefined>}
 */
async function fetchViewportDrawing(transform, signal) {
  if (!partialResult) return undefined;
  const { request, fullDrawing } = partialResult;
  const box = getDrawingBox(fullDrawing);
  if (box && transform.contains(box[0], box[1]) && transform.contains(box[2], box[3]))
    return fullDrawing;
  return (await fetchJson(withParams(request, { limit: "1", draw: transform.box.join() }), signal))
    .drawing;
}

/**
 * @param {Overlay} [next] undefined clears the overlay
 * @param {{request?: ApiRequest, animate?: boolean}} [options] the result's request, and whether to
 *   animate its waves
 */
export function showOverlay(next = { drawing: {} }, { request, animate } = {}) {
  overlay = next;
  if (hasLoadFailed && next.network) network = next.network;
  const isPartial = Object.values(next.drawing).some(
    ({ cells, clipped }) => clipped || cells?.length,
  );
  partialResult = request && isPartial ? { request, fullDrawing: next.drawing } : undefined;
  if (animate) animateWaves();
  else redrawMap();
  if (partialResult || getElement("map").ariaBusy === "true") loadViewport();
}

/**
 * Draws dots instead of the overlay's groups. Its markers stay.
 * @param {PointClass[]} [classes] in descending z-order; undefined restores the groups
 */
export function showPointClasses(classes) {
  if (classes === pointClasses) return;
  pointClasses = classes;
  redrawMap();
}

export function animateWaves() {
  if (!matchMedia("(prefers-reduced-motion)").matches) animationStart = performance.now();
  redrawMap();
}

export function isDense() {
  return getSymbolScale(network, getViewport().transform) < 0.5;
}

export function isOverview() {
  return Boolean(network.cells?.length);
}

/** @param {Target} target */
export function getTargetPosition(target) {
  return findPosition(
    listLayers(),
    overlay.markers?.find((marker) => isSameTarget(marker, target)) ?? target,
  );
}

/**
 * Returns the target at `layerPoint`. Badges have priority, since they are drawn on top.
 * @param {L.Point} layerPoint
 * @param {number} tolerance in pixels
 * @returns {Target | undefined}
 */
export function findTargetAt(layerPoint, tolerance) {
  const { transform, topLeft } = getViewport();
  const pixel = layerPoint.subtract(topLeft);
  const marker = positionedMarkers.find(
    ({ pixel: [x, y], radius }) => pixel.distanceTo([x, y]) <= radius + 1,
  );
  return marker?.id ? marker : findTarget(listLayers(), transform, pixel, tolerance);
}

function redrawMap() {
  clearTimeout(redrawTimer);
  const { transform, bounds } = getViewport();
  const groups = listGroups(overlay.drawing);
  const scale = getSymbolScale(network, transform);
  const pixelRatio = Math.min(devicePixelRatio, 2);
  for (const { layer } of [networkCanvas, overlayCanvas]) layer.setBounds(bounds).addTo(map);
  drawNetwork(
    new CanvasRenderer(networkCanvas.canvas, transform, pixelRatio),
    network,
    scale,
    groups.length > 0 || Boolean(overlay.colorScale),
  );
  renderLegend(network, overlay, pointClasses);
  positionedMarkers = positionMarkers(overlay.markers ?? [], listLayers(), transform);

  let drawnWave = -1;
  const drawFrame = () => {
    const { waveCount = 0 } = overlay;
    const duration = Math.min(waveCount * WAVE_DURATION_MS, MAX_ANIMATION_MS);
    const elapsed = performance.now() - animationStart;
    const lastWave =
      animationStart && elapsed < duration ? ((waveCount * elapsed) / duration) | 0 : waveCount;
    if (lastWave !== drawnWave) {
      const renderer = new CanvasRenderer(overlayCanvas.canvas, transform, pixelRatio);
      if (!pointClasses) drawOverlay(renderer, overlay, scale, { lastWave });
      for (const { points, color, radius } of pointClasses?.toReversed() ?? [])
        renderer.drawDots(points, color, radius);
      drawAnnotations(renderer, positionedMarkers, listLayers(), transform);
      drawnWave = lastWave;
    }
    overlayCanvas.canvas.ariaBusy = String(lastWave < waveCount);
    if (lastWave < waveCount) animationFrameId = requestAnimationFrame(drawFrame);
  };
  cancelAnimationFrame(animationFrameId);
  drawFrame();
}

function listLayers() {
  return [...Object.values(overlay.drawing), network];
}

/**
 * Creates a canvas that pans and zooms with the map. `L.svgOverlay` accepts any element.
 * @param {string} name
 */
function createCanvasLayer(name) {
  const canvas = Object.assign(document.createElement("canvas"), { id: `${name}-canvas` });
  const element = /** @type {SVGElement} */ (/** @type {Element} */ (canvas));
  return {
    canvas,
    layer: L.svgOverlay(element, L.latLngBounds([0, 0], [0, 0]), { pmIgnore: true }),
  };
}
