#!/usr/bin/env bash
# Runs a benchmark from src/test/java/org/watergraph/bench: scripts/bench.sh ClassName [ARGUMENT...]
# Builds first, unless BUILD=no. JAVA_OPTS is passed to the benchmark's JVM.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -eq 0 ]; then
  echo "Usage: scripts/bench.sh ClassName [ARGUMENT...]" >&2
  exit 2
fi
if [ "${BUILD:-yes}" != no ]; then
  ./mvnw -B -q -DskipTests package
fi
if [ ! target/bench.classpath -nt pom.xml ]; then
  ./mvnw -B -q dependency:build-classpath -Dmdep.outputFile=target/bench.classpath
  touch target/bench.classpath
fi

class=$1
shift
read -ra options <<<"${JAVA_OPTS:-}"
exec java --enable-native-access=ALL-UNNAMED "${options[@]}" \
  -cp "target/test-classes:target/classes:$(cat target/bench.classpath)" "org.watergraph.bench.$class" "$@"
