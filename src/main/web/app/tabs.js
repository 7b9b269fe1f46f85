/** @import { Query } from "../model/url-state.js" */
/** @import { Icon } from "../ui/icons.js" */

import { text } from "../i18n/catalog.js";
import { createElement, getElement, setChildren } from "../ui/dom.js";
import { createIcon } from "../ui/icons.js";

/** @type {Map<string, HTMLAnchorElement>} */
const tabs = new Map();

export function renderTabs() {
  for (const [tool, label] of Object.entries(text.tabs)) {
    const icon = createIcon(/** @type {Icon} */ (tool));
    tabs.set(tool, createElement("a", { id: `tab-${tool}`, href: `#${tool}` }, icon, label));
  }
  setChildren(getElement("tabs"), [...tabs.values()]);
}

/**
 * Marks the active tab, and stores `query` in its link so that switching tabs preserves it.
 * @param {Query} query
 */
export function markActiveTab(query) {
  for (const [tool, tab] of tabs) {
    tab.ariaCurrent = tool === query.tool ? "page" : null;
    if (tab.ariaCurrent) tab.href = query.hash;
  }
}
