// The pressure paragraph of a printed sheet.

/** @import { Simulation } from "./findings.js" */

import { text } from "../../i18n/catalog.js";
import { createElement } from "../../ui/dom.js";
import { getVerdict, listAssumptions, listConsequences, listLimitations } from "./findings.js";

const messages = text.pressure;
const MAX_LISTED_CUSTOMERS = 8;

/**
 * Returns the paragraph, in a box unless the simulation completed and found nothing.
 * @param {Simulation} simulation
 */
export function createSheetSummary(simulation) {
  const { severity, title } = getVerdict(simulation);
  return createElement(
    "p",
    { className: `pressure-summary ${severity}` },
    createElement("b", {}, title.replace(/[^…]$/, "$&.")),
    " ",
    listSentences(simulation).join(" "),
    simulation.state === "completed" &&
      createElement("span", {}, " ", listAssumptions(simulation).join(" ")),
  );
}

/** @param {Simulation} simulation */
function listSentences(simulation) {
  if (simulation.state === "pending") return [messages.pendingOnSheet];
  if (simulation.state === "failed")
    return [messages.verdict.failedDetail, simulation.error.message];
  const { low = [], connected } = simulation.pressure;
  const connectedIds = low.filter(({ out }) => !out).map(({ id }) => id);
  const ids = [...new Set([...(connected?.critical ?? []), ...connectedIds])].slice(
    0,
    MAX_LISTED_CUSTOMERS,
  );
  const unlistedCount = (connected?.customers ?? 0) - ids.length;
  const remainder = unlistedCount > 0 ? ` ${text.sheet.andMore(unlistedCount)}` : "";
  return [
    ...(ids.length ? [`${messages.lowOnSheet} ${ids.join(", ")}${remainder}.`] : []),
    ...listConsequences(simulation),
    ...listLimitations(simulation.pressure),
  ];
}
