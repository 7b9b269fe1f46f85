// Incidents tool: the overview, one incident, or a report.

/** @import { Refresh, Tool } from "../tool.js" */

import { cachePageFiles } from "../../api/page-cache.js";
import { text } from "../../i18n/catalog.js";
import { toParam } from "../../model/url-state.js";
import { createSegmentedControl } from "../../ui/components.js";
import { getLoadedIncident, loadIncident, queueEvents } from "./incident-data.js";
import { renderIncident } from "./incident-view.js";
import { canOperate } from "./labels.js";
import { queryOverview } from "./overview.js";
import { createPeriodForm, queryReport } from "./report.js";

const messages = text.incidents;

/** Set by a change to the queue, which must be shown without waiting for the network. */
let rendersFromMemory = false;

/** @type {Tool} */
export const incidentsTool = {
  renderControls(query) {
    if (query.get("incident")) return undefined;
    return [
      createSegmentedControl(query, "show", messages.views),
      query.get("show") === "report" && createPeriodForm(query),
    ];
  },

  async executeQuery(query, signal, refresh) {
    const id = query.get("incident");
    const inMemory = id && rendersFromMemory && getLoadedIncident(id);
    rendersFromMemory = false;
    if (query.get("show") === "report") return queryReport(query, signal);
    cachePageFiles().catch(reportError);
    if (!id) return queryOverview(signal);
    queueEvents.addEventListener("change", () => renderFromMemory(refresh), { signal });
    const loaded = inMemory || (await loadIncident(id, signal));
    return {
      ...(await renderIncident(loaded, query, signal, refresh)),
      pending: Boolean(inMemory),
    };
  },

  getChoices(query, target) {
    if (!query.get("incident") || query.get("show") === "report" || !canOperate()) return [];
    const selection = query
      .withParam("id")
      .withParam("pipe")
      .toggleParam(...toParam(target));
    return [{ label: messages.selectToLog, query: selection, isClickDefault: "badge" in target }];
  },
};

/** @param {Refresh} refresh */
function renderFromMemory(refresh) {
  rendersFromMemory = true;
  refresh();
}
