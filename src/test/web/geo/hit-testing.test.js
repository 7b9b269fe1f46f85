import assert from "node:assert/strict";
import { test } from "node:test";
import { findPosition, findTarget, getMidpoint } from "../../../main/web/geo/hit-testing.js";

const parseLine = (text) => text.split(",").map((point) => point.trim().split(" ").map(Number));

// Asset 1 --- pipe 1 --- asset 2 - pipe 2 - asset 3, at one pixel per degree.
const transform = { projectX: (lng) => lng, projectY: (lat) => lat };
const layers = [
  {
    assets: [0, 60, 80].map((lng, i) => ({ id: `${i + 1}`, type: "Junction", lng, lat: 0 })),
    pipes: [
      { id: "1", line: parseLine("0 0, 60 0") },
      { id: "2", line: parseLine("60 0, 80 0") },
    ],
  },
];

function describeTargetAt(x, y) {
  const target = findTarget(layers, transform, { x, y }, 13);
  return target && `${target.kind} ${target.id}`;
}

test("an asset has priority over the pipe that ends at it", () => {
  assert.equal(describeTargetAt(5, 0), "asset 1");
  assert.equal(describeTargetAt(-12, 0), "asset 1");
});

test("a short pipe between two assets is selectable", () => {
  assert.equal(describeTargetAt(30, 12), "pipe 1");
  assert.equal(describeTargetAt(70, 0), "pipe 2");
});

test("a tank has priority only within its symbol", () => {
  const tank = { assets: [{ id: "T", type: "Tank", lng: 64, lat: 0 }], pipes: [] };
  const findIdAt = (x) => findTarget([...layers, tank], transform, { x, y: 0 }, 13).id;
  assert.deepEqual([60, 72, 55].map(findIdAt), ["T", "T", "2"]);
});

test("no target is found beyond the tolerance", () => {
  assert.equal(describeTargetAt(30, 14), undefined);
  assert.equal(describeTargetAt(94, 0), undefined);
});

test("an asset and a pipe with the same id have separate positions", () => {
  assert.deepEqual(findPosition(layers, { kind: "asset", id: "1" }), [0, 0]);
  assert.deepEqual(findPosition(layers, { kind: "pipe", id: "1" }), [30, 0]);
  assert.equal(findPosition(layers, { kind: "pipe", id: "3" }), undefined);
});

test("the midpoint is measured along the polyline, including one of zero length", () => {
  assert.deepEqual(getMidpoint({ line: parseLine("0 0, 2 0, 2 10") }).position, [2, 4]);
  assert.deepEqual(getMidpoint({ line: parseLine("5 5, 5 5") }).position, [5, 5]);
});
