import assert from "node:assert/strict";
import { test } from "node:test";
import { LabelLayout, separateCircles } from "../../../main/web/map/label-layout.js";

test("badges at the same position are displaced until none overlap", () => {
  const centers = separateCircles(Array(8).fill({ pixel: [100, 100], radius: 11 }));
  assert.deepEqual(centers[0], [100, 100]);
  centers.forEach(([x, y], i) => {
    for (const [otherX, otherY] of centers.slice(0, i)) {
      assert.ok(Math.hypot(x - otherX, y - otherY) >= 22);
    }
  });
});

test("a label avoids pipes where possible and never overlaps another label", () => {
  const layout = new LabelLayout();
  layout.avoidLine([
    [0, 0],
    [200, 0],
  ]);
  const origins = Array.from({ length: 5 }, () => layout.placeLabel([0, 0], 20));
  assert.deepEqual(origins, [[-10, -19], [-10, 19], [-34, 0], [14, 0], undefined]);
});
