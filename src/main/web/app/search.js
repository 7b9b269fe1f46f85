// The search box. Selecting a result never edits a plan; its button opens a new one.

/** @import { Position, SearchResult } from "../model/types.js" */

import { ApiError, createSignalFactory, fetchJson } from "../api/client.js";
import { fetchNearestMain } from "../api/customers.js";
import { sleep } from "../api/timers.js";
import { getTypeName, text } from "../i18n/catalog.js";
import { formatDistance } from "../i18n/format.js";
import { centerOnTarget, openMenu, selectTarget } from "../map/pointer.js";
import { createTargetQuery, navigateTo } from "../model/url-state.js";
import { openBreakOnNearestMain } from "../panels/nearest-main.js";
import { createButton } from "../ui/components.js";
import { createElement, getElement, setChildren } from "../ui/dom.js";
import { createSymbol } from "../ui/icons.js";

const MAX_RESULTS = 8;
const DEBOUNCE_MS = 120;

const input = /** @type {HTMLInputElement} */ (getElement("search"));
const listbox = getElement("search-results");
const nextSearchSignal = createSignalFactory();

/** @type {SearchResult[]} */
let searchResults = [];
let activeIndex = 0;
let pendingSearch = Promise.resolve();

export function initSearch() {
  input.placeholder = input.ariaLabel = listbox.ariaLabel = text.search.placeholder;
  input.oninput = () => {
    pendingSearch = runSearch(input.value.trim());
  };
  input.onblur = closeResults;
  input.onkeydown = async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && searchResults.length) {
      event.preventDefault();
      activateOption((activeIndex + step + searchResults.length) % searchResults.length);
    } else if (event.key === "Enter") {
      await pendingSearch;
      const result = searchResults[activeIndex];
      if (result) (event.shiftKey ? openBreak : selectResult)(result);
    } else if (event.key === "Escape") {
      closeResults();
    }
  };
  listbox.onmousedown = (event) => event.preventDefault(); // Prevents the input's blur event.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement?.matches("input, textarea")) return;
    event.preventDefault();
    input.select();
  });
}

/** @param {string} searchText */
async function runSearch(searchText) {
  if (!searchText) return closeResults();
  const signal = nextSearchSignal();
  await sleep(DEBOUNCE_MS);
  const params = Object.entries({ q: searchText, limit: String(MAX_RESULTS) });
  try {
    const { count, more, results } = await fetchJson({ path: "search", params }, signal);
    const formatCount = more ? text.people.manyResults : text.search.moreResults;
    const resolved = await Promise.all(
      results.map((/** @type {SearchResult} */ result) => resolveLocation(result, signal)),
    );
    showResults(
      resolved,
      count === 0 ? text.search.noResults : count > MAX_RESULTS && formatCount(count),
    );
  } catch (error) {
    if (signal.aborted) return;
    // Search requires the registry, but the graph still resolves an exact asset id.
    const isInvalid = error instanceof ApiError && error.status === 400;
    if (isInvalid) showResults([], error.message);
    else showResults([{ kind: "asset", id: searchText }], text.search.unavailable);
  }
}

/**
 * Replaces pasted coordinates by their nearest main. Its distance reveals a mistyped coordinate.
 * @param {SearchResult} result
 * @param {AbortSignal} signal
 * @returns {Promise<SearchResult>}
 */
async function resolveLocation(result, signal) {
  const position = getPosition(result);
  if (result.kind !== "location" || !position) return result;
  const { pipe, distance_m: distance, lng, lat } = await fetchNearestMain(position, signal);
  const address = text.people.nearestMain(formatDistance(distance), result.id);
  return { kind: "location", id: pipe, lng, lat, address };
}

/**
 * @param {SearchResult[]} results
 * @param {string | false} message
 */
function showResults(results, message) {
  searchResults = results;
  const options = searchResults.map(createOption);
  setChildren(
    listbox,
    options,
    message && createElement("div", { className: "note", role: "presentation" }, message),
  );
  input.ariaExpanded = "true";
  activateOption(0);
}

/** @param {SearchResult} result @param {number} index */
function createOption(result, index) {
  const { kind, id, name, type, address, account, gis_id: gisId } = result;
  const details = [
    address,
    account && `${text.people.account} ${account}`,
    gisId,
    !address && (kind === "pipe" ? text.pipe : type && getTypeName(type)),
  ];
  const label = kind === "asset" ? text.people.breakOnNearest : text.people.breakHere;
  const button = createButton(label, () => openBreak(result), {
    variant: "small",
    labelSuffix: id,
  });
  button.tabIndex = -1;
  button.title = "Shift + Enter";
  return createElement(
    "div",
    {
      id: `search-result-${index}`,
      role: "option",
      onclick: ({ target }) => target === button || selectResult(result),
    },
    type ? createSymbol(type) : createElement("span", { className: "symbol" }),
    createElement(
      "div",
      { className: "search-result" },
      createElement("span", {}, createElement("b", {}, id), " ", name),
      createElement("small", {}, details.filter(Boolean).join(" · ")),
    ),
    (kind !== "asset" || getPosition(result)) && button,
  );
}

/** @param {number} index */
function activateOption(index) {
  activeIndex = index;
  for (const [i, option] of [...listbox.querySelectorAll("[role=option]")].entries()) {
    option.ariaSelected = String(i === index);
  }
  input.setAttribute("aria-activedescendant", `search-result-${index}`);
}

function closeResults() {
  nextSearchSignal();
  searchResults = [];
  setChildren(listbox);
  input.ariaExpanded = "false";
  input.removeAttribute("aria-activedescendant");
}

function leaveSearch() {
  input.value = "";
  closeResults();
  getElement("controls").focus();
}

/** @param {SearchResult} result @returns {Position | undefined} */
function getPosition({ lng, lat }) {
  return lng === undefined || lat === undefined ? undefined : [lng, lat];
}

/** @param {SearchResult} result */
async function selectResult(result) {
  leaveSearch();
  const { kind, id } = result;
  const position = getPosition(result);
  const target = await centerOnTarget({ kind: kind === "asset" ? kind : "pipe", id, position });
  if (kind === "location") openMenu(target);
  else selectTarget(target);
}

/** @param {SearchResult} result */
async function openBreak(result) {
  const position = getPosition(result);
  try {
    if (result.kind !== "asset")
      navigateTo(createTargetQuery("break", { kind: "pipe", id: result.id }));
    else if (position) await openBreakOnNearestMain(position);
    else return;
    leaveSearch();
  } catch (error) {
    showResults(
      searchResults,
      (error instanceof Error && error.message) || text.status.disconnected,
    );
  }
}
