package org.watergraph.bench;

import java.util.List;
import org.watergraph.bench.MinimalHttpClient.Request;
import org.watergraph.common.TempDirectory;

/** Times the first pressure sweep of a new server, over HTTP. Argument: FILE.inp. */
public final class PressureSweepBenchmark {
  private static final long POLL_INTERVAL_MS = 20;

  private PressureSweepBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    try (var directory = new TempDirectory()) {
      var launcher = new JarLauncher(directory.getPath(), List.of("-Xmx512m"));
      launcher.runCommand("import", arguments[0]);
      try (var server = launcher.startServer();
          var client = new MinimalHttpClient(server.port())) {
        long startNanos = System.nanoTime();
        client.sendRequest(new Request("/api/pressure-sweep", "{}"));
        while (client.getBodyText().contains("\"running\"")) {
          Thread.sleep(POLL_INTERVAL_MS);
          client.sendRequest(new Request("/api/pressure-sweep?limit=3"));
        }
        System.out.printf(
            "%d ms: %s%n", (System.nanoTime() - startNanos) / 1_000_000, client.getBodyText());
      }
    }
  }
}
