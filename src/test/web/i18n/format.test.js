import assert from "node:assert/strict";
import { test } from "node:test";
import { en } from "../../../main/web/i18n/en/index.js";
import { es } from "../../../main/web/i18n/es/index.js";
import { compileMessage } from "../../../main/web/i18n/format.js";

test("a message selects its plural form by a number or an array length", () => {
  const formatValves = compileMessage("{0|No valves|# valve|# valves}");
  assert.deepEqual(
    [0, 1, 2, ["V-1"]].map((n) => formatValves(n)),
    ["No valves", "1 valve", "2 valves", "1 valve"],
  );
  assert.equal(compileMessage("{0|# pipe|# pipes}")(0), "0 pipes");
});

test("placeholder syntax in an argument is not expanded", () => {
  assert.equal(compileMessage("{0} and {1}")("{1} $& #", "x"), "{1} $& # and x");
});

test("the headline omits critical sites if there are none", () => {
  assert.equal(en.outage.out(212, 2), "212 customers out, 2 critical");
  assert.equal(en.outage.out(1, 0), "1 customer out");
});

test("Spanish messages use the same placeholders as English", () => {
  const values = ["«first»", "«second»"];
  const listPlaceholders = (format) => values.filter((value) => format(...values).includes(value));
  const assertSamePlaceholders = (english, spanish, path) => {
    if (typeof english === "function")
      assert.deepEqual(listPlaceholders(spanish), listPlaceholders(english), path);
    if (typeof english !== "object") return;
    assert.deepEqual(Object.keys(spanish), Object.keys(english), path);
    for (const key of Object.keys(english))
      assertSamePlaceholders(english[key], spanish[key], `${path}.${key}`);
  };
  assertSamePlaceholders(en, es, "text");
});
