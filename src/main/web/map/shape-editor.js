// Draws and edits a shape with Leaflet-Geoman. The URL stores the shape; this module only displays
// it and reports changes.

/** @import { Shape } from "../geo/shape.js" */

import { extractPolygons } from "../geo/shape.js";
import { getElement } from "../ui/dom.js";
import { DARK } from "../ui/palette.js";
import { map, toBox, toLatLngBounds } from "./map.js";

const STYLE = { color: DARK, weight: 2, fillOpacity: 0.04, interactive: false };
const OPTIONS = {
  snappable: false,
  tooltips: false,
  removeLayerBelowMinVertexCount: false,
  templineStyle: STYLE,
  hintlineStyle: { ...STYLE, weight: 1, dashArray: [4, 4] },
  pathOptions: STYLE,
};
const GEOMAN_NAMES = { circle: "Circle", rectangle: "Rectangle", polygon: "Polygon" };

/** A polygon with more vertices is not editable, since its handles would hide the map. */
const MAX_HANDLES = 200;

/** @type {L.Circle | L.Polygon | undefined} */
let currentLayer;
let currentShapeJson = "";
let isEditable = false;

/** @type {(shape: Shape) => void} */
let onShape;

/** @param {(shape: Shape) => void} listener called with each created or edited shape */
export function initShapeEditor(listener) {
  onShape = listener;
  map.pm.setGlobalOptions(OPTIONS);
  map.on("pm:create", ({ layer }) => {
    layer.remove();
    onShape(toShape(/** @type {L.Circle | L.Polygon} */ (layer)));
  });
  map.on("pm:globaldrawmodetoggled", ({ enabled, shape }) => {
    getElement("app").dataset.drawing = enabled ? shape.toLowerCase() : "";
    // The previous shape's handles would intercept the clicks that draw the next one.
    if (enabled) currentLayer?.pm.disable();
    else if (isEditable) currentLayer?.pm.enable(OPTIONS);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && map.pm.disableDraw());
}

/**
 * Enables drawing of `kind`, or disables it if it is already enabled.
 * @param {Shape["kind"]} kind
 */
export function toggleDrawing(kind) {
  if (getElement("app").dataset.drawing === kind) map.pm.disableDraw();
  else map.pm.enableDraw(GEOMAN_NAMES[kind], { finishOn: kind === "polygon" ? "dblclick" : null });
}

export function stopDrawing() {
  map.pm.disableDraw();
}

export function isDrawing() {
  return map.pm.globalDrawModeEnabled();
}

/**
 * Returns the central 90% of the view as a rectangle, for keyboard users.
 * @returns {Shape}
 */
export function getViewShape() {
  return toShape(L.rectangle(map.getBounds().pad(-0.05)));
}

export function getShapeBox() {
  return currentLayer && toBox(currentLayer.getBounds());
}

/** @param {Shape | undefined} shape */
export function showShape(shape) {
  const shapeJson = JSON.stringify(shape);
  if (shapeJson === currentShapeJson) return;
  currentShapeJson = shapeJson;
  currentLayer?.remove();
  currentLayer = undefined;
  if (!shape) return;
  const layer = createLayer(shape).addTo(map);
  currentLayer = layer;
  isEditable = shape.kind !== "polygon" || shape.polygons.flat(2).length <= MAX_HANDLES;
  if (isEditable) layer.pm.enable(OPTIONS);
  layer.on("pm:edit", () => {
    const edited = toShape(layer);
    currentShapeJson = JSON.stringify(edited);
    onShape(edited);
  });
}

/** @param {Shape} shape */
function createLayer(shape) {
  switch (shape.kind) {
    case "circle":
      return L.circle([shape.lat, shape.lng], { ...STYLE, radius: shape.radius });
    case "rectangle":
      return L.rectangle(toLatLngBounds(shape.box), STYLE);
    case "polygon":
      return L.polygon(L.GeoJSON.coordsToLatLngs(shape.polygons, 2), STYLE);
  }
}

/**
 * @param {L.Circle | L.Polygon} layer
 * @returns {Shape} rounded to about 10 cm, to keep URLs short
 */
function toShape(layer) {
  const roundDegrees = (/** @type {number} */ degrees) => L.Util.formatNum(degrees, 6);
  if (layer instanceof L.Circle) {
    const { lng, lat } = layer.getLatLng();
    const radius = L.Util.formatNum(layer.getRadius(), 1);
    return { kind: "circle", lng: roundDegrees(lng), lat: roundDegrees(lat), radius };
  }
  const polygon = layer.toGeoJSON(6);
  if (!(layer instanceof L.Rectangle))
    return { kind: "polygon", polygons: extractPolygons(polygon) };
  const [west, south, east, north] = toBox(layer.getBounds()).map(roundDegrees);
  return { kind: "rectangle", box: [west, south, east, north] };
}
