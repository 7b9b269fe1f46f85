import { text } from "../../i18n/catalog.js";
import { formatCoefficient, formatNumber } from "../../i18n/format.js";
import { formatMeters } from "./findings.js";

/**
 * Returns the hydraulic attributes that an asset or pipe record has, as labels and values.
 * @param {Record<string, unknown>} record
 * @returns {[string, string | undefined][]}
 */
export function listHydraulicAttributes(record) {
  return Object.entries(text.pressure.attributes).map(([name, label]) => {
    const value = record[name];
    return [label, typeof value === "number" ? formatQuantity(name, value) : value?.toString()];
  });
}

/** @param {string} name its suffix is the unit @param {number} value */
function formatQuantity(name, value) {
  if (name.endsWith("_m3")) return `${formatNumber(value)}\u00a0m³`;
  return name.endsWith("_m") ? formatMeters(value) : formatCoefficient(value);
}
