#!/usr/bin/env bash
# Injects faults into a running server, and checks for data loss, incorrect responses and recovery.
#
#   scripts/faults.sh [import] [seed] [sync] [disk] [cassandra] [registry]    (default: all)
#
# Needs Linux, target/watergraph.jar, curl, jq and sqlite3, and writes only to a temporary directory.
set -euo pipefail
script=$(realpath "$0")
root_directory=$(dirname "$(dirname "$script")")
jar=${JAR:-$root_directory/target/watergraph.jar}
port=${PORT:-8269}
url=http://127.0.0.1:$port
java=(java -XX:TieredStopAtLevel=1 -Xmx256m --enable-native-access=ALL-UNNAMED)
launch_options=(-jar "$jar")
temp_directory=$(mktemp -d)
export WATERGRAPH_DATA=$temp_directory/data CASSANDRA_DIR=$temp_directory/cassandra CASSANDRA_PORT=${CASSANDRA_PORT:-19242}
cd "$temp_directory"

clean_up() {
  local status=$?
  jobs -p | xargs -r kill -9 2>/dev/null || true
  [ ! -d "$CASSANDRA_DIR" ] || "$root_directory/scripts/cassandra.sh" stop >/dev/null
  if [ $status -eq 0 ]; then rm -rf "$temp_directory"; else echo "The logs are in $temp_directory" >&2; fi
}
trap clean_up EXIT

exit_with_error() { echo "FAILED: $*" >&2; exit 1; }
run_watergraph() { "${java[@]}" "${launch_options[@]}" "$@"; }
run_sqlite() { sqlite3 -bail -cmd '.timeout 60000' "$WATERGRAPH_DATA/registry.db" "$1"; }
run_sql() { run_sqlite "$1"; }
get_status() { curl -s -m 60 -o /dev/null -w '%{http_code}' "$url$1" || true; }
has_status() { [ "$(get_status "$2")" = "$1" ]; }
response_matches() { curl -sf -m 60 "$url$1" | jq -e "$2" >/dev/null; }
kill_process() { kill -9 "$1"; wait "$1" 2>/dev/null || true; }

wait_until() {
  local deadline=$((SECONDS + 240))
  until "$@"; do
    [ $SECONDS -lt $deadline ] || exit_with_error "timeout after 240 s waiting for: $*"
    sleep 0.25
  done
}

