#!/usr/bin/env bash
# Validates the container scripts and compose files without an engine. Needs shellcheck and compose.
set -euo pipefail
cd "$(dirname "$0")/.."

shellcheck entrypoint.sh scripts/cassandra.sh scripts/check-containers.sh

if docker compose version >/dev/null 2>&1; then
  compose=(docker compose)
else
  compose=(docker-compose)
fi
"${compose[@]}" -f compose.yaml --profile studio config -q
"${compose[@]}" -f docker/compose.light.yaml config -q
