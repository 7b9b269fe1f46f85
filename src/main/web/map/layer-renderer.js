/** @import { Asset, Box, Drawing, Layer } from "../model/types.js" */
/** @import { MercatorTransform } from "../geo/mercator-transform.js" */
/** @import { Group, GroupStyle } from "../ui/palette.js" */
/** @import { CanvasRenderer } from "./canvas-renderer.js" */
/** @import { Marker, PositionedMarker } from "./markers.js" */

import { isFacility } from "../model/symbols.js";
import {
  DARK,
  GROUP_STYLES,
  getHealthGrade,
  getWaveColor,
  HEALTH_COLORS,
  MUTED_COLOR,
  PIPE_COLOR,
  WATER_COLOR,
} from "../ui/palette.js";

/**
 * The features that a result draws above the network.
 * @typedef {object} Overlay
 * @property {Drawing} drawing
 * @property {Marker[]} [markers] in descending z-order
 * @property {Layer} [network] drawn if the viewport's own network cannot be loaded
 * @property {number} [waveCount] number of breadth-first levels, for an animated trace
 * @property {{box: Box, name: string}[]} [outlines]
 * @property {ColorScale} [colorScale] colors the layer `drawing.segments`
 */

/**
 * Pipe styles by the value of `field`. A feature has the first class whose `minimum` it reaches.
 * @typedef {object} ColorScale
 * @property {"customers" | "risk"} field
 * @property {{minimum: number, label: string, color: string, width: number}[]} classes in
 *   descending order, down to a `minimum` of 0
 */

/**
 * Dots of one color and size, such as the assets in a pressure range.
 * @typedef {{label: string, color: string, radius: number, points: {lng: number, lat: number}[]}} PointClass
 */

const SCALES = [1, 0.75, 0.5, 0.35];
const MAX_SPARSE_ASSETS = 30;
const FULL_SCALE_PIPE_PIXELS = 40;

/** Map area required per label, in square pixels. Facilities are clustered, and require more. */
const [AREA_PER_LABEL, AREA_PER_FACILITY_LABEL] = [6000, 25_000];

/**
 * Returns the non-empty groups of `drawing`, in drawing order.
 * @param {Drawing} drawing
 */
export function listGroups(drawing) {
  return /** @type {Group[]} */ (Object.keys(GROUP_STYLES)).filter(
    (group) => drawing[group]?.extent,
  );
}

/**
 * Returns a symbol scale from the 75th percentile of pipe lengths in pixels, so that symbols do not
 * hide the pipes of a dense network.
 * @param {Layer} network
 * @param {MercatorTransform} transform
 */
export function getSymbolScale({ pipes, cells }, transform) {
  if (cells?.length) return 0.2;
  const lengths = pipes.map(({ line }) => {
    const [from, to] = [line[0], line[line.length - 1]];
    return Math.hypot(
      transform.projectX(to[0]) - transform.projectX(from[0]),
      transform.projectY(to[1]) - transform.projectY(from[1]),
    );
  });
  const upperQuartile =
    Float32Array.from(lengths)
      .sort()
      .at(0.75 * lengths.length) ?? Infinity;
  return SCALES.find((scale) => upperQuartile >= FULL_SCALE_PIPE_PIXELS * scale ** 2 + 6) ?? 0.2;
}

/**
 * @param {CanvasRenderer} renderer
 * @param {Layer} network
 * @param {number} scale
 * @param {boolean} muted draws in grey, as the background of a result
 */
export function drawNetwork(renderer, { assets, pipes, cells = [] }, scale, muted) {
  const color = muted ? MUTED_COLOR : cells.length ? WATER_COLOR : PIPE_COLOR;
  renderer.drawCells(cells, () => (muted ? MUTED_COLOR : WATER_COLOR), 0.55);
  const widths = Map.groupBy(pipes, ({ diameter_mm = 0 }) => Math.min(diameter_mm / 200, 3) | 0);
  for (const [widthClass, matchingPipes] of widths) {
    const width = 1 + 0.4 * scale + 0.6 * widthClass;
    for (const [closed, batch] of Map.groupBy(matchingPipes, (pipe) => pipe.closed)) {
      renderer.drawPipes(batch, closed ? { color: DARK, width, dash: [2, 4] } : { color, width });
    }
  }
  if (!cells.length) renderer.drawArrows(pipes, color);
  renderer.drawAssets(assets, scale, (asset) => ({
    fill: muted ? "#dde3e8" : getHealthColor(asset),
  }));
}

/**
 * @param {CanvasRenderer} renderer
 * @param {Overlay} overlay
 * @param {number} scale
 * @param {object} [options]
 * @param {number} [options.lastWave] the last wave to draw
 * @param {Record<Group, GroupStyle>} [options.styles]
 */
