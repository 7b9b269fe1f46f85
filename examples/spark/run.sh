#!/usr/bin/env bash
# Runs ConnectedComponents.java on a local Spark: run.sh HOST PORT KEYSPACE OUTPUT_DIRECTORY
# Spark 3.5 needs JDK 17. SPARK_JAVA_HOME overrides JAVA_HOME.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
classpath=$script_directory/../../target/spark.classpath
jdk=${SPARK_JAVA_HOME:-${JAVA_HOME:-}}
java=${jdk:+$jdk/bin/}java

if [[ $# -ne 4 ]]; then
  echo "Usage: examples/spark/run.sh HOST PORT KEYSPACE OUTPUT_DIRECTORY" >&2
  exit 2
fi
if [[ $("$java" -version 2>&1) != *'version "17'* ]]; then
  echo "Spark 3.5 needs JDK 17: set SPARK_JAVA_HOME to one" >&2
  exit 1
fi
if [[ ! $classpath -nt $script_directory/pom.xml ]]; then
  "$(command -v mvn || echo "$script_directory/../../mvnw")" -B -q -f "$script_directory/pom.xml" \
    dependency:build-classpath -Dmdep.regenerateFile -Dmdep.outputFile="$classpath"
fi

SPARK_LOCAL_IP=127.0.0.1 exec "$java" -Xmx2g \
  --add-opens=java.base/{java.lang,java.lang.invoke,java.nio,java.util,sun.nio.ch}=ALL-UNNAMED \
  -Dspark.master='local[*]' -Dspark.ui.enabled=false -Dspark.sql.shuffle.partitions=4 \
  -Dspark.log.level=ERROR -cp "$(<"$classpath")" "$script_directory/ConnectedComponents.java" "$@"
