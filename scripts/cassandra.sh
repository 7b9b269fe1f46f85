#!/usr/bin/env bash
# Runs Apache Cassandra locally, without a container, for evaluation and tests.
set -euo pipefail

print_usage() {
  cat <<'TEXT'
Usage: scripts/cassandra.sh start [NODES]   start nodes on 127.0.0.1, 127.0.0.2, ... (default 1)
       scripts/cassandra.sh stop            stop them; their data stays
       scripts/cassandra.sh classpath       print the server's classpath

CASSANDRA_DIR           data, logs and process ids (default data/cassandra)
CASSANDRA_PORT          for clients (default 9042)
CASSANDRA_STORAGE_PORT  between nodes (default CASSANDRA_PORT + 1000)
CASSANDRA_HEAP          of each node (default 1g)
CASSANDRA_OPTS          more options for each node's JVM
CASSANDRA_CLASSPATH     more classes for each node
TEXT
}

root_directory=$(cd "$(dirname "$0")/.." && pwd)
support_directory=$root_directory/scripts/cassandra
server_directory=$root_directory/target/cassandra-server
data_directory=${CASSANDRA_DIR:-$root_directory/data/cassandra}
[[ $data_directory == /* ]] || data_directory=$PWD/$data_directory
port=${CASSANDRA_PORT:-9042}
storage_port=${CASSANDRA_STORAGE_PORT:-$((port + 1000))}
jdk_prefix=${JAVA_HOME:+$JAVA_HOME/bin/}

exit_with_error() {
  echo "cassandra.sh: $1" >&2
  exit 1
}

print_classpath() {
  if [[ ! $server_directory/classpath -nt $support_directory/pom.xml ]]; then
    echo "Resolving Cassandra with Maven" >&2
    mkdir -p "$server_directory"
    "${jdk_prefix}javac" --release 21 -d "$server_directory" "$support_directory/ThreadAwareSecurityManager.java" || return
    "$(command -v mvn || echo "$root_directory/mvnw")" -B -q -f "$support_directory/pom.xml" \
      dependency:build-classpath -Dmdep.regenerateFile -Dmdep.outputFile="$server_directory/classpath" >&2 || return
  fi
  echo "$server_directory:$(<"$server_directory/classpath")"
}

# Process ids are reused, so this also checks that the process has $1 as its storage directory.
is_running() {
  [[ -f $1/pid && $(ps -ww -o args= -p "$(<"$1/pid")") == *"-Dcassandra.storagedir=$1 "* ]]
}

print_config() {
  cat <<YAML
cluster_name: watergraph
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
num_tokens: 4
auto_bootstrap: false
commitlog_sync: periodic
commitlog_sync_period: 10s
materialized_views_enabled: true
listen_address: $1
rpc_address: $1
storage_port: $storage_port
native_transport_port: $port
seed_provider:
  - class_name: org.apache.cassandra.locator.SimpleSeedProvider
    parameters:
      - seeds: 127.0.0.1:$storage_port
YAML
}

launch_node() {
  local node=$1 address=$2 libraries=$3 package options
  if (: <"/dev/tcp/$address/$port") 2>/dev/null; then
    exit_with_error "$address:$port is in use. Stop the process that uses it, or set CASSANDRA_PORT."
  fi
  mkdir -p "$node/triggers"
  print_config "$address" >"$node/cassandra.yaml"
  : >"$node/log"
  read -ra options <<<"-Xmx${CASSANDRA_HEAP:-1g} ${CASSANDRA_OPTS:-}"
  for package in jdk.internal.misc jdk.internal.ref sun.nio.ch java.io java.nio java.lang \
    java.lang.reflect java.util java.util.concurrent java.util.concurrent.atomic; do
    options+=("--add-opens=java.base/$package=ALL-UNNAMED")
  done
  nohup "${jdk_prefix}java" "-Dcassandra.storagedir=$node" -XX:+UseParallelGC "${options[@]}" \
    "-javaagent:$(tr : '\n' <<<"$libraries" | grep '/jamm-[^/]*$')" \
    --add-exports=java.rmi/sun.rmi.registry=ALL-UNNAMED \
    --add-exports=java.management.rmi/com.sun.jmx.remote.internal.rmi=ALL-UNNAMED \
    "-Dcassandra.config=file://$node/cassandra.yaml" "-Dcassandra.triggers_dir=$node/triggers" \
    "-Dlogback.configurationFile=$support_directory/logback.xml" -Dcassandra-foreground=yes \
    -Dcassandra.skip_wait_for_gossip_to_settle=0 -Dcassandra.ring_delay_ms=1000 \
    -cp "$libraries${CASSANDRA_CLASSPATH:+:$CASSANDRA_CLASSPATH}" \
    org.apache.cassandra.service.CassandraDaemon </dev/null >>"$node/log" 2>&1 &
  echo $! >"$node/pid"
}

wait_for_log() {
  local node=$1 text=$2 deadline=$((SECONDS + 300))
  until grep -qF "$text" "$node/log"; do
    if ! kill -0 "$(<"$node/pid")" 2>/dev/null || ((SECONDS > deadline)); then
      tail -n 20 "$node/log" >&2
      exit_with_error "node $node did not start. See $node/log"
    fi
    sleep 0.2
  done
}

start_nodes() {
  local node_count=$1 libraries n peer started=()
  [[ $node_count =~ ^[1-9]$ ]] || exit_with_error "NODES must be from 1 to 9, not '$node_count'"
  libraries=$(print_classpath)
  for ((n = 1; n <= node_count; n++)); do
    if ! is_running "$data_directory/node$n"; then
      launch_node "$data_directory/node$n" "127.0.0.$n" "$libraries"
      wait_for_log "$data_directory/node$n" "Starting listening for CQL"
      started+=("$n")
    fi
  done
  for n in ${started[@]+"${started[@]}"}; do
    for ((peer = 1; peer <= node_count; peer++)); do
      ((peer == n)) || wait_for_log "$data_directory/node$n" "/127.0.0.$peer:$storage_port is now UP"
    done
  done
  echo "Cassandra is ready on 127.0.0.1:$port with $node_count node(s); data and logs are in $data_directory"
}

stop_nodes() {
  local node deadline=$((SECONDS + 60))
  for node in "$data_directory"/node*; do
    if is_running "$node"; then kill "$(<"$node/pid")"; fi
  done
  for node in "$data_directory"/node*; do
    while is_running "$node"; do
      ((SECONDS < deadline)) || kill -KILL "$(<"$node/pid")"
      sleep 0.2
    done
    rm -f "$node/pid"
  done
}

case ${1:-} in
start) start_nodes "${2:-1}" ;;
stop) stop_nodes ;;
classpath) print_classpath ;;
-h | --help) print_usage ;;
*)
  print_usage >&2
  exit 2
  ;;
esac
