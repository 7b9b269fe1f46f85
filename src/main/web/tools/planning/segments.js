// Segments, ranked and colored by the customers that their repair puts out, or by risk.

/** @import { SegmentRanking } from "../../model/planning-types.js" */
/** @import { ColorScale } from "../../map/layer-renderer.js" */
/** @import { View } from "../tool.js" */

import { fetchResult, withParams } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatCoefficient, formatNumber } from "../../i18n/format.js";
import { createTargetQuery } from "../../model/url-state.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { SEGMENT_STYLES } from "../../ui/palette.js";
import {
  createLinkCell,
  createRankingNotices,
  createRankingTable,
  createRankMarker,
  MAX_BADGES,
} from "./ranking-table.js";

const messages = text.segments;

/** The minimum of each class but the last, as a fraction of the highest value. */
const CLASS_FRACTIONS = [0.5, 0.2, 0.05];

/** @type {View} */
export const segmentsView = {
  async executeQuery(query, signal) {
    const isRiskOrder = query.get("order") === "risk";
    const request = withParams({ path: "segments" }, isRiskOrder ? { order: "risk" } : {});
    /** @type {SegmentRanking} */
    const { count, has_risk, notices, ranking, drawing, version } = await fetchResult(
      request,
      signal,
    );
    const field = isRiskOrder && has_risk ? "risk" : "customers";
    const markers = ranking.map((row, i) =>
      createRankMarker({ kind: "pipe", id: row.pipe }, row, i, text.planning.rank),
    );
    const rows = ranking.map(
      ({ pipe, customers, critical, on_storage, close_count, risk = 0 }, i) => [
        createLinkCell(markers[i], createTargetQuery("break", markers[i]), [
          createElement("b", {}, pipe),
          " ",
          critical > 0 && createElement("em", { className: "tag" }, messages.critical(critical)),
        ]),
        ...[customers, on_storage, close_count].map(formatNumber),
        ...(has_risk ? [formatCoefficient(Number(risk.toPrecision(3)))] : []),
      ],
    );
    const columns = has_risk ? [...messages.columns, messages.risk] : messages.columns;
    return {
      request,
      overlay: {
        drawing,
        markers: markers.slice(0, Math.min(MAX_BADGES, 10)),
        colorScale: createColorScale(field, ranking[0]?.[field] ?? 0),
      },
      focus: getDrawingBox(drawing),
      body: [
        ui.createHeadline(messages.headlines[field](count)),
        createRankingNotices(notices),
        (has_risk || isRiskOrder) && ui.createSegmentedControl(query, "order", messages.orders),
        count > 0 && [ui.createNote(messages.hint), createRankingTable(columns, rows, count)],
        has_risk && ui.createNote(messages.riskNote),
        ui.createNote(text.outage.connectivityOnlyNote, " ", text.planning.version(version)),
      ],
    };
  },

  getChoices: (_, target) => [{ label: text.isolate, query: createTargetQuery("break", target) }],
};

/**
 * Class bounds have one significant digit. Classes whose bounds are equal are merged.
 * @param {ColorScale["field"]} field
 * @param {number} maxValue
 * @returns {ColorScale}
 */
function createColorScale(field, maxValue) {
  const bounds = CLASS_FRACTIONS.map((fraction) => Number((fraction * maxValue).toPrecision(1)))
    .map((bound) => (field === "customers" ? Math.ceil(bound) : bound))
    .filter((bound, i, all) => bound > 0 && bound !== all[i - 1]);
  const labels = messages.classes[field];
  const classes = bounds.map((minimum, i) => ({
    ...SEGMENT_STYLES[i],
    minimum,
    label: labels.atLeast(formatCoefficient(minimum)),
  }));
  const lowestBound = bounds.at(-1);
  const label = lowestBound ? labels.below(formatCoefficient(lowestBound)) : labels.none;
  const lowestClass = { ...SEGMENT_STYLES[CLASS_FRACTIONS.length], minimum: 0, label };
  return { field, classes: [...classes, lowestClass] };
}
