import assert from "node:assert/strict";
import { test } from "node:test";
import {
  canReturnPipeIds,
  collectIds,
  formatValue,
} from "../../../../main/web/tools/console/results.js";

const listIds = (result) => collectIds(result).map(({ id }) => id);

test("ids are collected from vertices, maps, paths and strings", () => {
  const vertex = { label: "asset", id: "A", type: "Tank" };
  const result = [vertex, { id: "B", health: 0.2 }, [["C", vertex]], { id: ["D"] }, 7, null];
  assert.deepEqual(listIds(result), ["A", "B", "C", "A", "D"]);
});

test("an edge yields its endpoints but not its own id, which an asset may share", () => {
  assert.deepEqual(listIds([{ label: "feeds", id: "1", from: "A", to: "B" }]), ["A", "B"]);
});

test("only vertices and edge endpoints have isVertex set", () => {
  const result = [
    { label: "asset", id: "A" },
    { label: "feeds", from: "B", to: "C" },
    { id: "D" },
    "E",
  ];
  assert.deepEqual(
    collectIds(result).map(({ isVertex }) => isVertex),
    [true, true, true, false, false],
  );
});

test("a script can return pipe ids only if it visits edges and reads their ids", () => {
  for (const script of [
    "g.E().id()",
    "g.V().outE().values('pipe_id')",
    "g.E().project('id').by(T.id)",
    "g.V().bothE().valueMap()",
    "g.E().valueMap('status').with(WithOptions.tokens)",
    "g.E().properties().value()",
  ]) {
    assert.equal(canReturnPipeIds(script), true, script);
  }
  for (const script of ["g.V().out().id()", "g.V().outE('feeds').inV().values('id')"]) {
    assert.equal(canReturnPipeIds(script), false, script);
  }
});

test("nested values are formatted, including zero and null", () => {
  assert.equal(formatValue([{ n: [0, null] }, "A"]), "[{n:\u00a0[0, null]}, A]");
});
