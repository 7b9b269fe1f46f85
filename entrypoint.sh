#!/usr/bin/env bash
# The container's entry point. Arguments are passed to the jar, so every command works as it does
# outside a container.
set -euo pipefail

# The health check. Uses /dev/tcp, so the image does not need curl.
if [[ ${1:-} == ready ]]; then
  exec 3<>"/dev/tcp/127.0.0.1/${SERVER_PORT:-8200}"
  printf 'GET /actuator/health/readiness HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3
  read -r -t 5 _ status _ <&3
  [[ $status == 200 ]]
  exit
fi

# Replaces compose's service_healthy, on which podman-compose waits indefinitely if a database fails.
trap 'exit 143' TERM
timeout_s=${WAIT_TIMEOUT_S:-900}
for address in ${WAIT_FOR:-}; do
  echo "Waiting up to $timeout_s s for $address" >&2
  until timeout 5 bash -c ": <>/dev/tcp/${address/://}" 2>/dev/null; do
    if ((SECONDS >= timeout_s)); then
      echo "$address accepted no connection in $timeout_s s. See: podman compose logs ${address%:*}" >&2
      exit 1
    fi
    sleep 1
  done
done

# The default maximum heap is 25% of the container's memory. JAVA_OPTS is last, so it overrides this.
read -ra options <<<"-XX:MaxRAMPercentage=70 ${JAVA_OPTS:-}"

# With exec, the JVM receives SIGTERM and shuts down gracefully.
exec java "${options[@]}" -jar "${WATERGRAPH_JAR:-$(dirname "$0")/watergraph.jar}" "$@"
