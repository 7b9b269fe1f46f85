// Simulates an outage or an isolation after its connectivity result is shown, and renders it.

/** @import { Pressure } from "../../model/pressure-types.js" */
/** @import { DrawableResult } from "../../model/types.js" */
/** @import { Query } from "../../model/url-state.js" */
/** @import { ApiRequest } from "../../api/client.js" */
/** @import { Overlay } from "../../map/layer-renderer.js" */
/** @import { CompletedSimulation, FailedSimulation, Simulation } from "./findings.js" */

import { ApiError, fetchResult } from "../../api/client.js";
import { fetchModel, withFields, withSimulation } from "../../api/simulation.js";
import { text } from "../../i18n/catalog.js";
import { bringIntoView } from "../../map/map.js";
import { readPeriod, readTankLevels } from "../../model/simulation-settings.js";
import * as ui from "../../ui/components.js";
import { createElement, setChildren } from "../../ui/dom.js";
import { loadNames } from "../../ui/names.js";
import { getVerdict, listAssumptions, listConsequences, listLimitations } from "./findings.js";
import { createResultTables } from "./result-tables.js";
import { createSettingsForm } from "./settings-form.js";
import { createTimeline } from "./timeline.js";

const messages = text.pressure;

/**
 * Starts the simulation, and returns at once with two elements that update themselves: `verdict`,
 * for the line under the headline, and `section`.
 * @param {object} options
 * @param {ApiRequest} options.request an outage or isolation, without simulation settings
 * @param {Query} options.query holds the settings
 * @param {AbortSignal} options.signal cancels the simulation, and removes its colors from the map
 * @param {() => unknown} options.retry offered after a retryable error
 * @param {number} [options.defaultHours]
 * @returns {{verdict: HTMLElement, section: HTMLElement, simulation: Promise<Simulation>}}
 *   `simulation` never rejects
 */
export function createPressurePanel({ request, query, signal, retry, defaultHours = 24 }) {
  const verdict = createElement("div", { role: "status" });
  const settings = createElement("div");
  const result = createElement("div", { className: "pressure-result" });
  const section = createElement(
    "section",
    { className: "pressure", tabIndex: -1 },
    createElement("h3", {}, messages.title),
    settings,
    result,
  );
  const showSection = () => {
    section.scrollIntoView();
    section.focus({ preventScroll: true });
  };

  /** @returns {Promise<Simulation>} */
  const runSimulation = async () => {
    const model = await fetchModel({}, signal);
    const period = readPeriod(query, model, defaultHours, new Date());
    const tankLevels = readTankLevels(query);
    const isValid = [...Object.values(period), ...tankLevels.values()].every(Number.isFinite);
    if (model.method !== "none" || !isValid)
      setChildren(settings, createSettingsForm(query, model, period, signal));
    if (!isValid) throw new ApiError(400, messages.form.invalid);
    const simulated = withSimulation(request, period, tankLevels);
    /** @type {DrawableResult & {pressure: Pressure}} */
    const { pressure, drawing } = await fetchResult(withFields(simulated, { chart: true }), signal);
    if (pressure.error)
      return { state: "failed", error: new Error(pressure.error.detail), request: simulated };
    const lowLayer = drawing.low?.extent && drawing.low;
    return { state: "completed", pressure, period, tankLevels, request: simulated, lowLayer };
  };

  /** @param {Simulation} simulation */
  const renderSimulation = (simulation) => {
    if (signal.aborted) return simulation;
    const { severity, title, detail } = getVerdict(simulation);
    verdict.className = `pressure-verdict ${severity}`;
    verdict.ariaBusy = String(simulation.state === "pending");
    const lines = [createElement("b", {}, title), " ", createElement("span", {}, detail)];
    setChildren(verdict, createElement("button", { type: "button", onclick: showSection }, lines));
    setChildren(
      result,
      simulation.state === "pending" && ui.createNote(title),
      simulation.state === "failed" && createFailureNotice(simulation, retry),
      simulation.state === "completed" && createResult(simulation, signal),
    );
    loadNames(result);
    return simulation;
  };

  renderSimulation({ state: "pending" });
  const simulation = runSimulation()
    .catch((error) => /** @type {Simulation} */ ({ state: "failed", error }))
    .then(renderSimulation);
  return { verdict, section, simulation };
}

/**
 * Returns `overlay` with the customers on low pressure, and the request that draws it for other
 * viewports. That request simulates again, so it replaces `request` only if there are any.
 * @param {Simulation} simulation
 * @param {{overlay: Overlay, request: ApiRequest}} result
 */
export function withLowPressure(simulation, { overlay, request }) {
  if (simulation.state !== "completed" || !simulation.lowLayer) return { overlay, request };
  const drawing = { ...overlay.drawing, low: simulation.lowLayer };
  return { overlay: { ...overlay, drawing }, request: simulation.request };
}

/**
 * Returns the request that downloads the result with its pressures or the solver's error, or
 * `request` if the simulation could not be requested.
 * @param {Simulation} simulation
 * @param {ApiRequest} request
 */
export function getDownloadRequest(simulation, request) {
  return (simulation.state !== "pending" && simulation.request) || request;
}

/** @param {FailedSimulation} simulation @param {() => unknown} retry */
function createFailureNotice({ error, request }, retry) {
  if (!request) return ui.createErrorNotice(error, retry);
  return ui.createNotice(
    "error",
    createElement("b", {}, messages.verdict.failedDetail),
    createElement("p", {}, error.message),
  );
}

/** @param {CompletedSimulation} simulation @param {AbortSignal} signal */
function createResult(simulation, signal) {
  const { pressure, lowLayer } = simulation;
  const limitations = listLimitations(pressure).map((line) => createElement("p", {}, line));
  const consequences = listConsequences(simulation).map((line) => createElement("li", {}, line));
  const lowBox = lowLayer?.extent;
  return [
    limitations.length > 0 && ui.createNotice("warning", limitations),
    consequences.length > 0 && createElement("ul", { className: "consequences" }, consequences),
    lowBox &&
      ui.createButtonRow(
        ui.createButton(messages.showLow, () => bringIntoView(lowBox), { variant: "small" }),
      ),
    pressure.chart?.times_h.length && createTimeline(simulation, pressure.chart, signal),
    pressure.method !== "none" && ui.createNote(listAssumptions(simulation).join(" ")),
    createResultTables(simulation),
  ];
}
