// Area tool: the assets inside a circle, rectangle or polygon.

/** @import { Prefilter, Region } from "../model/types.js" */
/** @import { Shape } from "../geo/shape.js" */
/** @import { ApiRequest } from "../api/client.js" */
/** @import { Tool } from "./tool.js" */

import { fetchResult, withParams } from "../api/client.js";
import { decodeGeohash } from "../geo/box.js";
import { parseShape, toGeometry } from "../geo/shape.js";
import { getTypeName, text } from "../i18n/catalog.js";
import { formatDistance, formatDollars, formatNumber } from "../i18n/format.js";
import { createTable, createTargetButton } from "../panels/lists.js";
import { formatTotals } from "../panels/outage-summary.js";
import { createShapeControls } from "../panels/shape-controls.js";
import {
  createCheckbox,
  createHeadline,
  createHealthLabel,
  createIntro,
  createNote,
  createStat,
  createStatGrid,
} from "../ui/components.js";

const messages = text.area;

/** @type {Tool} */
export const areaTool = {
  renderControls: (query) => [
    !parseShape(query) && createIntro(messages),
    createShapeControls(query, ["circle", "rectangle", "polygon"]),
    createCheckbox(
      messages.showCells,
      query.get("cells") === "on",
      query.toggleParam("cells", "on"),
    ),
  ],

  async executeQuery(query, signal) {
    const shape = parseShape(query);
    if (!shape) return undefined;
    const explain = String(query.get("cells") === "on");
    const request = withParams(createRequest(shape), { explain });
    /** @type {Region} */
    const { count, assets, prefilter, drawing, replacement, summary } = await fetchResult(
      request,
      signal,
    );
    const rows = assets.map(({ id, type, lng, lat, health: score }) => [
      createTargetButton({ kind: "asset", id, position: [lng, lat] }),
      getTypeName(type),
      createHealthLabel(score),
    ]);
    return {
      request,
      overlay: {
        drawing,
        outlines: prefilter?.cells.map((name) => ({ name, box: decodeGeohash(name) })),
      },
      body: [
        createHeadline(
          shape.kind === "circle"
            ? messages.within(count, formatDistance(shape.radius))
            : messages.inside(count),
        ),
        count > 0 && renderTotals({ count, replacement, summary }),
        prefilter && renderPrefilter(prefilter, count),
        count > 0 && createTable([text.asset, text.record.type, text.record.health], rows, count),
        createNote(messages.editHint),
      ],
    };
  },
};

/** @param {Shape} shape @returns {ApiRequest} */
function createRequest(shape) {
  if (shape.kind !== "circle") return { path: "polygon", body: toGeometry(shape) };
  const { lng, lat, radius } = shape;
  return withParams({ path: "circle" }, { lng: `${lng}`, lat: `${lat}`, radius_m: `${radius}` });
}

/** @param {Pick<Region, "count" | "replacement" | "summary">} region */
function renderTotals({ count, replacement: { value, unpriced }, summary }) {
  return createStatGrid(
    createStat(
      messages.replacementValue,
      unpriced < count ? formatDollars(value) : "–",
      unpriced > 0 && text.explore.unpriced(unpriced),
    ),
    createStat(messages.customers, formatNumber(summary.customers), formatTotals(summary)),
  );
}

/** @param {Prefilter} prefilter @param {number} matchCount */
function renderPrefilter({ precision, cell_count, cells, candidates }, matchCount) {
  return [
    createStatGrid(
      createStat(messages.cells, formatNumber(cell_count)),
      createStat(messages.candidates, formatNumber(candidates)),
      createStat(messages.dropped, formatNumber(candidates - matchCount)),
    ),
    createNote(
      messages.prefilterNote(precision),
      cells.length < cell_count && ` ${messages.occupiedCellsNote}`,
    ),
  ];
}
