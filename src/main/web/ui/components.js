// UI components shared by the tools.

/** @import { Query } from "../model/url-state.js" */
/** @import { Child } from "./dom.js" */
/** @import { Icon } from "./icons.js" */

import { ApiError } from "../api/client.js";
import { openLoginPage } from "../api/user.js";
import { text } from "../i18n/catalog.js";
import { formatPercent } from "../i18n/format.js";
import { navigateTo } from "../model/url-state.js";
import { createElement } from "./dom.js";
import { createIcon } from "./icons.js";
import { getHealthGrade } from "./palette.js";

/**
 * @typedef {object} ButtonOptions
 * @property {"primary" | "small" | "borderless"} [variant]
 * @property {Icon} [icon]
 * @property {string} [labelSuffix] appended to the accessible name, if the label is not unique
 */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {ButtonOptions} [options]
 */
export function createButton(label, onclick, { variant, icon: name, labelSuffix } = {}) {
  const ariaLabel = labelSuffix ? `${label} ${labelSuffix}`.trim() : null;
  const properties = {
    id: `button:${ariaLabel ?? label}`,
    className: `button ${variant ?? ""}`,
    ariaLabel,
  };
  return createElement(
    "button",
    { ...properties, type: "button", onclick },
    name && createIcon(name),
    label,
  );
}

/**
 * Returns a button that navigates to `query`.
 * @param {string} label
 * @param {Query} query
 * @param {ButtonOptions} [options]
 */
export function createQueryButton(label, query, options) {
  return createButton(label, () => navigateTo(query), options);
}

/**
 * Returns a button that is disabled while `task` runs, and shows its error below.
 * @param {string} label
 * @param {() => Promise<unknown>} task
 * @param {ButtonOptions} [options]
 */
export function createTaskButton(label, task, options) {
  const runTask = async () => {
    const row = control.parentElement;
    control.disabled = true;
    row?.querySelector(".notice")?.remove();
    await task().catch((error) => row?.append(createErrorNotice(error)));
    control.disabled = false;
  };
  const control = createButton(label, runTask, options);
  return control;
}

/**
 * Returns a remove button that navigates to `nextQuery`.
 * @param {string} title
 * @param {Query} nextQuery
 */
export function createRemoveButton(title, nextQuery) {
  const onclick = () => navigateTo(nextQuery);
  return createElement(
    "button",
    { className: "remove-button", type: "button", title, onclick },
    createIcon("remove"),
  );
}

/**
 * Returns a removable chip for each parameter of `query` whose key is in `labels`.
 * @param {Query} query
 * @param {Record<string, string>} labels by parameter key
 */
export function createParamChips(query, labels) {
  const chips = query.filterParams(...Object.keys(labels)).map(([key, id]) => {
    const remove = createRemoveButton(text.remove(id), query.toggleParam(key, id));
    return createElement("li", {}, labels[key], createElement("b", {}, id), remove);
  });
  return chips.length > 0 && createElement("ul", { className: "chips" }, chips);
}

/**
 * @param {string} label
 * @param {(files: File[]) => unknown} onFiles
 * @param {{multiple?: boolean}} [options]
 */
export function createFilePicker(label, onFiles, { multiple = false } = {}) {
  const input = createElement("input", { type: "file", hidden: true, multiple });
  input.onchange = () => {
    onFiles([...(input.files ?? [])]);
    input.value = ""; // Allows the same file to be selected again.
  };
  return createButtonRow(
    createButton(label, () => input.click(), { icon: "import" }),
    input,
  );
}

/** @param {...Child} buttons */
export function createButtonRow(...buttons) {
  return createElement("div", { className: "actions" }, buttons);
}

/**
 * Returns a segmented control for the parameter `key`. The first value is the default.
 * @param {Query} query
 * @param {string} key
 * @param {Record<string, string>} labels by parameter value
 */
export function createSegmentedControl(query, key, labels) {
  const selected = query.get(key) ?? Object.keys(labels)[0];
  const buttons = Object.entries(labels).map(([value, label]) => {
    const segment = createQueryButton(label, query.withParam(key, value));
    return Object.assign(segment, { className: "", ariaPressed: String(value === selected) });
  });
  return createElement("div", { className: "segmented-control", role: "group" }, buttons);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {Query} toggled the query with the opposite setting
 */
export function createCheckbox(label, checked, toggled) {
  const input = createElement("input", { type: "checkbox", id: `checkbox:${label}`, checked });
  input.onchange = () => navigateTo(toggled);
  return createElement("label", { className: "checkbox-label" }, input, label);
}

/**
 * Returns the heading that summarizes a result.
 * @param {...Child} content
 */
export function createHeadline(...content) {
  return createElement("h2", { className: "headline" }, content);
}

/**
 * Returns the description that a tool shows while it has no result.
 * @param {{title: string, hint: string}} messages
 */
export function createIntro({ title, hint }) {
  return createElement(
    "header",
    { className: "intro" },
    createElement("h2", {}, title),
    createElement("p", {}, hint),
  );
}

/**
 * @param {Child} label
 * @param {Child} value
 * @param {...Child} lines
 */
export function createStat(label, value, ...lines) {
  const details = lines.map((line) => line && createElement("small", {}, line));
  return createElement(
    "div",
    { className: "stat" },
    createElement("span", {}, label),
    createElement("strong", {}, value),
    details,
  );
}

/** @param {...Child} tiles */
export function createStatGrid(...tiles) {
  return createElement("div", { className: "stats" }, tiles);
}

/** @param {...Child} content */
export function createNote(...content) {
  return createElement("p", { className: "note" }, content);
}

/**
 * @param {"info" | "warning" | "error"} severity
 * @param {...Child} content
 */
export function createNotice(severity, ...content) {
  const role = severity === "error" ? "alert" : null;
  return createElement("div", { className: `notice ${severity}`, role }, content);
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry] offered only for retryable errors
 */
export function createErrorNotice(error, retry) {
  const status = error instanceof ApiError ? error.status : 500;
  const isRetryable = status === ApiError.NO_RESPONSE || status === 429 || status >= 500;
  return createNotice(
    "error",
    createElement("b", {}, text.errors[status] ?? text.errors[500]),
    error instanceof Error && createElement("p", {}, error.message),
    isRetryable && retry && createButton(text.retry, retry, { variant: "small" }),
    status === 401 && createButton(text.logIn, openLoginPage, { variant: "small" }),
  );
}

/** @param {number | undefined} value from 0 to 1 */
export function createHealthLabel(value) {
  if (value === undefined) return createElement("span", { className: "health" }, "–");
  const grade = getHealthGrade(value);
  return createElement(
    "span",
    { className: `health ${grade}`, title: text.legend.health[grade] },
    formatPercent(value),
  );
}

/**
 * Returns a definition list of label-value pairs, omitting empty values.
 * @param {[string, Child][]} pairs
 */
export function createDefinitionList(pairs) {
  const present = pairs.filter(([, value]) => value);
  const rows = present.map(([label, value]) => [
    createElement("dt", {}, label),
    createElement("dd", {}, value),
  ]);
  return createElement("dl", { className: "definition-list" }, rows);
}
