/** @import { Pressure, PressureMap } from "../../model/pressure-types.js" */
/** @import { CompletedSimulation } from "./findings.js" */

import { createSignalFactory, fetchTotals } from "../../api/client.js";
import { withFields } from "../../api/simulation.js";
import { sleep } from "../../api/timers.js";
import { text } from "../../i18n/catalog.js";
import { createPointEntries } from "../../map/legend.js";
import { getViewport, map } from "../../map/map.js";
import { showPointClasses } from "../../map/map-controller.js";
import { createErrorNotice, createNote } from "../../ui/components.js";
import { createElement, setChildren } from "../../ui/dom.js";
import { classifyPoints } from "./pressure-classes.js";

const messages = text.pressure.chart;

/** Each viewport costs a simulation, so consecutive map moves are coalesced. */
const MOVE_DEBOUNCE_MS = 300;

/** Colors the map by pressure at one sample, while its checkbox is checked. */
export class MapColoring {
  #checkbox = createElement("input", { type: "checkbox", id: "pressure-coloring" });
  #legend = createElement("div", { className: "pressure-legend" });
  #nextLoadSignal = createSignalFactory();
  #sampleIndex = 0;
  #simulation;
  #signal;

  /** @type {PressureMap | undefined} */
  #pressureMap;

  /** Whether the whole network has too many assets for one point each. */
  #needsViewport = false;

  element = createElement(
    "div",
    {},
    createElement("label", { className: "checkbox-label" }, this.#checkbox, messages.colorMap),
    this.#legend,
  );

  /**
   * @param {CompletedSimulation} simulation
   * @param {AbortSignal} signal restores the map when aborted
   */
  constructor(simulation, signal) {
    this.#simulation = simulation;
    this.#signal = signal;
    this.#checkbox.onchange = () => this.#update();
    const handleMove = () => this.#needsViewport && this.#update();
    map.on("moveend", handleMove);
    signal.addEventListener("abort", () => {
      map.off("moveend", handleMove);
      showPointClasses();
    });
  }

  /** @param {number} index @param {boolean} enable checks the checkbox */
  showSample(index, enable) {
    this.#sampleIndex = index;
    if (enable && !this.#checkbox.checked) this.#checkbox.click();
    else if (this.#checkbox.checked) this.#draw();
  }

  async #update() {
    const signal = AbortSignal.any([this.#signal, this.#nextLoadSignal()]);
    this.#legend.ariaBusy = String(this.#checkbox.checked);
    if (!this.#checkbox.checked) {
      setChildren(this.#legend);
      showPointClasses();
      return;
    }
    try {
      if (!this.#pressureMap) {
        setChildren(this.#legend, createNote(text.loading));
        const whole = await this.#fetchMap("all", signal);
        this.#needsViewport = isAggregated(whole);
        this.#pressureMap = whole;
      }
      if (this.#needsViewport) {
        this.#draw();
        await sleep(MOVE_DEBOUNCE_MS);
        this.#pressureMap = await this.#fetchMap(getViewport().transform.box.join(), signal);
      }
      this.#draw();
    } catch (error) {
      if (signal.aborted) return;
      this.#pressureMap = undefined;
      showPointClasses();
      setChildren(
        this.#legend,
        createErrorNotice(error, () => this.#update()),
      );
    }
    this.#legend.ariaBusy = "false";
  }

  /** @param {string} region `all` or a bounding box @param {AbortSignal} signal */
  async #fetchMap(region, signal) {
    const request = withFields(this.#simulation.request, { pressure_map: region });
    /** @type {{pressure: Pressure}} */
    const { pressure } = await fetchTotals(request, signal);
    if (!pressure.map) throw new Error(pressure.error?.detail);
    return pressure.map;
  }

  #draw() {
    if (!this.#pressureMap || this.#signal.aborted) return;
    const minimum = this.#simulation.pressure.min_pressure_m;
    const classes = classifyPoints(this.#pressureMap.points, this.#sampleIndex, minimum);
    showPointClasses(classes);
    setChildren(
      this.#legend,
      createElement("ul", { className: "legend-entries" }, createPointEntries(classes)),
      isAggregated(this.#pressureMap) && createNote(messages.aggregated),
    );
  }
}

/** @param {PressureMap} pressureMap */
function isAggregated({ points }) {
  return points.some(({ count }) => count > 1);
}
