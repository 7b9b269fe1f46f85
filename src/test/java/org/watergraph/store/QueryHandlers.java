package org.watergraph.store;

import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;

/**
 * Builds the query handlers in {@code src/test/cassandra} for a local node. They need the server's
 * libraries, so Maven cannot compile them with the tests.
 */
final class QueryHandlers {
  private static final String SOURCES = "src/test/cassandra";
  private static final String CLASSES =
      Path.of("target/query-handlers").toAbsolutePath().toString();

  private QueryHandlers() {}

  /**
   * Compiles {@code handler} and returns the environment that makes {@code scripts/cassandra.sh}
   * load it.
   */
  static Map<String, String> compileHandler(String handler) {
    String source = SOURCES + "/" + handler + ".java";
    String classpath = LocalCassandra.runScript(Map.of(), "classpath").lines().toList().getLast();
    if (ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-nowarn",
                "-cp",
                classpath,
                "-sourcepath",
                SOURCES,
                "-d",
                CLASSES,
                source)
        != 0) {
      throw new IllegalStateException("Could not compile " + source);
    }
    return Map.of(
        "CASSANDRA_CLASSPATH",
        CLASSES,
        // A short-lived node is faster with only the C1 compiler.
        "CASSANDRA_OPTS",
        "-Dcassandra.custom_query_handler_class=" + handler + " -XX:TieredStopAtLevel=1");
  }
}
