import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

/** A directory may import only itself and the directories before it. */
const LAYERS = ["model", "i18n", "geo", "api", "ui", "map", "panels", "tools", "app"];

const ROOT = new URL("../../main/web/", import.meta.url);

/** Matches static, dynamic and JSDoc imports, and re-exports. */
const IMPORT_PATTERN = /\b(?:from|import)\s*\(?\s*["'](\.[^"']*)["']/g;

function listImports(file) {
  const matches = readFileSync(new URL(file, ROOT), "utf8").matchAll(IMPORT_PATTERN);
  return [...matches].map(([, path]) => posix.join(posix.dirname(file), path));
}

// The service worker is at the root, because that is its scope. It imports nothing.
const files = globSync("*/**/*.js", { cwd: ROOT }).map((file) => file.replaceAll(sep, "/"));
const importsByFile = new Map(files.map((file) => [file, listImports(file)]));
const getDirectory = (file) => file.split("/")[0];

test("every module is in a layer, and every layer has a module", () => {
  assert.deepEqual(new Set(files.map(getDirectory)), new Set(LAYERS));
});

test("no module imports a later layer", () => {
  const getLayerIndex = (file) => LAYERS.indexOf(getDirectory(file));
  const violations = files.flatMap((file) =>
    importsByFile
      .get(file)
      .filter((imported) => getLayerIndex(imported) > getLayerIndex(file))
      .map((imported) => `${file} -> ${imported}`),
  );
  assert.deepEqual(violations, []);
});

test("the import graph has no cycle", () => {
  const visited = new Set();
  const visitFile = (file, ancestors) => {
    assert.ok(!ancestors.includes(file), `Import cycle: ${[...ancestors, file].join(" -> ")}`);
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsByFile.get(file)) visitFile(imported, [...ancestors, file]);
  };
  for (const file of files) visitFile(file, []);
});
