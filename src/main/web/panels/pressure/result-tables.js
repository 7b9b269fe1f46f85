// The customers and tanks of a simulation, as collapsible tables.

/** @import { TankResult } from "../../model/pressure-types.js" */
/** @import { Period } from "../../model/simulation-settings.js" */
/** @import { CompletedSimulation } from "./findings.js" */

import { MAX_ROWS } from "../../api/client.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { toClockTime } from "../../model/simulation-settings.js";
import { toAssetTarget } from "../../model/target.js";
import { createElement } from "../../ui/dom.js";
import { createAssetSection, createSection, createTable, createTargetButton } from "../lists.js";
import { formatMeters } from "./findings.js";

const messages = text.pressure;

/** @param {CompletedSimulation} simulation */
export function createResultTables({ pressure, period }) {
  const { low = [], low_count: lowCount = 0, tanks = [], connected } = pressure;
  const lowRows = low.map(({ id, first_h, lowest_pressure_m, baseline_pressure_m }) => {
    const { time, day } = toClockTime(period, first_h);
    return [
      createTargetButton(toAssetTarget(id)),
      [time, day > 1 && createElement("small", {}, messages.chart.day(day))],
      formatMeters(lowest_pressure_m),
      formatMeters(baseline_pressure_m),
    ];
  });
  const tankRows = tanks
    .slice(0, MAX_ROWS)
    .map((tank) => [
      createTargetButton(toAssetTarget(tank.id)),
      tank.lowest_level_m === undefined ? "–" : formatMeters(tank.lowest_level_m),
      createEmptyTimeCell(tank, period),
    ]);
  return [
    createAssetSection(messages.lowCritical, connected?.critical ?? [], { open: true }),
    lowCount > 0 &&
      createSection(
        messages.lowCustomers,
        { count: lowCount },
        createTable(messages.lowColumns, lowRows, lowCount),
      ),
    tanks.length > 0 &&
      createSection(
        messages.tanks,
        { count: tanks.length },
        createTable(messages.tankColumns, tankRows, tanks.length),
      ),
  ];
}

/** @param {TankResult} tank @param {Period} period */
function createEmptyTimeCell(
  { empty_h, baseline_empty_h, storage_h },
  { startHour, durationHours },
) {
  const hours = empty_h === undefined ? storage_h : empty_h - startHour;
  return [
    hours === undefined ? `> ${formatNumber(durationHours)} h` : `${formatNumber(hours)} h`,
    baseline_empty_h !== undefined &&
      createElement("small", {}, messages.emptiesNormally(baseline_empty_h - startHour)),
  ];
}
