// Executes the URL's query with the active tool, and renders the result in the panel and on the
// map. Controls only change the URL.

/** @import { Target } from "../model/target.js" */
/** @import { Choice } from "../model/url-state.js" */
/** @import { Tool, ToolResult } from "../tools/tool.js" */

import { createSignalFactory } from "../api/client.js";
import { waitWithTimeout } from "../api/timers.js";
import { unionBoxes } from "../geo/box.js";
import { getDrawingBox } from "../geo/hit-testing.js";
import { parseShape } from "../geo/shape.js";
import { text } from "../i18n/catalog.js";
import { endDemoExemption } from "../map/basemap.js";
import { bringIntoView, map, restoreView } from "../map/map.js";
import { showOverlay } from "../map/map-controller.js";
import { getShapeBox, showShape, stopDrawing } from "../map/shape-editor.js";
import { createTargetQuery, Query } from "../model/url-state.js";
import { createExportActions } from "../panels/downloads.js";
import { createErrorNotice } from "../ui/components.js";
import { getElement, setChildren, updateChildren } from "../ui/dom.js";
import { loadNames } from "../ui/names.js";
import { preserveScrollAnchor, trackPanelPresses, waitForPointerRelease } from "./panel-updates.js";
import { markActiveTab } from "./tabs.js";

const POLL_INTERVAL_MS = 300;
const FOLLOWED_ZOOM_TOLERANCE = 0.75;

/** @type {Record<string, Tool>} */
let tools;

/** @type {ToolResult | undefined} */
let toolResult;

/** Whether the map may move to the result. Cleared after the first move for a query. */
let canMoveMap = false;

export let currentQuery = new Query("");

const nextQuerySignal = createSignalFactory();

/**
 * @param {Record<string, Tool>} toolsByName the first is the default
 * @param {boolean} keepView whether the URL specifies the map view
 */
export async function initTools(toolsByName, keepView) {
  tools = toolsByName;
  // `hashchange` does not fire between history entries that also differ in `?view=`. The microtask
  // lets the caller of `navigateTo` finish first.
  addEventListener("popstate", () => queueMicrotask(handleHistoryChange));
  for (const id of ["result", "export-actions"]) {
    getElement(id).addEventListener("click", blockStaleClick, { capture: true });
  }
  trackPanelPresses();
  await openQuery(!keepView);
}

/** Executes the current query. The previous result stays visible until the new one is ready. */
export async function refreshResult() {
  const signal = nextQuerySignal();
  const next = await tools[currentQuery.tool]
    .executeQuery(currentQuery, signal, refreshResult)
    .catch(
      (error) => /** @type {ToolResult} */ ({ body: createErrorNotice(error, refreshResult) }),
    );
  const body = setChildren(document.createElement("div"), next?.body);
  const sheet = setChildren(document.createElement("div"), next?.sheet);
  await waitWithTimeout(loadNames(getElement("controls"), body, sheet));
  await waitForPointerRelease();
  if (signal.aborted) return;

  if (next?.followsFocus && String(next.focus) !== String(toolResult?.focus)) canMoveMap = true;
  toolResult = next;
  preserveScrollAnchor(() => updateChildren(getElement("result"), [...body.childNodes]));
  const download = toolResult?.download ?? toolResult?.request;
  updateChildren(
    getElement("export-actions"),
    download && createExportActions(download, Boolean(toolResult?.sheet)),
  );
  setChildren(getElement("sheet"), [...sheet.childNodes]);
  getElement("live-region").textContent =
    getElement("result").querySelector(".headline")?.textContent ?? "";
  getElement("panel").ariaBusy = "false";
  const focus = canMoveMap && toolResult?.focus;
  if (focus) {
    canMoveMap = false;
    bringIntoView(focus, toolResult?.followsFocus ? FOLLOWED_ZOOM_TOLERANCE : undefined);
  }
  showOverlay(toolResult?.overlay, { request: toolResult?.request, animate: Boolean(focus) });
  if (toolResult?.pending) setTimeout(() => signal.aborted || refreshResult(), POLL_INTERVAL_MS);
  toolResult?.followUp?.then((update) => applyFollowUp(update, signal));
}

/**
 * @param {Awaited<ToolResult["followUp"]>} update
 * @param {AbortSignal} signal of the query that `update` belongs to
 */
function applyFollowUp(update, signal) {
  if (signal.aborted || !toolResult) return;
  toolResult = { ...toolResult, ...update };
  showOverlay(toolResult.overlay, { request: toolResult.request });
  if (update?.sheet) loadNames(setChildren(getElement("sheet"), update.sheet));
}

/**
 * @param {Target} target
 * @returns {Choice[]}
 */
export function getTargetChoices(target) {
  if (isResultStale() && "badge" in target) return [];
  const toolChoices =
    toolResult?.getChoices?.(target) ??
    tools[currentQuery.tool].getChoices?.(currentQuery, target) ??
    [];
  return [
    ...toolChoices,
    {
      label: text.details,
      query: createTargetQuery("explore", target),
      isDefault: currentQuery.tool === "explore",
    },
  ];
}

/** Returns the bounding box of the query's shape and its result. */
export function getResultBox() {
  return unionBoxes([
    getShapeBox(),
    toolResult?.focus,
    getDrawingBox(toolResult?.overlay?.drawing ?? {}),
  ]);
}

/** Returns whether the displayed result belongs to a previous query. */
function isResultStale() {
  return getElement("panel").ariaBusy === "true";
}

/**
 * Cancels a click on a stale result, and the second click of a double click, which would activate a
 * button of the next result. `inert` is not used, because it drops the focus.
 * @param {MouseEvent} event
 */
function blockStaleClick(event) {
  const isRepeat =
    event.detail > 1 && event.target instanceof Element && event.target.closest(".button");
  if (!isResultStale() && !isRepeat) return;
  event.preventDefault();
  event.stopPropagation();
}

function handleHistoryChange() {
  const viewChanged = restoreView();
  if (readQuery().hash !== currentQuery.hash) openQuery(!viewChanged);
}

function readQuery() {
  const parsed = Query.parse(location.hash);
  return Object.hasOwn(tools, parsed.tool) ? parsed : new Query(Object.keys(tools)[0]);
}

/** @param {boolean} moveMap */
function openQuery(moveMap) {
  const previousQuery = currentQuery;
  currentQuery = readQuery();
  if (currentQuery.get("upload")) endDemoExemption();
  canMoveMap = moveMap;
  stopDrawing();
  map.closePopup();
  showShape(parseShape(currentQuery));
  markActiveTab(currentQuery);
  if (currentQuery.tool !== previousQuery.tool) {
    for (const id of ["result", "export-actions"]) setChildren(getElement(id));
    showOverlay();
  }
  toolResult = undefined;
  setChildren(getElement("sheet"));
  updateChildren(
    getElement("controls"),
    tools[currentQuery.tool].renderControls(currentQuery, refreshResult),
  );
  getElement("panel").ariaBusy = "true";
  getElement("panel-body").scrollTop = 0;
  return refreshResult();
}
