import assert from "node:assert/strict";
import { test } from "node:test";
import { drawAnnotations } from "../../../main/web/map/layer-renderer.js";

test("an asset under another asset's badge gets no label", () => {
  const transform = {
    projectX: (lng) => lng,
    projectY: (lat) => lat,
    contains: () => true,
    width: 800,
    height: 600,
  };
  const assets = Object.entries({ close: 100, hidden: 103, distant: 200 }).map(([id, lng]) => {
    return { id, type: "Valve", lng, lat: 50 };
  });
  const badge = { kind: "asset", id: "close", pixel: [100, 50], radius: 11 };
  const labeledIds = [];
  const renderer = {
    drawLabels: (labeled) => labeledIds.push(...labeled.map(({ id }) => id)),
    drawBadges() {},
  };

  drawAnnotations(renderer, [badge], [{ assets, pipes: [] }], transform);

  assert.deepEqual(labeledIds, ["close", "distant"]);
});
