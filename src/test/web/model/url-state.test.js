import assert from "node:assert/strict";
import { test } from "node:test";
import { Query } from "../../../main/web/model/url-state.js";

test("ids with special characters round-trip through the URL", () => {
  const ids = ["0001", "a/b#2", "Año 3", "x?y=1&z", "1+1", "100%2C", "a,b", "<b>'\""];
  const query = new Query("break").withParam("id", ...ids);
  const { hash } = new URL(query.hash, "http://localhost");
  assert.deepEqual(Query.parse(hash).getAll("id"), ids);
});

test("removeLastParam removes the last parameter, for any key", () => {
  const query = Query.parse("#break?pipe=L-5")
    .toggleParam("skip", "V-2")
    .toggleParam("pipe", "L-9");
  assert.equal(query.removeLastParam().hash, "#break?pipe=L-5&skip=V-2");
  assert.equal(query.removeLastParam().removeLastParam().removeLastParam().hash, "#break");
});

test("toggleParam removes only the matching parameter", () => {
  const query = Query.parse("#break?id=1&pipe=1&skip=1");
  assert.equal(query.toggleParam("pipe", "1").hash, "#break?id=1&skip=1");
});
