#!/usr/bin/env bash
# Starts Cassandra and WaterGraph on a generated network, runs the Spark example on the tables, and
# compares its components with /api/components. Needs target/watergraph.jar, Node and run.sh's JDK.
set -euo pipefail
cd "$(dirname "$0")/../.."
port=${PORT:-8250}
export CASSANDRA_PORT=${CASSANDRA_PORT:-19142}
temp_directory=$(mktemp -d)
export CASSANDRA_DIR=$temp_directory/cassandra

clean_up() {
  [[ -z ${server_pid:-} ]] || { kill "$server_pid" && wait "$server_pid"; } || true
  scripts/cassandra.sh stop
  rm -rf "$temp_directory"
}
trap clean_up EXIT

java -jar target/watergraph.jar generate --assets "${ASSETS:-5000}" "$temp_directory/network"
java -jar target/watergraph.jar import "$temp_directory/network" --data "$temp_directory/data"
node examples/spark/check.js splitNetwork "$temp_directory/data/registry.db"

scripts/cassandra.sh start
# With no mirror, the server is ready only once the cluster's tables are complete.
WATERGRAPH_STORE=cassandra WATERGRAPH_MIRROR=false SPRING_CASSANDRA_CONTACT_POINTS=127.0.0.1:$CASSANDRA_PORT \
  java -jar target/watergraph.jar serve --data "$temp_directory/data" --port "$port" &
server_pid=$!
curl -sf --retry 120 --retry-delay 1 --retry-all-errors -o /dev/null "http://127.0.0.1:$port/actuator/health/readiness"

examples/spark/run.sh 127.0.0.1 "$CASSANDRA_PORT" pr_water "$temp_directory/spark"
node examples/spark/check.js compareComponents "$temp_directory"/spark/pieces/part-*.json "http://127.0.0.1:$port"
