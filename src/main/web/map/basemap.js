/** @import { Box, Status } from "../model/types.js" */

import { boxesIntersect } from "../geo/box.js";
import { text } from "../i18n/catalog.js";
import { createElement, getElement, setChildren, updateChildren } from "../ui/dom.js";
import { map, toLatLngBounds } from "./map.js";

/** @typedef {{tiles?: {url: string, attribution: string}, tile_consent_required: boolean}} Settings */

/** @type {Box} */
const PUERTO_RICO = [-68, 17.8, -65.2, 18.6];

/** The `localStorage` key that holds the tile URL to which the user has agreed. */
const CONSENT_KEY = "tile-consent";

/** @type {Settings | undefined} */
let settings;

/** @type {Status | undefined} */
let networkStatus;

/** @type {Promise<L.Layer> | undefined} */
let outlines;

/** @type {{scope: "world" | "demo", layer: L.Layer} | undefined} */
let tiles;

let isDemoExempt = true;

/**
 * Shows the tile layer, if allowed, above the bundled outlines, which remain visible where tiles
 * fail to load. A schematic network is not georeferenced and gets neither. Disallowed tiles are
 * removed before the first `await`, so call this before moving the map.
 * @param {Status} status
 */
export async function showBasemap(status) {
  networkStatus = status;
  updateTiles();
  const { schematic, extent } = status;
  if (!schematic && extent && boxesIntersect(extent, PUERTO_RICO)) {
    outlines ??= loadOutlines();
    (await outlines).addTo(map);
  } else {
    (await outlines)?.remove();
  }
  settings ??= await (await fetch("settings.json")).json();
  updateTiles();
}

/**
 * Call before the map shows an upload, whose location is private even if the registry is the demo.
 */
export function endDemoExemption() {
  isDemoExempt = false;
  updateTiles();
}

/** Tile requests disclose the viewed area to the tile server, so all but the demo need consent. */
function updateTiles() {
  const source = networkStatus?.schematic ? undefined : settings?.tiles;
  const needsConsent = Boolean(source && settings?.tile_consent_required);
  const hasConsent = localStorage.getItem(CONSENT_KEY) === source?.url;
  const isDemo = isDemoExempt && networkStatus?.registry.demo;
  const scope = source && (!needsConsent || hasConsent ? "world" : isDemo ? "demo" : undefined);
  if (source && needsConsent && !isDemo) showConsentControl(source.url, hasConsent);
  else setChildren(getElement("tile-consent"));
  if (scope === tiles?.scope) return;
  tiles?.layer.remove();
  tiles = source && scope && { scope, layer: createTileLayer(source, scope).addTo(map) };
}

/** @param {string} url @param {boolean} hasConsent */
function showConsentControl(url, hasConsent) {
  const toggleConsent = () => {
    if (hasConsent) localStorage.removeItem(CONSENT_KEY);
    else localStorage.setItem(CONSENT_KEY, url);
    updateTiles();
  };
  const label = hasConsent ? text.map.hideTiles : text.map.showTiles;
  updateChildren(
    getElement("tile-consent"),
    createElement("button", { id: "toggle-tiles", type: "button", onclick: toggleConsent }, label),
    !hasConsent && createElement("p", {}, text.map.tilePrivacy),
  );
}

/** @param {{url: string, attribution: string}} source @param {"world" | "demo"} scope */
function createTileLayer({ url, attribution }, scope) {
  return L.tileLayer(url, {
    attribution,
    bounds: scope === "demo" ? toLatLngBounds(PUERTO_RICO) : undefined,
    maxNativeZoom: 19,
    maxZoom: map.getMaxZoom(),
    // OpenStreetMap requires a Referer. The origin suffices, and does not disclose the view.
    referrerPolicy: "strict-origin",
  });
}

async function loadOutlines() {
  const municipalities = await (await fetch("vendor/us-atlas/puerto-rico.json")).json();
  map.createPane("outlines");
  return L.geoJSON(municipalities, {
    pane: "outlines",
    attribution: text.map.outlineAttribution,
    interactive: false,
    pmIgnore: true,
    style: { className: "land" },
  });
}
