// The outage summary that the explore, break and storm tools share.

/** @import { AssetTotals, OutageSummary } from "../model/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { text } from "../i18n/catalog.js";
import { formatFlow, formatNumber } from "../i18n/format.js";
import { createSwatch } from "../map/legend.js";
import { createNotice, createStat, createStatGrid } from "../ui/components.js";
import { GROUP_STYLES } from "../ui/palette.js";
import { listDataWarnings } from "./data-warnings.js";
import { createAssetSection } from "./lists.js";
import { appendProperties, formatProperties } from "./property-count.js";

/**
 * Returns a phrase such as "212 customers out, 2 critical".
 * @param {OutageSummary} outage
 */
export function formatCustomersOut({ summary: { out, on_storage } }) {
  // "No customers out" alone would imply no impact, although customers depend on tank storage.
  if (!out.customers && !out.critical.length && on_storage.customers) {
    return appendProperties(text.outage.onlyOnStorage(on_storage.customers), on_storage);
  }
  return formatOutTotals(out);
}

/** @param {AssetTotals} out */
export function formatOutTotals(out) {
  // Pumps and tanks can be critical too, and "0 customers out, 2 critical" would look like an
  // error.
  const formatMessage =
    out.critical.length > out.customers ? text.outage.outWithSites : text.outage.out;
  return appendProperties(formatMessage(out.customers, out.critical.length), out);
}

/**
 * @param {OutageSummary} outage
 * @param {string | false} [storageNote] a line for the `on_storage` tile
 */
export function createOutageStats(outage, storageNote) {
  const { summary } = outage;
  /** @param {"dry" | "on_storage"} group @param {string} label @param {AssetTotals} totals */
  const createTile = (group, label, totals) =>
    createStat(
      [createSwatch(GROUP_STYLES[group]), label],
      formatNumber(totals.customers),
      formatTotals(totals),
      group === "on_storage" && storageNote,
    );
  return [
    createWarningNotices(outage),
    createStatGrid(
      createTile("dry", text.outage.customersOut, summary.out),
      createTile("on_storage", text.outage.customersOnStorage, summary.on_storage),
    ),
  ];
}

/** @param {OutageSummary} outage */
export function createWarningNotices(outage) {
  return listDataWarnings(outage).map((warning) => createNotice("warning", warning));
}

/** @param {AssetTotals} totals */
export function formatTotals(totals) {
  const parts = [
    formatProperties(totals),
    text.outage.critical(totals.critical.length),
    totals.demand_lps && formatFlow(totals.demand_lps),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {OutageSummary} outage
 * @param {Child} [extraSections] inserted after the critical sites
 */
export function createOutageSections({ summary, counts, dry, on_storage }, extraSections) {
  return [
    createAssetSection(text.outage.criticalOut, summary.out.critical, { open: true }),
    createAssetSection(text.outage.criticalOnStorage, summary.on_storage.critical, { open: true }),
    extraSections,
    createAssetSection(text.outage.assetsDry, dry, { count: counts.dry }),
    createAssetSection(text.outage.assetsOnStorage, on_storage, { count: counts.on_storage }),
  ];
}
