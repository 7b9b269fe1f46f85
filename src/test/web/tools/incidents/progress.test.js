import assert from "node:assert/strict";
import { test } from "node:test";
import { computeProgress, getStage } from "../../../../main/web/tools/incidents/progress.js";

const PLAN = ["isolate A", "isolate B", "reopen B", "reopen A"];

/** Steps are "phase id [state]", and operations are "action id", one minute apart. */
function describeProgress({ steps = PLAN, logged = [], queued = [], fields = {} }) {
  const operations = [...logged, ...queued].map((operation, index) => {
    const { text = operation, ...overrides } = typeof operation === "string" ? {} : operation;
    const [action, id] = text.split(" ");
    const at = new Date(60_000 * index).toISOString();
    return { incident: 1, kind: "asset", key: `key-${index}`, action, id, at, ...overrides };
  });
  const incident = {
    id: 1,
    sources_inside: [],
    steps: steps.map((step, index) => {
      const [phase, id, state = "pending"] = step.split(" ");
      const action = phase === "isolate" ? "close" : "open";
      return { number: index + 1, kind: "asset", id, phase, state, action };
    }),
    log: operations.slice(0, logged.length).map((entry, i) => ({ ...entry, entry: i + 1 })),
    ...fields,
  };
  const progress = computeProgress(incident, operations.slice(logged.length));
  const labels = progress.steps.map(({ number, state, isUnsent, isNew, isReady }) =>
    [number, isReady ? state : "blocked", isUnsent && "unsent", isNew && "new"]
      .filter(Boolean)
      .join(" "),
  );
  return `${getStage(incident, progress.steps).stage}: ${labels.join(", ")}`;
}

test("a valve can be reopened only after it has been closed", () => {
  assert.equal(describeProgress({}), "closing: 1 pending, 2 pending, 3 blocked, 4 blocked");
  assert.equal(
    describeProgress({ queued: ["close A"] }),
    "closing: 1 done unsent, 2 pending, 3 blocked, 4 pending",
  );
});

test("a whole job can be ticked without a connection", () => {
  assert.equal(
    describeProgress({ queued: ["close A", "close B", "open B"] }),
    "restoring: 1 done unsent, 2 done unsent, 3 done unsent, 4 pending",
  );
});

test("an early reopening does not hide the valves that are still to close", () => {
  const steps = [...PLAN, "isolate C", "reopen C"];
  assert.match(describeProgress({ steps, queued: ["close A", "close B", "open B"] }), /^closing/);
});

test("an unsent stuck valve never counts as isolated", () => {
  assert.equal(
    describeProgress({ queued: ["close A", "stuck B"] }),
    "unconfirmed: 1 done unsent, 2 stuck unsent, 3 blocked, 4 pending",
  );
});

test("a valve that does not reopen still isolates", () => {
  assert.equal(
    describeProgress({ queued: ["close A", "close B", "stuck B"] }),
    "isolated: 1 done unsent, 2 done unsent, 3 stuck unsent, 4 pending",
  );
});

test("a source in the work zone never counts as isolated", () => {
  const fields = { sources_inside: ["T"] };
  assert.match(describeProgress({ queued: ["close A", "close B"], fields }), /^notIsolated/);
});

test("steps that a widened plan adds are new, and precede the reopening", () => {
  const steps = ["isolate A stuck", "reopen A dropped", "isolate C", "reopen C"];
  assert.equal(
    describeProgress({ steps, logged: ["stuck A"] }),
    "closing: 1 stuck, 3 pending new, 2 blocked, 4 blocked",
  );
});

test("an unsent void reverts a logged or an unsent operation", () => {
  const steps = ["isolate A done", ...PLAN.slice(1)];
  const queued = [{ text: "void A", entry: 1 }, "close B", { text: "void B", voidedKey: "key-2" }];
  assert.equal(
    describeProgress({ steps, logged: ["close A"], queued }),
    "closing: 1 pending unsent, 2 pending, 3 blocked, 4 blocked",
  );
});

test("rejected operations and those of other incidents change no step", () => {
  const queued = [
    { text: "close A", rejection: { status: 409 } },
    { text: "close B", incident: 2 },
  ];
  assert.equal(describeProgress({ queued }), describeProgress({}));
});
