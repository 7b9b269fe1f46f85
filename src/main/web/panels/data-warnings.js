// Formats the server's warnings about registry data that can invalidate an outage or isolation.

/** @import { OutageSummary } from "../model/types.js" */

import { text } from "../i18n/catalog.js";

/** Downloads list all values. */
const MAX_LISTED_VALUES = 8;

/**
 * @param {Pick<OutageSummary, "sync_error" | "unknown_values">} result
 * @returns {string[]} one sentence for each warning
 */
export function listDataWarnings({ sync_error: syncError, unknown_values: values }) {
  const messages = text.dataWarnings;
  const listed = values
    .slice(0, MAX_LISTED_VALUES)
    .map(({ id, kind, column, value }) => messages[kind](id, column, value));
  if (values.length > listed.length) listed.push(messages.more(values.length - listed.length));
  return [
    ...(syncError ? [messages.stale] : []),
    ...(values.length > 0 ? [messages.unknownValues(values.length, listed)] : []),
  ];
}
