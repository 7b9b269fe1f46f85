import assert from "node:assert/strict";
import { test } from "node:test";
import { extractPolygons, parseShape, withShape } from "../../../main/web/geo/shape.js";
import { Query } from "../../../main/web/model/url-state.js";

const createTriangle = (size) => JSON.parse(`[[0,0],[${size},-1e-7],[0,${size}],[0,0]]`);

test("each shape round-trips through the URL and replaces the previous one", () => {
  let query = new Query("area").withParam("cells", "on");
  for (const shape of [
    {
      kind: "polygon",
      polygons: [[createTriangle(7), createTriangle(2)], [createTriangle(-3.123456789)]],
    },
    { kind: "circle", lng: 293.75, lat: 18.39, radius: 6671.7 },
    { kind: "rectangle", box: [-66.3, 18.3, -66, 18.5] },
  ]) {
    query = Query.parse(withShape(query, shape).hash);
    assert.deepEqual(parseShape(query), shape);
  }
  assert.equal(withShape(query).hash, "#area?cells=on");
});

test("a malformed shape parameter is ignored", () => {
  for (const queryString of [
    "circle=1,2",
    "circle=1,x,3",
    "rectangle=1,2,3,",
    "polygon=1,2_3,4_5",
  ]) {
    assert.equal(parseShape(Query.parse(`#area?${queryString}`)), undefined, queryString);
  }
});

test("extractPolygons drops lines and elevations", () => {
  const geometries = [
    { type: "LineString", coordinates: createTriangle(9) },
    null,
    { type: "Polygon", coordinates: [createTriangle(1).map((position) => [...position, 100])] },
    { type: "MultiPolygon", coordinates: [[createTriangle(2)], [createTriangle(3)]] },
  ];
  const features = geometries.map((geometry) => ({ type: "Feature", geometry }));
  assert.deepEqual(extractPolygons({ type: "FeatureCollection", features }), [
    [createTriangle(1)],
    [createTriangle(2)],
    [createTriangle(3)],
  ]);
});
