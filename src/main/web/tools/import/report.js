/** @import { IdSample, ImportIssue, ImportReport, ImportedFile, RefreshSummary, ReplaceSummary } from "../../model/types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Overlay } from "../../map/layer-renderer.js" */
/** @import { Marker } from "../../map/markers.js" */

import { getTypeName, text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { fitBox } from "../../map/map.js";
import { createList, createRow, createSection } from "../../panels/lists.js";
import {
  createButton,
  createDefinitionList,
  createNote,
  createNotice,
  createStat,
  createStatGrid,
} from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { DARK, HEALTH_COLORS, WHITE } from "../../ui/palette.js";

const messages = text.import;

const MAX_LISTED_IDS = 10;

const BADGES = {
  error: { fill: HEALTH_COLORS.poor, textColor: WHITE, radius: 9 },
  warning: { fill: HEALTH_COLORS.fair, textColor: DARK, radius: 9 },
};

/**
 * Renders the totals, issues and files of an import report.
 * @param {ImportReport} report
 * @param {Child} confirmation inserted between the issues and the file details
 */
export function renderReport(report, confirmation) {
  const kinds = [...Map.groupBy(report.problems, ({ kind }) => kind)];
  const types = Object.entries(report.types);
  return [
    createStatGrid(
      createStat(messages.assets, formatNumber(report.assets), messages.unfed(report.unfed)),
      createStat(
        messages.pipes,
        formatNumber(report.pipes),
        messages.componentCount(report.pieces),
      ),
    ),
    report.errors + report.warnings > 0 &&
      createNotice(
        report.ok ? "warning" : "error",
        messages.issueCounts(report.errors, report.warnings),
      ),
    report.merge &&
      createNotice(
        "info",
        messages.mergeChanges(countRecords(report.merge.added), countRecords(report.merge.updated)),
      ),
    report.merge &&
      countRecords(report.merge.removed) + report.merge.history > 0 &&
      createNotice(
        "info",
        messages.mergeOtherChanges(countRecords(report.merge.removed), report.merge.history),
      ),
    report.schematic && createNotice("info", messages.schematic),
    kinds.map(([kind, issues]) => {
      const count = report.counts[kind] ?? issues.length;
      const title = messages.kinds[kind] ?? kind.replaceAll("_", " ");
      const open = issues[0].severity === "error" && count <= 5;
      return createSection(title, { count, open }, createList(issues.map(createIssueRow), count));
    }),
    confirmation,
    createSection(
      messages.typesTitle,
      {},
      createDefinitionList(types.map(([type, n]) => [getTypeName(type), formatNumber(n)])),
    ),
    report.files.map(createFileSection),
    createNote(text.explore.directions[report.direction]),
  ];
}

/**
 * Returns a warning that lists what a replace discards.
 * @param {ReplaceSummary} summary
 */
export function describeReplace({
  assets,
  pipes,
  history_discarded,
  history_kept,
  model_discarded,
}) {
  const lines = [
    describeSample(messages.replaceChanges.removedAssets, assets.removed),
    describeSample(messages.replaceChanges.removedPipes, pipes.removed),
    assets.overwritten + pipes.overwritten > 0 &&
      messages.replaceChanges.overwritten(assets.overwritten, pipes.overwritten),
    describeSample(messages.replaceChanges.openedAssets, assets.opened),
    describeSample(messages.replaceChanges.openedPipes, pipes.opened),
    describeSample(messages.replaceChanges.closedAssets, assets.closed),
    describeSample(messages.replaceChanges.closedPipes, pipes.closed),
    model_discarded && messages.replaceChanges.model,
    history_discarded + history_kept > 0 &&
      messages.replaceChanges.history(history_discarded, history_kept),
  ];
  const paragraphs = lines.filter(Boolean).map((line) => createElement("p", {}, line));
  return createNotice("warning", messages.replaceWarning(assets.total, pipes.total), ...paragraphs);
}

/**
 * Returns a notice that lists what a refresh changes.
 * @param {RefreshSummary} summary
 */
export function describeRefresh(summary) {
  const { added, updated, removed, removed_ids, status_changes, supply_changes } = summary;
  const { replaceChanges, refreshChanges } = messages;
  /** @param {string} kind @param {string} status */
  const listByStatus = (kind, status) =>
    status_changes
      .filter((change) => change.kind === kind && change.status === status)
      .map(({ id }) => id);
  /** @param {boolean} supplied */
  const listBySupply = (supplied) =>
    supply_changes.filter((change) => change.supplied === supplied).map(({ id }) => id);
  /** @type {[(count: number, ids: string) => string, string[]][]} */
  const idLists = [
    [replaceChanges.removedAssets, removed_ids.assets],
    [replaceChanges.removedPipes, removed_ids.pipes],
    [replaceChanges.openedAssets, listByStatus("asset", "open")],
    [replaceChanges.openedPipes, listByStatus("pipe", "open")],
    [replaceChanges.closedAssets, listByStatus("asset", "closed")],
    [replaceChanges.closedPipes, listByStatus("pipe", "closed")],
    [refreshChanges.supplyLost, listBySupply(false)],
    [refreshChanges.supplyGained, listBySupply(true)],
  ];
  const lines = [
    ...idLists.map(([formatMessage, ids]) =>
      describeSample(formatMessage, { count: ids.length, ids: ids.slice(0, MAX_LISTED_IDS) }),
    ),
    summary.history + summary.hydraulics > 0 &&
      refreshChanges.other(summary.history, summary.hydraulics),
  ].filter(Boolean);
  return createNotice(
    lines.length ? "warning" : "info",
    refreshChanges.totals(countRecords(added), countRecords(updated), countRecords(removed)),
    ...lines.map((line) => createElement("p", {}, line)),
  );
}

/**
 * @param {(count: number, ids: string) => string} formatMessage
 * @param {IdSample} sample
 */
function describeSample(formatMessage, { count, ids }) {
  return count > 0 && formatMessage(count, ids.join(", ") + (count > ids.length ? ", …" : ""));
}

/** @param {{assets: number, pipes: number}} count */
function countRecords({ assets, pipes }) {
  return assets + pipes;
}

/**
 * Returns an overlay of the new network's extent, which reveals a wrong CRS, and of its issues.
 * @param {ImportReport} report
 * @returns {Overlay}
 */
export function createReportOverlay({ problems, extent }) {
  const outlines = extent ? [{ box: extent, name: messages.extent }] : [];
  return { drawing: {}, outlines, markers: createIssueMarkers(problems) };
}

/**
 * The markers have an empty id, because their assets are not in the graph and cannot be queried.
 * @param {ImportIssue[]} issues
 * @returns {Marker[]}
 */
function createIssueMarkers(issues) {
  return issues.flatMap(({ severity, lng, lat }) => {
    if (lng === undefined || lat === undefined) return [];
    const description = messages.severities[severity];
    return [
      {
        kind: "asset",
        id: "",
        position: [lng, lat],
        badgeText: "!",
        badge: BADGES[severity],
        description,
      },
    ];
  });
}

/** @param {ImportIssue} issue */
function createIssueRow({ severity, message, file, line, lng, lat }) {
  const location = [messages.severities[severity], file, line && messages.line(line)].filter(
    Boolean,
  );
  const hasPosition = lng !== undefined && lat !== undefined;
  return createRow(
    createElement("div", {}, message, createElement("small", {}, location.join(" · "))),
    hasPosition &&
      createButton(messages.zoom, () => fitBox([lng, lat, lng, lat]), { variant: "small" }),
  );
}

/** @param {ImportedFile} file */
function createFileSection({ name, holds: content, rows, crs, columns = {}, types = {} }) {
  const details = createNote([content, crs].filter(Boolean).join(" · "));
  return createSection(
    name,
    { count: rows },
    details,
    createDefinitionList(Object.entries({ ...columns, ...types })),
  );
}
