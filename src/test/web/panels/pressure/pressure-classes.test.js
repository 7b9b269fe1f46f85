import assert from "node:assert/strict";
import { test } from "node:test";
import { classifyPoints } from "../../../../main/web/panels/pressure/pressure-classes.js";

test("cut off and negative pressure are no water, and the threshold itself is not low", () => {
  const points = [null, -2, 0, 0.1, 13.9, 14, 28, 55.9, 56].map((value) => ({
    pressure_m: [30, value],
  }));
  assert.deepEqual(
    classifyPoints(points, 1, 14).map(({ label, points }) => [
      label,
      points.map(({ pressure_m }) => pressure_m[1]),
    ]),
    [
      ["No water", [null, -2, 0]],
      ["Under 14 m", [0.1, 13.9]],
      ["14–28 m", [14]],
      ["28–56 m", [28, 55.9]],
      ["56 m or more", [56]],
    ],
  );
});