start_server() { "${java[@]}" "${launch_options[@]}" --port "$port" >>server.log 2>&1 & server_pid=$!; }
start_server_and_wait() { start_server; wait_until has_status 200 /actuator/health/readiness; }
import_network() { run_watergraph import --replace "$1" >>import.log 2>&1; }
generate_network() { [ -d "$1" ] || run_watergraph generate --assets "$1" "$1" >/dev/null 2>&1; }
count_assets() { run_sqlite "SELECT count(*) FROM ASSET_DETAIL"; }
is_seeding() { grep -qsx sync-1 /proc/"$server_pid"/task/*/comm; }
wal_exceeds() { [ "$(stat -c %s "$WATERGRAPH_DATA/registry.db-wal" 2>/dev/null || echo 0)" -gt "$1" ]; }

# The changes are a chain, link-0 -> link-1 -> ..., so the expected result follows from its length.
add_link() {
  run_sql "BEGIN;
    INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('link-$1', 'Junction', 1, 1);
    INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset)
      VALUES ('link-$1', 'link-$(($1 > 0 ? $1 - 1 : 0))', 'link-$1');
    COMMIT;" && echo "$1" >acknowledged
}
extend_chain() { add_link $(($(cat acknowledged) + 1)); }

# Accepts 503 or no response. A 200 must be a prefix of the chain, no shorter than the previous one.
check_response() {
  local code length
  code=$(curl -s -m 60 -o response.json -w '%{http_code}' "$url/api/impact?id=link-0") || code=000
  echo "$code" >>statuses
  case $code in
    000 | 503) return ;;
    200) length=$(jq "select(.count >= $(cat last-length)
      and .downstream == [range(1; .count + 1) | \"link-\(.)\"]) | .count" response.json) ;;
  esac
  if [ -n "${length:-}" ]; then echo "$length" >last-length; else cat response.json >>invalid-responses; fi
}

# Runs a command in a background loop until stop_repeating, which waits for the last iteration.
run_repeatedly() { while [ ! -e stop ]; do "$@" || true; sleep 0.3; done & loop_pids+=($!); }
stop_repeating() { touch stop; wait "${loop_pids[@]}"; }

set_up_scenario() {
  rm -rf "${WATERGRAPH_DATA:?}"/* stop invalid-responses statuses
  loop_pids=()
  echo 0 >last-length
  generate_network "$1"
  import_network "$1"
  add_link 0
}

verify_scenario() {
  stop_repeating
  wait_until response_matches '/api/impact?id=link-0' ".count >= $(cat acknowledged)"
  run_watergraph verify --url "$url" >verify.log || exit_with_error "$(cat verify.log)"
  [ ! -e invalid-responses ] || exit_with_error "incorrect responses: $(head -c 500 invalid-responses)"
  echo "$1: all $(cat acknowledged) acknowledged changes are present, and verify reports no difference. Statuses:" \
    "$(sort statuses | uniq -c | awk '{printf "%s x%s  ", $2, $1}')"
  kill_process "$server_pid"
}

test_fault_import() {
  set_up_scenario 5000
  generate_network 100000
  start_server_and_wait
  run_repeatedly check_response
  for bytes in 1000000 8000000 16000000; do
    extend_chain
    run_sqlite "PRAGMA wal_checkpoint(TRUNCATE)" >/dev/null
    local expected_count importer_pid
    expected_count=$(count_assets)
    "${java[@]}" "${launch_options[@]}" import --replace 100000 >>import.log 2>&1 &
    importer_pid=$!
    until wal_exceeds $bytes; do
      kill -0 $importer_pid || exit_with_error "the import ended before the WAL reached $bytes bytes"
      sleep 0.01
    done
    kill_process $importer_pid
    [ "$(count_assets) $(run_sqlite 'PRAGMA integrity_check')" = "$expected_count ok" ] ||
      exit_with_error "the registry changed or is corrupt after a killed import"
  done
  extend_chain
  verify_scenario import
}

test_fault_seed() {
  set_up_scenario 100000
  run_repeatedly extend_chain
  run_repeatedly check_response
  # The seed runs while the web layer starts, on a thread whose name is visible in /proc.
  for delay in 0 0.1 0.3; do
    : >server.log
    start_server
    wait_until is_seeding
    sleep $delay
    kill_process $server_pid
  done
  start_server_and_wait
  verify_scenario seed
}

test_fault_sync() {
  set_up_scenario 5000
  run_repeatedly extend_chain
  run_repeatedly check_response
  for _ in 1 2 3; do
    start_server_and_wait
    sleep 2
    kill_process $server_pid
  done
  start_server_and_wait
  verify_scenario sync
}

# Re-executes this script in a mount namespace, in which the data directory is a 12 MB tmpfs.
test_fault_disk() {
  if [ -z "${IN_MOUNT_NAMESPACE:-}" ]; then
    IN_MOUNT_NAMESPACE=yes unshare --map-root-user --mount "$script" disk
    return
  fi
  mkdir -p "$WATERGRAPH_DATA"
  mount -t tmpfs -o size=12m none "$WATERGRAPH_DATA"
  set_up_scenario 5000
  generate_network 100000
  start_server_and_wait
  run_repeatedly check_response
  extend_chain
  ! run_watergraph import --replace 100000 >import-error.log 2>&1 ||
    exit_with_error "the import succeeded, expected a disk-full error"
  if ! grep -qi 'disk is full' import-error.log || grep -q $'^\tat ' import-error.log; then exit_with_error "$(cat import-error.log)"; fi
  cat /dev/zero >"$WATERGRAPH_DATA/filler" 2>/dev/null || true
  while extend_chain 2>/dev/null; do :; done
  wait_until response_matches '/api/impact?id=link-0' ".count == $(cat acknowledged)"
  has_status 200 '/api/asset?id=link-0' || exit_with_error "records cannot be read from a full disk"
  kill_process $server_pid
  start_server_and_wait
  rm "$WATERGRAPH_DATA/filler"
  extend_chain
  verify_scenario disk
  umount -l "$WATERGRAPH_DATA"
}

test_fault_cassandra() {
  local -x WATERGRAPH_STORE=cassandra SPRING_CASSANDRA_CONTACT_POINTS=127.0.0.1:$CASSANDRA_PORT
  local -x WATERGRAPH_MIRROR=false CASSANDRA_HEAP=512m
  set_up_scenario 20000
  "$root_directory/scripts/cassandra.sh" start >/dev/null
  run_repeatedly extend_chain
  run_repeatedly check_response
  : >server.log
  start_server
  wait_until grep -q 'Seeding' server.log
  sleep 1
  ! has_status 200 /actuator/health/readiness ||
    exit_with_error "the seed ended before the server could be killed"
  kill_process $server_pid
  start_server_and_wait
  sleep 2
  kill_process $server_pid
  start_server_and_wait
  wait_until response_matches '/api/impact?id=link-0' ".count >= $(cat acknowledged)"
  kill -9 "$(cat "$CASSANDRA_DIR/node1/pid")"
  wait_until has_status 503 '/api/impact?id=link-0'
  has_status 200 '/api/asset?id=link-0' ||
    exit_with_error "/api/asset failed without Cassandra: $(curl -s "$url/api/asset?id=link-0")"
  "$root_directory/scripts/cassandra.sh" start >/dev/null
  wait_until has_status 200 '/api/impact?id=link-0'
  verify_scenario cassandra
  "$root_directory/scripts/cassandra.sh" stop >/dev/null
}

# Derby's network server substitutes for Db2: it runs Db2's SQL in a process that can be killed.
test_fault_registry() {
  local artifact database=//127.0.0.1:$((port - 1))/registry
  for artifact in derby derbyshared derbytools derbynet derbyclient; do
    (cd "$root_directory" && ./mvnw -B -q dependency:copy -Dartifact=org.apache.derby:$artifact:10.16.1.1 \
      -DoutputDirectory="$temp_directory/derby")
  done
  start_derby() {
    "${java[@]}" -cp 'derby/*' org.apache.derby.drda.NetworkServerControl start \
      -h 127.0.0.1 -p $((port - 1)) >derby.out 2>&1 &
    derby_pid=$!
    wait_until grep -qs 'started and ready' derby.out
  }
  run_sql() {
    local output
    output=$("${java[@]}" -cp 'derby/*' -Dij.database="jdbc:derby:$database;create=true" \
      org.apache.derby.tools.ij <<<"${1/#BEGIN/AUTOCOMMIT OFF}" 2>&1) && [[ $output != *ERROR* ]]
  }
  start_derby
  run_sql "$(run_watergraph schema)"
  local -x SPRING_DATASOURCE_URL=jdbc:derby:$database WATERGRAPH_REGISTRY_OWNED=true
  local launch_options=(-cp "$jar:derby/*" org.springframework.boot.loader.launch.JarLauncher)
  set_up_scenario 1000
  start_server_and_wait
  run_repeatedly check_response
  extend_chain
  wait_until response_matches '/api/impact?id=link-0' '.count == 1'
  kill_process $derby_pid
  wait_until response_matches /api/status '.registry.available == false and .sync_lag_ms > 0'
  has_status 503 '/api/asset?id=link-0' || exit_with_error "expected 503 from /api/asset without the registry"
  has_status 200 '/api/impact?id=link-0' ||
    exit_with_error "expected 200 from /api/impact without the registry"
  start_derby
  extend_chain
  wait_until response_matches '/api/impact?id=link-0' '.count == 2'
  wait_until has_status 200 '/api/asset?id=link-2'
  # A server that starts while the registry is unavailable waits for it.
  kill_process $derby_pid
  kill_process $server_pid
  start_server
  wait_until has_status 503 /actuator/health/readiness
  start_derby
  extend_chain
  verify_scenario registry
  kill_process $derby_pid
  # shellcheck disable=SC2317 # a later scenario calls it
  run_sql() { run_sqlite "$1"; }
}

[ $# -gt 0 ] || set -- import seed sync disk cassandra registry
for fault; do "test_fault_$fault"; done
