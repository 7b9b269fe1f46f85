// The background job that simulates the repair of every segment, and its ranking.

/** @import { View } from "../tool.js" */

import { fetchJson, MAX_ROWS, withParams } from "../../api/client.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { Query } from "../../model/url-state.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createRankingTable } from "./ranking-table.js";

/**
 * @typedef {{pipe: string, customers: number, low_pressure?: number, error?: string}} SweepRow
 * @typedef {object} Sweep
 * @property {keyof typeof messages.states} state
 * @property {number} done_count
 * @property {number} count
 * @property {{start_h: number, duration_h: number}} [settings]
 * @property {SweepRow[]} ranking
 */

const messages = text.pressureSweep;
const path = "pressure-sweep";

/** @type {View} */
export const pressureSweepView = {
  async executeQuery(_, signal, refresh) {
    /** @type {Sweep} */
    const sweep = await fetchJson(withParams({ path }, { limit: String(MAX_ROWS) }), signal);
    const { state, done_count, count, settings, ranking } = sweep;
    const isRunning = state === "running";
    const request = isRunning ? { path, method: "DELETE" } : { path, body: {} };
    const button = ui.createTaskButton(isRunning ? messages.cancel : messages.start, () =>
      fetchJson(request).then(refresh),
    );
    return {
      pending: isRunning,
      body: [
        ui.createHeadline(messages.states[state](count, done_count)),
        isRunning && createElement("progress", { max: count, value: done_count }),
        state !== "completed" && [ui.createNote(messages.hint), ui.createButtonRow(button)],
        state === "completed" &&
          settings && [
            ui.createNote(messages.interval(settings.duration_h, settings.start_h)),
            createRankingTable(messages.columns, ranking.map(createSweepRow), count),
          ],
      ],
    };
  },
};

/** @param {SweepRow} row */
function createSweepRow({ pipe, customers, low_pressure, error }) {
  const href = new Query("break", [["pipe", pipe]]).hash;
  return [
    createElement("a", { className: "target-button", href }, createElement("b", {}, pipe)),
    formatNumber(customers),
    low_pressure === undefined
      ? createElement("span", { title: error }, messages.unknown)
      : formatNumber(low_pressure),
  ];
}
