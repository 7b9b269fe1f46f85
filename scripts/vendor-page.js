// Copies the page's npm dependencies to the directory that Maven packages into the jar.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { feature } from "topojson-client";

const VENDOR_DIRECTORY = "target/npm/static/vendor";
const PUERTO_RICO_FIPS = "72"; // The prefix of its municipalities' FIPS codes.

const LIBRARIES = {
  leaflet: ["dist/leaflet.js", "dist/leaflet.css"],
  "@geoman-io/leaflet-geoman-free": ["dist/leaflet-geoman.min.js", "dist/leaflet-geoman.css"],
  "@fontsource-variable/inter": ["files/inter-latin-wght-normal.woff2"],
  "us-atlas": [],
};

for (const [library, files] of Object.entries(LIBRARIES)) {
  for (const file of [...files, "LICENSE"]) {
    cpSync(
      `node_modules/${library}/${file}`,
      `${VENDOR_DIRECTORY}/${basename(library)}/${basename(file)}`,
    );
  }
}

const atlas = JSON.parse(readFileSync("node_modules/us-atlas/counties-10m.json", "utf8"));
const geometries = atlas.objects.counties.geometries.filter(({ id }) =>
  id.startsWith(PUERTO_RICO_FIPS),
);
const outlines = feature(atlas, { type: "GeometryCollection", geometries });
writeFileSync(`${VENDOR_DIRECTORY}/us-atlas/puerto-rico.json`, JSON.stringify(outlines));
