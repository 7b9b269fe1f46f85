/** @import { HydraulicModel, ModelTank } from "../../model/pressure-types.js" */
/** @import { Period } from "../../model/simulation-settings.js" */
/** @import { Query } from "../../model/url-state.js" */

import { fetchModel } from "../../api/simulation.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { readTankLevels, toClockTime, withSettings } from "../../model/simulation-settings.js";
import { navigateTo } from "../../model/url-state.js";
import { createNote, createQueryButton } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createSection } from "../lists.js";

const messages = text.pressure.form;

/**
 * Returns the form that writes the start time, the duration and the tank levels to the URL.
 * @param {Query} query
 * @param {HydraulicModel} model
 * @param {Period} period
 * @param {AbortSignal} signal
 */
export function createSettingsForm(query, model, period, signal) {
  const start = createElement("input", {
    type: "time",
    id: "pressure-start",
    required: true,
    value: Number.isNaN(period.startHour) ? "" : toClockTime(period, period.startHour).time,
  });
  const hours = createNumberInput(
    "pressure-hours",
    period.durationHours,
    1,
    model.limits.max_duration_h,
  );
  hours.required = true;
  const levels = readTankLevels(query);
  const levelInputs = new Map(
    model.tanks.map(({ id, min_level_m, max_level_m }) => [
      id,
      createNumberInput(`pressure-level:${id}`, levels.get(id), min_level_m, max_level_m),
    ]),
  );
  const levelSection = createSection(
    messages.levels,
    { count: levels.size || undefined, open: levels.size > 0 },
    createElement(
      "div",
      { className: "fields tank-levels" },
      model.tanks.map((tank) => createField(formatTankLabel(tank), levelInputs.get(tank.id))),
    ),
    createNote(messages.levelsNote),
  );
  // The placeholders need a simulation up to the start, so they are loaded on demand. They are
  // only hints: if the request fails they stay empty, and the panel reports the simulation's error.
  const loadPlaceholders = () =>
    fetchModel({ start_h: String(Math.floor(period.startHour)) }, signal).then(
      ({ tanks }) => {
        for (const { id, level_m, start_level_m: level = level_m } of tanks) {
          if (level !== undefined)
            levelInputs.get(id)?.setAttribute("placeholder", formatNumber(level));
        }
      },
      () => {},
    );
  levelSection.addEventListener("toggle", loadPlaceholders, { once: true });

  const defaults = withSettings(query, []);
  const form = createElement(
    "form",
    { className: "pressure-settings" },
    createElement(
      "div",
      { className: "fields" },
      createField(messages.start, start),
      createField(messages.hours, hours),
      createElement("button", { className: "button", id: "pressure-apply" }, messages.apply),
    ),
    defaults.params.length < query.params.length &&
      createQueryButton(messages.reset, defaults, { variant: "borderless", icon: "undo" }),
    model.tanks.length > 0 && levelSection,
  );
  // The browser cannot report an invalid field inside a collapsed section.
  levelSection.addEventListener("invalid", () => levelSection.setAttribute("open", ""), true);
  form.onsubmit = (event) => {
    event.preventDefault();
    const enteredLevels = [...levelInputs]
      .filter(([, input]) => input.value)
      .map(([id, input]) => ["level", `${id}:${input.value}`]);
    navigateTo(
      withSettings(query, [["start", start.value], ["hours", hours.value], ...enteredLevels]),
    );
  };
  return form;
}

/** @param {string} id @param {number} [value] @param {number} [min] @param {number} [max] */
function createNumberInput(id, value, min = 0, max = undefined) {
  return createElement("input", {
    type: "number",
    inputMode: "decimal",
    id,
    step: "any",
    min: String(min),
    max: String(max ?? ""),
    value: Number.isFinite(value) ? String(value) : "",
  });
}

/** @param {string} label @param {HTMLInputElement | undefined} input */
function createField(label, input) {
  return createElement("label", {}, createElement("span", {}, label), input);
}

/** @param {ModelTank} tank */
function formatTankLabel({ id, min_level_m = 0, max_level_m }) {
  return max_level_m === undefined
    ? id
    : `${id} (${messages.levelRange(min_level_m, max_level_m)})`;
}
