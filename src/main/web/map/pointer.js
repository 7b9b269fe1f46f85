// Selection of assets and pipes, by mouse, touch or keyboard on the map, or from a list.

/** @import { Target } from "../model/target.js" */
/** @import { Choice } from "../model/url-state.js" */

import { fetchPosition } from "../api/positions.js";
import { getTypeName, text } from "../i18n/catalog.js";
import { navigateTo } from "../model/url-state.js";
import { createQueryButton } from "../ui/components.js";
import { createElement, getElement } from "../ui/dom.js";
import { createNameLabel, loadNames } from "../ui/names.js";
import { map, toLatLng } from "./map.js";
import { findTargetAt, getTargetPosition, isDense, isOverview } from "./map-controller.js";
import { isDrawing } from "./shape-editor.js";

const HIT_TOLERANCE = matchMedia("(pointer: coarse)").matches ? 22 : 13;
const STREET_ZOOM = 17;

/** @type {(target: Target) => Choice[]} */
let getChoices;

/** @param {(target: Target) => Choice[]} choiceProvider of the active tool */
export function initPointer(choiceProvider) {
  getChoices = choiceProvider;
  map.on("click", ({ layerPoint, latlng }) => {
    if (isDrawing()) return;
    const target = findTargetAt(layerPoint, HIT_TOLERANCE);
    if (target) handleClick(target);
    else if (isOverview()) map.setZoomAround(latlng, map.getZoom() + 2);
  });
  // Leaflet calls focus() on click, so :focus-visible cannot distinguish keyboard from mouse.
  addEventListener("keyup", () => document.body.classList.add("keyboard-mode"));
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard-mode"));
  map.on("keypress", ({ originalEvent: { key, target: focused } }) => {
    if (key !== "Enter" || focused !== getElement("map")) return;
    const target = findTargetAt(map.latLngToLayerPoint(map.getCenter()), 5 * HIT_TOLERANCE);
    if (target) handleClick(target);
  });

  const tooltip = L.tooltip({ direction: "top", offset: [0, -10] });
  map.on("mousemove", ({ layerPoint, latlng, originalEvent: { buttons } }) => {
    const target = buttons || isDrawing() ? undefined : findTargetAt(layerPoint, HIT_TOLERANCE);
    getElement("map").classList.toggle("has-target", Boolean(target));
    if (!target?.position) return tooltip.close();
    const kind = target.kind === "pipe" ? text.pipe : target.type && getTypeName(target.type);
    tooltip.setLatLng(target.kind === "pipe" ? latlng : toLatLng(target.position));
    tooltip
      .setContent(createElement("span", {}, createElement("b", {}, target.id), " ", kind))
      .openOn(map);
  });
  map.on("mouseout click movestart", () => tooltip.close());
}

/** @param {Target} target */
function handleClick(target) {
  const edit = getChoices(target).find((choice) => choice.isClickDefault);
  if (edit) navigateTo(edit.query);
  else selectTarget(target);
}

/**
 * Applies the default choice for `target`, or opens the menu if there is none.
 * @param {Target} target
 */
export function selectTarget(target) {
  const defaultChoice = getChoices(target).find((choice) => choice.isDefault);
  if (defaultChoice) navigateTo(defaultChoice.query);
  else openMenu(target);
}

/**
 * Centers the map on `target`, and returns it with its position.
 * @param {Target} target
 */
export async function centerOnTarget(target) {
  const position = getTargetPosition(target) ?? (await fetchPosition(target));
  const zoom = isDense() ? Math.max(map.getZoom(), STREET_ZOOM) : map.getZoom();
  if (position) map.setView(toLatLng(position), zoom, { animate: false });
  return { ...target, position };
}

/**
 * Opens a menu of the choices for `target`.
 * @param {Target} target
 */
export function openMenu(target) {
  const buttons = getChoices(target).map(({ label, query }) => createQueryButton(label, query));
  if (!buttons.length) return;
  const menu = createElement(
    "div",
    { className: "menu", tabIndex: -1, onclick: () => map.closePopup() },
    createNameLabel(target),
    buttons,
  );
  const opener = document.activeElement;
  const popup = L.popup({ closeButton: false, minWidth: 180 }).setContent(menu);
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    popup.close();
    if (opener instanceof HTMLElement) opener.focus();
  };
  popup.setLatLng(target.position ? toLatLng(target.position) : map.getCenter()).openOn(map);
  // If a button had the focus, a repeated Enter from the search box would activate it.
  menu.focus({ preventScroll: true });
  loadNames(menu).then(() => {
    const focused = document.activeElement;
    popup.update(); // Reattaches the menu, which drops its focus.
    if (focused instanceof HTMLElement && menu.contains(focused))
      focused.focus({ preventScroll: true });
  });
}
