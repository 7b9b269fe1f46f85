// The steps of check.sh that need SQLite or JSON parsing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

/** Deletes every ninth asset, which creates many components and dangling pipes. */
function splitNetwork(registry) {
  new DatabaseSync(registry).exec(`
    DELETE FROM ASSET_DETAIL WHERE asset_id IN (
      SELECT asset_id FROM (SELECT asset_id, row_number() OVER (ORDER BY asset_id) AS n FROM ASSET_DETAIL)
      WHERE n % 9 = 0)`);
}

/** Asserts that each server component matches a distinct Spark component of the same size. */
async function compareComponents(file, url) {
  const rows = readFileSync(file, "utf8").trim().split("\n");
  const assets = rows.map((row) => JSON.parse(row));
  const sparkComponents = Map.groupBy(assets, (asset) => asset.component);
  const componentById = new Map(assets.map((asset) => [asset.id, asset.component]));
  const { components } = await (await fetch(`${url}/api/components`)).json();
  assert.ok(components.length > 1, "the network should have more than one component");
  assert.equal(sparkComponents.size, components.length);
  for (const { example, size } of components) {
    assert.equal(
      sparkComponents.get(componentById.get(example))?.length,
      size,
      `the component of ${example}`,
    );
    sparkComponents.delete(componentById.get(example));
  }
  console.log(
    `Spark and /api/components agree: ${components.length} components of ${assets.length} assets`,
  );
}

const [command, ...args] = process.argv.slice(2);
await { splitNetwork, compareComponents }[command](...args);
