// The shortest route between two assets.

/** @import { Target } from "../../model/target.js" */
/** @import { Route } from "../../model/types.js" */
/** @import { Choice, Query } from "../../model/url-state.js" */
/** @import { Marker } from "../../map/markers.js" */
/** @import { ToolResult } from "../tool.js" */

import { fetchResult } from "../../api/client.js";
import { getDrawingBox } from "../../geo/hit-testing.js";
import { text } from "../../i18n/catalog.js";
import { formatDistance } from "../../i18n/format.js";
import { createAssetSection } from "../../panels/lists.js";
import * as ui from "../../ui/components.js";
import { BADGES } from "../../ui/palette.js";

const messages = text.planning;

/** @param {Query} query @param {Target} target @returns {Choice[]} */
export function getRouteChoices(query, { kind, id }) {
  if (kind !== "asset") return [];
  const missing = ["from", "to"].find((end) => !query.get(end));
  return [
    {
      label: messages.startHere,
      query: query.withParam("from", id),
      isDefault: missing === "from",
    },
    { label: messages.endHere, query: query.withParam("to", id), isDefault: missing === "to" },
  ];
}

/** @param {Query} query */
export function createRouteControls(query) {
  const isUndirected = query.get("directed") === "false";
  return [
    ui.createSegmentedControl(query, "weight", messages.weights),
    ui.createCheckbox(messages.followFlow, !isUndirected, query.toggleParam("directed", "false")),
    ui.createParamChips(query, { from: text.record.from, to: text.record.to }),
  ];
}

/** @param {Query} query @param {AbortSignal} signal @returns {Promise<ToolResult>} */
export async function queryRoute(query, signal) {
  const [from, to] = [query.get("from"), query.get("to")];
  /** @type {Marker[]} */
  const markers = [from, to].flatMap((id, i) =>
    id ? [{ kind: "asset", id, badgeText: "AB"[i], badge: BADGES.step }] : [],
  );
  const endpointOverlay = { drawing: {}, markers };
  if (!from || !to) {
    return {
      overlay: endpointOverlay,
      body: ui.createNotice("info", from ? messages.selectEnd : messages.selectStart),
    };
  }
  const request = { path: "path", params: query.filterParams("from", "to", "weight", "directed") };
  /** @type {Route} */
  const { paths, drawing } = await fetchResult(request, signal);
  if (!paths.length) {
    const directed = query.get("directed") !== "false";
    const reason = ui.createNote(directed ? messages.noDirectedRoute : messages.disconnected);
    return { overlay: endpointOverlay, body: [ui.createHeadline(messages.noRoute), reason] };
  }
  const [{ assets, length_m }] = paths;
  const count = assets.length;
  return {
    request,
    overlay: { drawing, markers },
    focus: getDrawingBox(drawing),
    body: [
      ui.createHeadline(messages.route(formatDistance(length_m), count - 1)),
      createAssetSection(text.groups.path, assets, { open: true }),
    ],
  };
}
