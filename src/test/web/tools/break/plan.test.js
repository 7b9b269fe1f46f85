import assert from "node:assert/strict";
import { test } from "node:test";
import { Query } from "../../../../main/web/model/url-state.js";
import { createPlan, diffIsolations, sumOutages } from "../../../../main/web/tools/break/plan.js";

const EMPTY = { close: [], restore: [], keep_closed: [], open: [], unsafe_to_open: [] };

test("valves are numbered, and back-feed letters continue after the opened ones", () => {
  const query = Query.parse("#break?pipe=1&id=1&skip=V9&open_pipe=P7");
  const plan = createPlan(query, {
    ...EMPTY,
    close: ["V2", "V1"],
    open: [{ kind: "pipe", id: "P7" }],
    restore: [{ kind: "asset", id: "V3" }],
  });
  assert.deepEqual(
    Object.values(plan)
      .flat()
      .map(({ badgeText, kind, id }) => `${badgeText} ${kind} ${id}`),
    ["× pipe 1", "× asset 1", "1 asset V2", "2 asset V1", "! asset V9", "A pipe P7", "B asset V3"],
  );
});

test("a back-feed in unsafe_to_open is listed once, and never as a step to open", () => {
  const query = Query.parse("#break?id=A&open=3&open=4&open_pipe=3");
  const pipe = { kind: "pipe", id: "3" };
  const keep_closed = [pipe, { kind: "asset", id: "5" }];
  const open = ["3", "4"].map((id) => ({ kind: "asset", id }));
  const plan = createPlan(query, { ...EMPTY, keep_closed, open, unsafe_to_open: [pipe] });
  assert.deepEqual(
    [plan.opened, plan.unsafe, plan.keepClosed].map((markers) =>
      markers.map(({ kind, id }) => `${kind} ${id}`),
    ),
    [["asset 3", "asset 4"], ["pipe 3"], ["asset 5"]],
  );
});

test("a site that is already on storage and goes dry is counted once, as out", () => {
  const createTotals = (...critical) => ({ customers: critical.length, demand_lps: 0, critical });
  const { out, on_storage } = sumOutages({
    summary: {
      total_out: createTotals("A", "B"),
      on_storage: createTotals("C"),
      already_on_storage: createTotals("A", "D"),
    },
  });
  assert.deepEqual([out.customers, out.critical, on_storage.critical], [2, ["A", "B"], ["C", "D"]]);
});

test("diffIsolations returns added and removed valves, and includes customers already out", () => {
  const createTotals = (customers) => ({ customers, demand_lps: 0, critical: [] });
  const createIsolation = (close, out, alreadyOut = 0) => ({
    close,
    summary: {
      out: createTotals(out),
      total_out: createTotals(out + alreadyOut),
      on_storage: createTotals(0),
      already_on_storage: createTotals(0),
    },
  });
  assert.deepEqual(
    diffIsolations(createIsolation(["V1", "V2"], 2, 7), createIsolation(["V1", "V3", "V4"], 5)),
    {
      added: ["V3", "V4"],
      removed: ["V2"],
      customers: -4,
    },
  );
});
