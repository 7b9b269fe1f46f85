import assert from "node:assert/strict";
import { test } from "node:test";
import {
  findNearestIndex,
  getAxisMaximum,
  listTickHours,
  toPathData,
} from "../../../../main/web/panels/pressure/chart-scale.js";

test("the axis maximum is a round number that includes every value", () => {
  assert.deepEqual(
    [[], [null, -3], [4.2], [14, 31], [100], [721]].map(getAxisMaximum),
    [1, 1, 5, 40, 100, 800],
  );
});

test("ticks are at round clock times inside the period", () => {
  const listTicks = (durationHours) =>
    listTickHours({ startMinute: 510, startHour: 2.5, durationHours });
  assert.deepEqual(listTicks(1), [3]);
  assert.deepEqual(listTicks(24), [6, 12, 18, 24]);
  assert.deepEqual(listTicks(72), [18, 42, 66]);
  assert.deepEqual(listTicks(336), [18, 114, 210, 306]);
});

test("a null value leaves a gap, and an isolated point is drawn", () => {
  assert.equal(
    toPathData([
      [0, 1],
      [1, 2.04],
      [2, null],
      [3, 5],
    ]),
    "M0 1h0L1 2M3 5h0",
  );
});

test("a position outside the samples selects the first or the last", () => {
  assert.deepEqual(
    [-5, 14, 16, 99].map((x) => findNearestIndex([0, 10, 20], x)),
    [0, 1, 2, 2],
  );
});
