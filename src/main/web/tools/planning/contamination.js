// Contamination: who could get the water, who normally does, and the valves that contain it.

/** @import { Reach } from "../../model/planning-types.js" */
/** @import { AssetTotals } from "../../model/types.js" */
/** @import { ApiRequest } from "../../api/client.js" */
/** @import { View } from "../tool.js" */

import { fetchResult, withParams } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { createSwatch } from "../../map/legend.js";
import { createMarkers } from "../../map/markers.js";
import { toAssetTarget } from "../../model/target.js";
import { toParam, toTarget } from "../../model/url-state.js";
import { listDataWarnings } from "../../panels/data-warnings.js";
import { downloadFile, saveBlob } from "../../panels/downloads.js";
import {
  createAssetSection,
  createList,
  createMarkerCell,
  createRow,
  createSection,
} from "../../panels/lists.js";
import { formatTotals } from "../../panels/outage-summary.js";
import { appendProperties } from "../../panels/property-count.js";
import * as ui from "../../ui/components.js";
import { BADGES, GROUP_STYLES } from "../../ui/palette.js";

const messages = text.contamination;

const START_KEYS = ["id", "pipe"];

/** @type {View} */
export const contaminationView = {
  renderControls: (query) =>
    ui.createParamChips(query, { id: messages.start, pipe: messages.start }),

  async executeQuery(query, signal) {
    const params = query.filterParams(...START_KEYS);
    if (!params.length) return { body: ui.createNotice("info", messages.selectStart) };
    const request = { path: "reach", params };
    /** @type {Reach} */
    const reach = await fetchResult(request, signal);
    const { summary, counts, drawing, direction, sources_inside: sourcesInside } = reach;
    const starts = createMarkers(params.map(toTarget), messages.start, BADGES.broken, () => "×");
    const valves = createMarkers(reach.close.map(toAssetTarget), text.groups.close);
    /** @param {"possible" | "normal"} group @param {AssetTotals} totals */
    const createTile = (group, totals) =>
      ui.createStat(
        [createSwatch(GROUP_STYLES[group]), messages.tiles[group]],
        formatNumber(totals.customers),
        formatTotals(totals),
      );
    return {
      request,
      overlay: { drawing, markers: [...starts, ...valves] },
      focus: getDrawingBox(drawing),
      body: [
        // `notice` adds the start and its segment to `possible`, so it matches the downloaded list.
        ui.createHeadline(
          appendProperties(messages.headline(summary.notice.customers), summary.notice),
        ),
        listDataWarnings(reach).map((warning) => ui.createNotice("warning", warning)),
        ui.createStatGrid(
          createTile("possible", summary.notice),
          createTile("normal", summary.normal),
        ),
        ui.createNote(messages.note, " ", text.explore.directions[direction]),
        createDownloadButtons(request, reach),
        sourcesInside.length > 0 &&
          ui.createNotice("warning", messages.sourcesInside(sourcesInside.length)),
        createAssetSection(messages.sourcesInsideTitle, sourcesInside, { open: true }),
        valves.length > 0
          ? createSection(
              messages.valves,
              { count: valves.length, open: true },
              createList(valves.map((marker) => createRow(createMarkerCell(marker)))),
              ui.createNote(messages.valvesNote),
            )
          : ui.createNotice("warning", messages.noValves),
        createAssetSection(messages.critical, summary.notice.critical, { open: true }),
        createAssetSection(messages.possibleAssets, reach.possible, { count: counts.possible }),
        createAssetSection(messages.normalAssets, reach.normal, { count: counts.normal }),
        ui.createNote(messages.addHint),
      ],
    };
  },

  getChoices(query, target) {
    const next = query.toggleParam(...toParam(target));
    const isRemoval = next.params.length < query.params.length;
    const isDefault = query.filterParams(...START_KEYS).length === 0;
    return [
      { label: isRemoval ? messages.removeStart : messages.addStart, query: next, isDefault },
    ];
  },
};

/** @param {ApiRequest} request @param {Reach} reach */
function createDownloadButtons(request, { summary, polygon }) {
  const options = /** @type {const} */ ({ variant: "small", icon: "download" });
  const downloadList = () =>
    downloadFile(withParams(request, { format: "csv", rows: "customers" }));
  const downloadPolygon = () =>
    saveBlob(
      new Blob([JSON.stringify(polygon)], { type: "application/geo+json" }),
      "notice-area.geojson",
    );
  return ui.createButtonRow(
    summary.notice.customers > 0 &&
      ui.createTaskButton(messages.downloadList, downloadList, options),
    polygon && ui.createButton(messages.downloadPolygon, downloadPolygon, options),
  );
}
