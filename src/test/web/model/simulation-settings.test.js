import assert from "node:assert/strict";
import { test } from "node:test";
import {
  readPeriod,
  readTankLevels,
  toClockTime,
  withSettings,
} from "../../../main/web/model/simulation-settings.js";
import { Query } from "../../../main/web/model/url-state.js";

const MODEL = { start_clock_s: 6 * 3600, limits: { max_duration_h: 48 } };
const NOW = new Date(2026, 5, 1, 2, 44);

const parsePeriod = (params, defaultHours = 24) =>
  readPeriod(Query.parse(`#break?${params}`), MODEL, defaultHours, NOW);

test("the start is converted to hours after the model's start clock time", () => {
  assert.deepEqual(
    ["06:00", "8:30", "00:00", "05:45"].map((time) => parsePeriod(`start=${time}`).startHour),
    [0, 2.5, 18, 23.75],
  );
});

test("the default period starts at the last quarter hour, within the model's duration limit", () => {
  assert.deepEqual(parsePeriod(""), { startMinute: 150, startHour: 20.5, durationHours: 24 });
  assert.equal(parsePeriod("", 72).durationHours, 48);
});

test("a malformed setting is NaN, and never the default", () => {
  for (const time of ["", "24:00", "8", "08:60"])
    assert.equal(parsePeriod(`start=${time}`).startHour, Number.NaN);
  assert.equal(parsePeriod("hours=six").durationHours, Number.NaN);
  const levels = readTankLevels(Query.parse("#break?level=T-1&level=T-2:&level=T-3:x"));
  assert.deepEqual([...levels.values()], [Number.NaN, Number.NaN, Number.NaN]);
});

test("a tank id may contain a colon", () => {
  assert.deepEqual(
    [...readTankLevels(Query.parse("#break?level=zone:T:1.5&level=U:0"))],
    [
      ["zone:T", 1.5],
      ["U", 0],
    ],
  );
});

test("undo removes the last edit of the plan, and keeps the settings", () => {
  const query = Query.parse("#break?pipe=L-1&skip=V-1&hours=6");
  assert.equal(withSettings(query).removeLastParam().hash, "#break?hours=6&pipe=L-1");
  assert.equal(withSettings(query, []).hash, "#break?pipe=L-1&skip=V-1");
});

test("the day number increases at midnight, also when minutes round up to it", () => {
  const period = parsePeriod("start=22:00");
  assert.deepEqual(
    [16, 17.5, 17.999, 43.9].map((hour) => toClockTime(period, hour)),
    [
      { time: "22:00", day: 1 },
      { time: "23:30", day: 1 },
      { time: "00:00", day: 2 },
      { time: "01:54", day: 3 },
    ],
  );
});
