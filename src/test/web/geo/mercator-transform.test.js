import assert from "node:assert/strict";
import { test } from "node:test";
import { MercatorTransform } from "../../../main/web/geo/mercator-transform.js";

const assertClose = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 0.01, `${actual}`);

test("the world projects to the Web Mercator square", () => {
  const transform = new MercatorTransform([-180, -85.0511288, 180, 85.0511288], 256, 256);
  assertClose(transform.projectX(-90), 64);
  assertClose(transform.projectY(0), 128);
  assertClose(transform.projectY(66.5132604), 64);
  assertClose(transform.projectY(-85.0511288), 256);
});

test("a view across the antimeridian projects both sides", () => {
  const transform = new MercatorTransform([179, -17, 181, -16], 200, 100);
  assertClose(transform.projectX(179.5), 50);
  assertClose(transform.projectX(-179.5), 150);
});

test("fitBox contains a tall box, a wide box and a point", () => {
  for (const [west, south, east, north] of [
    [10, 60, 10.001, 60.5],
    [-66.3, 18.4, -65.9, 18.401],
    [3, 4, 3, 4],
  ]) {
    const transform = MercatorTransform.fitBox([west, south, east, north], 700, 360);
    assert.ok(transform.projectX(west) > 0 && transform.projectX(east) < 700);
    assert.ok(transform.projectY(north) > 0 && transform.projectY(south) < 360);
    assertClose(transform.projectY(transform.box[1]), 360);
  }
});
