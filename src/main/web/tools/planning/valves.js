// Valves, ranked by the customers added to an outage if they are stuck.

/** @import { ValveRanking } from "../../model/planning-types.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchResult, withParams } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatNumber } from "../../i18n/format.js";
import { toAssetTarget } from "../../model/target.js";
import { Query } from "../../model/url-state.js";
import { downloadFile } from "../../panels/downloads.js";
import { createMarkerCell } from "../../panels/lists.js";
import * as ui from "../../ui/components.js";
import {
  createLinkCell,
  createRankingNotices,
  createRankingTable,
  createRankMarker,
  MAX_BADGES,
} from "./ranking-table.js";

const messages = text.valves;

/** @param {Query} _ @param {AbortSignal} signal @returns {Promise<ToolResult>} */
export async function queryValves(_, signal) {
  const request = { path: "valves" };
  /** @type {ValveRanking} */
  const { count, notices, ranking, drawing, version } = await fetchResult(request, signal);
  const markers = ranking.map((row, i) =>
    createRankMarker(toAssetTarget(row.id), row, i, text.planning.rank),
  );
  const rows = ranking.map(({ id, pipe, added_customers, last_operated }, i) => [
    pipe === undefined
      ? createMarkerCell(markers[i])
      : createLinkCell(markers[i], new Query("break", Object.entries({ pipe, skip: id }))),
    formatNumber(added_customers),
    last_operated ?? messages.noRecord,
  ]);
  const downloadProgramme = () =>
    downloadFile(withParams(request, { format: "csv" }), "valve-exercising-programme.csv");
  return {
    request,
    overlay: { drawing: {}, markers: markers.slice(0, MAX_BADGES) },
    focus: getDrawingBox(drawing),
    body: [
      ui.createHeadline(messages.headline(count)),
      createRankingNotices(notices),
      count > 0 && [
        ui.createButtonRow(
          ui.createTaskButton(messages.download, downloadProgramme, {
            variant: "small",
            icon: "download",
          }),
        ),
        ui.createNote(messages.hint),
        createRankingTable(messages.columns, rows, count),
      ],
      ui.createNote(text.outage.connectivityOnlyNote, " ", text.planning.version(version)),
    ],
  };
}
