// Planning tool: dispatches to the view that the parameter `show` selects.

/** @import { Tool, View } from "../tool.js" */

import { text } from "../../i18n/catalog.js";
import { Query } from "../../model/url-state.js";
import { createSegmentedControl } from "../../ui/components.js";
import { queryComponents, queryCriticality } from "./connectivity.js";
import { contaminationView } from "./contamination.js";
import { pressureSweepView } from "./pressure-sweep.js";
import { createRouteControls, getRouteChoices, queryRoute } from "./route.js";
import { segmentsView } from "./segments.js";
import { valveSitesView } from "./valve-sites.js";
import { queryValves } from "./valves.js";

/** @type {Record<string, View>} */
const VIEWS = {
  segments: segmentsView,
  pressure: pressureSweepView,
  valves: { executeQuery: queryValves },
  sites: valveSitesView,
  contamination: contaminationView,
  weak: {
    renderControls: (query) => createSegmentedControl(query, "kind", text.planning.kinds),
    executeQuery: queryCriticality,
  },
  pieces: { executeQuery: queryComponents },
  route: {
    renderControls: createRouteControls,
    executeQuery: queryRoute,
    getChoices: getRouteChoices,
  },
};

/** @type {Tool} */
export const planningTool = {
  renderControls(query, refresh) {
    // Views share parameter keys, so a change of view drops the other parameters.
    const viewQuery = new Query(query.tool, [["show", getViewName(query)]]);
    const viewControl = createSegmentedControl(viewQuery, "show", text.planning.views);
    viewControl.classList.add("multiline");
    return [viewControl, VIEWS[getViewName(query)].renderControls?.(query, refresh)];
  },

  executeQuery: (query, signal, refresh) =>
    VIEWS[getViewName(query)].executeQuery(query, signal, refresh),

  getChoices: (query, target) => VIEWS[getViewName(query)].getChoices?.(query, target) ?? [],
};

/** @param {Query} query */
function getViewName(query) {
  const name = query.get("show") ?? "";
  return Object.hasOwn(VIEWS, name) ? name : "segments";
}