export function drawOverlay(
  renderer,
  overlay,
  scale,
  { lastWave = Infinity, styles = GROUP_STYLES } = {},
) {
  const { drawing, waveCount, outlines = [] } = overlay;
  /** @param {{wave?: number}} part */
  const isReached = ({ wave = 0 }) => wave <= lastWave;
  /** @param {Group} group @returns {(feature: {wave?: number}) => string} */
  const createColorGetter = (group) => (feature) =>
    waveCount && feature.wave ? getWaveColor(feature.wave, waveCount) : styles[group].color;

  for (const { box, name } of outlines) renderer.drawOutline(box, name, "#55309b99");
  if (overlay.colorScale && drawing.segments)
    drawColorScale(renderer, drawing.segments, overlay.colorScale, scale);
  const groups = listGroups(drawing);
  for (const group of groups) {
    const { pipes, cells = [] } = drawing[group];
    const style = styles[group];
    renderer.drawCells(cells.filter(isReached), createColorGetter(group), 0.9);
    if (!style.width) continue;
    const width = style.width * (0.4 + 0.6 * scale);
    for (const [color, matchingPipes] of Map.groupBy(
      pipes.filter(isReached),
      createColorGetter(group),
    )) {
      renderer.drawPipes(matchingPipes, { ...style, color, width });
      if (waveCount) renderer.drawArrows(matchingPipes, color);
    }
  }
  for (const group of groups) {
    const getColor = createColorGetter(group);
    const { assets, pipes } = drawing[group];
    // A group with no pipes is visible only by its symbols, so they have a minimum scale.
    const minScale = pipes.length ? 0 : assets.length <= MAX_SPARSE_ASSETS ? 0.75 : 0.35;
    renderer.drawAssets(
      assets.filter(isReached),
      group === "start" ? 1.15 : Math.max(scale, minScale),
      (a) =>
        styles[group].halo ? { fill: getHealthColor(a), halo: getColor(a) } : { fill: getColor(a) },
    );
  }
}

/**
 * Draws the highest class last, so that it is on top.
 * @param {CanvasRenderer} renderer
 * @param {Layer} layer
 * @param {ColorScale} colorScale
 * @param {number} scale
 */
function drawColorScale(renderer, { pipes, cells = [] }, { field, classes }, scale) {
  /** @param {{customers?: number, risk?: number}} feature */
  const findClass = (feature) =>
    classes.find(({ minimum }) => (feature[field] ?? 0) >= minimum) ?? classes[classes.length - 1];
  renderer.drawCells(cells, (cell) => findClass(cell).color, 0.9);
  const pipesByClass = Map.groupBy(pipes, findClass);
  for (const style of classes.toReversed()) {
    const width = style.width * (0.4 + 0.6 * scale);
    renderer.drawPipes(pipesByClass.get(style) ?? [], { color: style.color, width });
  }
}

/**
 * Draws badges and asset ids: all ids if the area suffices, otherwise those of facilities and
 * marked assets. An asset under another asset's badge gets no label, which would be attributed to
 * the badge.
 * @param {CanvasRenderer} renderer
 * @param {PositionedMarker[]} markers
 * @param {Layer[]} layers the result's layers, then the network
 * @param {MercatorTransform} transform
 */
export function drawAnnotations(renderer, markers, layers, transform) {
  const inView = layers.flatMap((layer) =>
    layer.assets.filter((a) => transform.contains(a.lng, a.lat)),
  );
  const assets = [...new Map(inView.map((asset) => [asset.id, asset])).values()];
  const marked = assets.filter(({ id }) => markers.some((m) => m.kind === "asset" && m.id === id));
  const visible = assets.filter(({ lng, lat }) =>
    markers.every(
      ({ pixel: [x, y], radius }) =>
        Math.hypot(transform.projectX(lng) - x, transform.projectY(lat) - y) > radius,
    ),
  );
  const facilities = visible.filter(({ type }) => isFacility(type));
  const area = transform.width * transform.height;
  const fitsAllLabels =
    assets.length * AREA_PER_LABEL <= area && !layers.some(({ cells }) => cells?.length);
  const labeled = new Set([
    ...marked,
    ...(fitsAllLabels || facilities.length * AREA_PER_FACILITY_LABEL <= area ? facilities : []),
    ...(fitsAllLabels ? visible : []),
  ]);
  renderer.drawLabels([...labeled], fitsAllLabels ? layers[layers.length - 1].pipes : [], markers);
  renderer.drawBadges(markers);
}

/** @param {Asset} asset */
const getHealthColor = ({ health }) => HEALTH_COLORS[getHealthGrade(health)];
