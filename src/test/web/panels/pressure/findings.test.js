import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getVerdict,
  listConsequences,
  listLimitations,
} from "../../../../main/web/panels/pressure/findings.js";

const PERIOD = { startMinute: 480, startHour: 2, durationHours: 72 };

function createSimulation(fields) {
  const pressure = { method: "hydraulic", low_count: 0, low: [], tanks: [], ...fields };
  return { state: "completed", period: PERIOD, pressure };
}

const formatVerdict = (fields) => Object.values(getVerdict(createSimulation(fields))).join(" | ");

test("only a completed hydraulic simulation can be an all-clear", () => {
  const simulations = [
    { state: "pending" },
    { state: "failed", error: new Error() },
    ...["none", "volume", "hydraulic"].map((method) => createSimulation({ method })),
  ];
  assert.deepEqual(
    simulations.map((simulation) => getVerdict(simulation).severity),
    ["pending", "unknown", "unknown", "unknown", "ok"],
  );
});

test("customers that are out are not counted again as low", () => {
  const low = [
    { id: "A", first_h: 2, out: true },
    { id: "B", first_h: 3.5 },
  ];
  assert.equal(
    formatVerdict({ low, low_count: 2, connected: { customers: 1, critical: ["B"] } }),
    "alert | 1 more on low pressure, 1 critical | From 09:30.",
  );
  assert.equal(
    formatVerdict({ low: [low[0]], low_count: 1, connected: { customers: 0, critical: [] } }),
    "ok | No one else on low pressure | From 08:00, for 72 h.",
  );
});

test("a tank is an alert only if it empties earlier than on a normal day", () => {
  assert.equal(
    formatVerdict({ tanks: [{ id: "T", empty_h: 37.9 }] }),
    "alert | No customer on low pressure | T empties after 35.9 h, at 19:54 on day 2.",
  );
  assert.match(formatVerdict({ tanks: [{ id: "T", empty_h: 9, baseline_empty_h: 9 }] }), /^ok/);
  assert.match(formatVerdict({ tanks: [{ id: "T", empty_h: 9, baseline_empty_h: 12 }] }), /^alert/);
});

test("the consequences count the tanks that they do not list", () => {
  const sentences = listConsequences(
    createSimulation({
      tanks: [..."ABCDEF"].map((id) => ({ id, empty_h: 3 })),
      chart: { times_h: [2, 3, 4], customers_out: [0, 5, 5] },
      unserved_m3: 12.34,
      baseline_unserved_m3: 2,
    }),
  );
  assert.deepEqual(sentences.slice(3), [
    "D empties after 1 h, at 09:00.",
    "2 more tanks empty.",
    "Most without water at once: 5 customers, at 09:00.",
    "Water not delivered: 12.3 m³. On a normal day: 2 m³.",
  ]);
});

test("missing and estimated data is named with its count", () => {
  const gap = { kind: "pipe", field: "roughness", count: 12, example: "L-1" };
  assert.equal(
    listLimitations({ method: "none", missing: [gap] })[1],
    "Missing: roughness (12 pipes, such as L-1).",
  );
  assert.match(
    listLimitations({ method: "hydraulic", estimated: [gap] })[0],
    /^Estimated.*roughness/,
  );
  assert.match(formatVerdict({ estimated: [gap] }), /Some data is estimated/);
});

test("the title says so if a connected customer loses all pressure", () => {
  const getTitle = (lowestPressure, customersOut) =>
    getVerdict(
      createSimulation({
        low: [
          { id: "A", first_h: 2, lowest_pressure_m: 0, out: true },
          { id: "B", first_h: 2, lowest_pressure_m: lowestPressure },
        ],
        low_count: 200,
        connected: { customers: 199, critical: [] },
        chart: { customers_out: [customersOut] },
      }),
    ).title;
  assert.equal(getTitle(5, 1), "199 more on low pressure");
  assert.equal(getTitle(0, 1), "199 more on low pressure or none");
  assert.equal(getTitle(5, 2), "199 more on low pressure or none");
});
