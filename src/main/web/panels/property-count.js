// A customer can be many properties. Their count is shown only if it differs from the customers'.

import { text } from "../i18n/catalog.js";

/** @typedef {{customers: number, properties?: number}} Counts */

/**
 * Returns a phrase such as "340 properties", or false if each customer is one property.
 * @param {Counts} counts
 */
export function formatProperties({ customers, properties = customers }) {
  return properties !== customers && text.people.properties(properties);
}

/**
 * Adds a clause such as "; 340 properties in all" to `message`, before any final period.
 * @param {string} message
 * @param {Counts} counts
 */
export function appendProperties(message, { customers, properties = customers }) {
  if (properties === customers) return message;
  return message.replace(
    /\.?$/,
    (period) => `; ${text.people.propertiesInAll(properties)}${period}`,
  );
}
