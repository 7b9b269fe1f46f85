/** @import { Tool } from "../tools/tool.js" */

import { status, watchStatus } from "../api/status.js";
import { hasPermission } from "../api/user.js";
import { boxesIntersect } from "../geo/box.js";
import { withShape } from "../geo/shape.js";
import { switchLanguage, text } from "../i18n/catalog.js";
import { language } from "../i18n/format.js";
import { showBasemap } from "../map/basemap.js";
import { addControls, fitBox, map, restoreView, syncViewToUrl, toBox } from "../map/map.js";
import { initMapController, loadViewport } from "../map/map-controller.js";
import { initPointer } from "../map/pointer.js";
import { getShapeBox, initShapeEditor } from "../map/shape-editor.js";
import { navigateTo } from "../model/url-state.js";
import { areaTool } from "../tools/area.js";
import { breakTool } from "../tools/break/break.js";
import { updatePrintTime } from "../tools/break/crew-sheet.js";
import { consoleTool } from "../tools/console/console.js";
import { exploreTool } from "../tools/explore/explore.js";
import { importTool, uploadFiles } from "../tools/import/import.js";
import { incidentsTool } from "../tools/incidents/incidents.js";
import { flushQueue, initQueueNotice } from "../tools/incidents/queue-notice.js";
import { planningTool } from "../tools/planning/planning.js";
import { stormTool } from "../tools/storm.js";
import { getElement } from "../ui/dom.js";
import { initAccountMenu } from "./account-menu.js";
import { initFileDrop } from "./file-drop.js";
import { initSearch } from "./search.js";
import { renderStatus } from "./status-line.js";
import { renderTabs } from "./tabs.js";
import {
  currentQuery,
  getResultBox,
  getTargetChoices,
  initTools,
  refreshResult,
} from "./tool-controller.js";

/** @type {Record<string, Tool>} */
const TOOLS = {
  explore: exploreTool,
  area: areaTool,
  break: breakTool,
  incidents: incidentsTool,
  storm: stormTool,
  planning: planningTool,
  console: consoleTool,
  import: importTool,
};

const urlHasView = restoreView();
let lastExtent = "";
let onChange = startApp;

initLayout();
const userLoaded = initAccountMenu();
watchStatus({
  onStatus(error) {
    renderStatus(error);
    if (!error) flushQueue();
  },
  onChange: () => onChange(),
});

function initLayout() {
  document.documentElement.lang = language;
  for (const [id, message] of Object.entries(text.layout.texts))
    getElement(id).textContent = message;
  for (const [id, label] of Object.entries(text.layout.labels)) getElement(id).ariaLabel = label;
  getElement("language").onclick = switchLanguage;
  const toggle = getElement("panel-toggle");
  toggle.onclick = () => {
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  };
  map.on("popupopen pm:drawstart", () => toggle.setAttribute("aria-expanded", "false"));
  getElement("legend").toggleAttribute("open", matchMedia("(width > 1000px)").matches);
  renderTabs();
  initQueueNotice();
  addEventListener("beforeprint", updatePrintTime);
  addControls(fitAll);
}

/** Starts the page. Called once, when the server first reports a graph. */
async function startApp() {
  onChange = handleNetworkChange;
  lastExtent = String(status.extent);
  syncViewToUrl();
  if (!urlHasView) fitAll();
  showBasemap(status);
  initMapController();
  initSearch();
  initPointer(getTargetChoices);
  initShapeEditor((shape) => navigateTo(withShape(currentQuery, shape)));
  initFileDrop(async (files) => {
    const isHandled =
      files.length === 1 && (await TOOLS[currentQuery.tool].handleFile?.(currentQuery, files[0]));
    if (!isHandled && hasPermission("import")) uploadFiles(files, refreshResult);
  });
  await Promise.all([loadViewport(), userLoaded.then(() => initTools(TOOLS, urlHasView))]);
  if (!urlHasView && getShapeBox()) fitAll();
}

/** Reloads after a network change. An import may have moved the extent out of view. */
async function handleNetworkChange() {
  showBasemap(status);
  const { extent } = status;
  const hasMoved = extent && String(extent) !== lastExtent;
  if (hasMoved && !boxesIntersect(extent, toBox(map.getBounds()))) fitBox(extent);
  lastExtent = String(extent);
  await Promise.all([loadViewport(), refreshResult()]);
}

function fitAll() {
  const box = getResultBox() ?? status?.extent;
  if (box) fitBox(box);
}
