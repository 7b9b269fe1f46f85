import assert from "node:assert/strict";
import { test } from "node:test";
import { withSimulation } from "../../../main/web/api/simulation.js";

const PERIOD = { startHour: 2.5, durationHours: 6 };
const LEVELS = new Map([["T", 1.5]]);

test("a GET request carries the settings as query parameters", () => {
  const { params } = withSimulation({ path: "isolate", params: [["pipe", "L"]] }, PERIOD, LEVELS);
  assert.deepEqual(
    params.map((param) => param.join("=")),
    ["pipe=L", "start_h=2.5", "duration_h=6", "tank_level_m=T:1.5"],
  );
});

test("a POST request carries the settings in its body", () => {
  assert.deepEqual(withSimulation({ path: "outage", body: { ids: ["P"] } }, PERIOD, LEVELS), {
    path: "outage",
    body: { ids: ["P"], start_h: 2.5, duration_h: 6, tank_levels_m: { T: 1.5 } },
  });
});
