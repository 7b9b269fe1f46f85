import assert from "node:assert/strict";
import { test } from "node:test";
import { listStreets, parsePhone } from "../../../main/web/model/customers.js";

test("links each phone number, and keeps all of the field's text", () => {
  const expectedUrls = {
    "(787) 555-0101": ["tel:7875550101"],
    "+44 (0)20 7946 0000": ["tel:+442079460000"],
    "787-555-0101 / 787-555-0102": ["tel:7875550101", "tel:7875550102"],
    "555-0101 ext. 23": ["tel:5550101"],
    "7875550101 7875550102": [],
    "javascript:alert(1)": [],
  };
  for (const [phone, expected] of Object.entries(expectedUrls)) {
    const parts = parsePhone(phone);
    assert.deepEqual(parts.map(({ url }) => url).filter(Boolean), expected);
    assert.equal(parts.map(({ label }) => label).join(""), phone);
  }
});

test("removes house numbers from streets", () => {
  const expectedStreets = {
    "12 Marine Parade, Arcadia": "Marine Parade",
    "Unit 3, 2/14B Marine Parade": "Marine Parade",
    "5th Avenue": "5th Avenue",
    "12 Route 66": "Route 66",
    "Calle del Sol 12, Ponce": "Calle del Sol",
    "Calle 5 #12": "Calle 5",
    "Calle 5": "Calle 5",
  };
  for (const [address, expected] of Object.entries(expectedStreets))
    assert.deepEqual(listStreets([{ address }]), [expected]);
});

test("lists each street once, the most frequent first", () => {
  const addresses = ["1 Oak St", "2 Elm St", undefined, "3 ELM ST", "17"];
  assert.deepEqual(listStreets(addresses.map((address) => ({ address }))), ["Elm St", "Oak St"]);
});
