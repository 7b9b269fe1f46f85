import assert from "node:assert/strict";
import { test } from "node:test";
import {
  formatOptions,
  haveSameOptions,
  parseOptions,
} from "../../../../main/web/tools/import/option-values.js";

test("field values are parsed to API options, and blank fields are omitted", () => {
  const fieldValues = {
    crs: " EPSG:3089 ",
    snap: "0",
    sources: "007, Intake,",
    types: "GV = Valve, AV=Air",
    dates: "",
    merge: "on",
    skip_bad_rows: "",
  };
  assert.deepEqual(parseOptions(fieldValues), {
    crs: "EPSG:3089",
    snap: 0,
    sources: ["007", "Intake"],
    types: { GV: "Valve", AV: "Air" },
    merge: true,
  });
});

test("options round-trip through field values", () => {
  const options = {
    snap: 0,
    sources: ["007", "R"],
    types: { GV: "Valve", 3: "Tank" },
    merge: true,
  };
  assert.deepEqual(parseOptions(formatOptions(options)), options);
  assert.deepEqual(parseOptions(formatOptions({ merge: false, units: {} })), {});
});

test("forms are compared by their options, in any order", () => {
  assert.ok(haveSameOptions({ merge: "on", snap: "1.0", crs: " " }, { snap: "1", merge: "on" }));
  assert.ok(!haveSameOptions({ merge: "on" }, { merge: "" }));
});
