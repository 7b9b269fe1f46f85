// Queries a server with the npm driver, for DriversIT: node driver.js URL MIME_TYPE TOKEN SCRIPT
import gremlin from "gremlin";
import { SubgraphStrategy } from "gremlin/lib/process/traversal-strategy.js";

const [url, mimeType, token, script] = process.argv.slice(2);
const { AnonymousTraversalSource, P, statics: __ } = gremlin.process;
const options = { mimeType, headers: { Authorization: `Bearer ${token}` } };
const connection = new gremlin.driver.DriverRemoteConnection(url, options);
const client = new gremlin.driver.Client(url, options);
const g = AnonymousTraversalSource.traversal().with_(connection);
const openPipes = g.withStrategies(new SubgraphStrategy({ edges: __.has("status", "open") }));

const [bytecode, scripted, cells, plant, writeError] = await Promise.all([
  openPipes
    .V()
    .has("asset", "id", "TP-1")
    .repeat(__.out("feeds").dedup())
    .emit()
    .values("id")
    .toList(),
  client.submit(script, { start: "TP-1" }),
  g.V().has("asset", "geohash", P.within("de2by", "de2bz")).values("id").toList(),
  g.V("TP-1").next(),
  g
    .V()
    .drop()
    .iterate()
    .catch((error) => error.message),
]);
console.log(
  JSON.stringify({
    bytecode,
    script: scripted.toArray(),
    cells,
    plant: plant.value.id,
    write_error: writeError,
  }),
);
await Promise.all([connection.close(), client.close()]);
