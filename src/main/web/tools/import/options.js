/** @import { Upload } from "../../model/types.js" */

import { text } from "../../i18n/catalog.js";
import { createSection } from "../../panels/lists.js";
import {
  createButtonRow,
  createErrorNotice,
  createNote,
  createTaskButton,
} from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { formatOptions, haveSameOptions, parseOptions } from "./option-values.js";

const messages = text.import.options;
const MODES = /** @type {const} */ (["refresh", "merge", "replace"]);

/**
 * Field values, preserved across renders of the panel.
 * @type {Record<string, string>}
 */
let fieldValues = {};

/** The upload id and revision that `fieldValues` was initialized from. */
let formRevision = "";

/**
 * Initializes the form from the options of the last check, once per revision. The server stores
 * them, so they persist across a reload.
 * @param {Upload} upload
 */
function loadCheckedOptions({ id, revision, options }) {
  if (formRevision === `${id}/${revision}`) return;
  formRevision = `${id}/${revision}`;
  fieldValues = formatOptions(options);
}

/**
 * Returns whether the form differs from the options of the displayed report.
 * @param {Upload} upload
 */
export function hasUncheckedOptions({ options }) {
  return !haveSameOptions(fieldValues, formatOptions(options));
}

/**
 * Returns the mode that the upload was last checked for.
 * @param {Upload} upload
 */
export function getMode({ options }) {
  return MODES.find((mode) => options[mode]) ?? "replace";
}

/**
 * Returns the choice of mode. A report holds for one mode, so a change checks the files again.
 * @param {Upload} upload
 * @param {(options: object) => Promise<unknown>} onCheck
 */
export function createModeSelector(upload, onCheck) {
  loadCheckedOptions(upload);
  const checkedMode = getMode(upload);
  const description = createElement("div", {}, createNote(messages.modeHints[checkedMode]));
  /** @type {HTMLInputElement[]} */
  const radios = MODES.map((mode) => {
    const checked = mode === checkedMode;
    const radio = createElement("input", {
      type: "radio",
      name: "mode",
      id: `mode-${mode}`,
      checked,
    });
    radio.onchange = () => {
      const flags = { merge: mode === "merge", refresh: mode === "refresh" };
      onCheck({ ...parseOptions(fieldValues), ...flags }).catch((error) => {
        radios[MODES.indexOf(checkedMode)].checked = true;
        description.replaceChildren(createErrorNotice(error));
      });
    };
    return radio;
  });
  return [
    createElement(
      "div",
      { className: "radio-group", role: "radiogroup", ariaLabel: messages.modeTitle },
      MODES.map((mode, index) => createElement("label", {}, radios[index], messages.modes[mode])),
    ),
    description,
  ];
}

/**
 * Returns the options form. Fields show the CLI flag names, which the report's messages use.
 * @param {Upload} upload
 * @param {boolean} open
 * @param {(options: object) => Promise<unknown>} onCheck
 */
export function createOptionsForm(upload, open, onCheck) {
  loadCheckedOptions(upload);
  const fields = [
    createField("crs", "--crs", createElement("input", { placeholder: "EPSG:3089" })),
    createField(
      "snap",
      "--snap",
      createElement("input", { type: "number", min: "0", step: "any" }),
    ),
    createField("sources", "--source", createElement("input", { placeholder: "R-1, Intake" })),
    createField("columns", "--column", createElement("input", { placeholder: "id=ASSET_NO" })),
    createField("types", "--type", createElement("input", { placeholder: "GV=Valve" })),
    createField("units", "--unit", createElement("input", { placeholder: "diameter=in" })),
    createField("pipes", "--pipes", createSelect(["one-way", "two-way"])),
    createField("decimal", "--decimal", createSelect(["point", "comma"])),
    createField("dates", "--dates", createSelect(["day-first", "month-first"])),
  ];
  const checkAgain = () => onCheck(parseOptions(fieldValues));
  return createSection(
    messages.title,
    { open },
    createElement("div", { className: "fields" }, fields),
    createFlagField("skip_bad_rows"),
    createButtonRow(createTaskButton(messages.checkAgain, checkAgain)),
  );
}

/**
 * @param {keyof typeof messages.labels} name
 * @param {string} option
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
function createField(name, option, control) {
  Object.assign(control, { id: `option-${name}`, value: fieldValues[name] ?? "" });
  control.oninput = () => Object.assign(fieldValues, { [name]: control.value });
  return createElement(
    "label",
    {},
    createElement("span", {}, messages.labels[name], " ", createElement("code", {}, option)),
    control,
  );
}

/** @param {"skip_bad_rows"} name */
function createFlagField(name) {
  const checkbox = createElement("input", {
    id: `option-${name}`,
    type: "checkbox",
    checked: Boolean(fieldValues[name]),
  });
  checkbox.onchange = () => Object.assign(fieldValues, { [name]: checkbox.checked ? "on" : "" });
  return createElement("label", { className: "checkbox-label" }, checkbox, messages.labels[name]);
}

/** @param {(keyof typeof messages.values)[]} values */
function createSelect(values) {
  const options = values.map((value) => createElement("option", { value }, messages.values[value]));
  return createElement(
    "select",
    {},
    createElement("option", { value: "" }, messages.automatic),
    options,
  );
}
