import assert from "node:assert/strict";
import { test } from "node:test";
import { boxesIntersect, decodeGeohash, unionBoxes } from "../../../main/web/geo/box.js";

test("decodeGeohash returns the bounds of the cell", () => {
  assert.deepEqual(decodeGeohash("s"), [0, 0, 45, 45]);
  assert.deepEqual(decodeGeohash("ezs42"), [-5.625, 42.5830078125, -5.5810546875, 42.626953125]);
});

test("the demo's first plant is in de2by and not in de2bz", () => {
  const plant = [-66.168, 18.428, -66.168, 18.428];
  assert.ok(boxesIntersect(decodeGeohash("de2by"), plant));
  assert.ok(!boxesIntersect(decodeGeohash("de2bz"), plant));
});

test("unionBoxes ignores undefined boxes", () => {
  assert.deepEqual(unionBoxes([undefined, [0, 1, 2, 3], undefined, [-1, 2, 1, 5]]), [-1, 1, 2, 5]);
  assert.equal(unionBoxes([undefined]), undefined);
});

test("a union across the antimeridian extends past 180", () => {
  assert.deepEqual(
    unionBoxes([
      [179, 0, 179.5, 1],
      [-179, 0, -178, 1],
    ]),
    [179, 0, 182, 1],
  );
});
