package org.watergraph.bench;

import static org.watergraph.bench.Stopwatch.formatNumber;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.watergraph.bench.MinimalHttpClient.Request;
import org.watergraph.common.TempDirectory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Times 24 hours with a main closed, over HTTP. Each argument is {@code FILE.inp}, {@code
 * FILE.inp,PIPE} or {@code FILE.inp,PIPE,REFERENCE_MS}. With no pipe, it closes the one with the
 * greatest flow at time 0. The reference is another solver's time for the same scenario.
 */
public final class SimulationBenchmark {
  private static final double WARM_UP_S = 10;
  private static final double MEASUREMENT_S = 4;
  private static final List<String> JVM_OPTIONS = List.of("-Xmx512m");

  private SimulationBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Model | Closed | Cold, ms | Warm, ms | Reference, ms | Ratio |");
    System.out.println("|---|---|--:|--:|--:|--:|");
    for (String argument : arguments) {
      List<String> fields = List.of(argument.split(",", -1));
      try (var directory = new TempDirectory()) {
        var launcher = new JarLauncher(directory.getPath(), JVM_OPTIONS);
        launcher.runCommand("import", fields.getFirst());
        measureModel(
            launcher,
            Path.of(fields.getFirst()).getFileName().toString(),
            fields.size() > 1 ? fields.get(1) : findBusiestPipe(launcher),
            fields.size() > 2 ? Double.parseDouble(fields.get(2)) : Double.NaN);
      }
    }
  }

  private static void measureModel(
      JarLauncher launcher, String name, String pipeId, double referenceMs) throws Exception {
    var request =
        new Request(
            "/api/simulate",
            JsonMapper.shared().writeValueAsString(Map.of("pipes", List.of(pipeId))));
    try (var server = launcher.startServer();
        var client = new MinimalHttpClient(server.port())) {
      double coldMs = Stopwatch.measureOnce(() -> client.sendRequest(request));
      if (!client.getBodyText().contains("\"hydraulic\"")) {
        throw new IllegalStateException(name + " has no hydraulic model: " + client.getBodyText());
      }
      Stopwatch.measureMedian(List.of(request), WARM_UP_S, client::sendRequest);
      double warmMs = Stopwatch.measureMedian(List.of(request), MEASUREMENT_S, client::sendRequest);
      System.out.printf(
          "| %s | %s | %s | %s | %s |%n",
          name,
          pipeId,
          formatNumber(coldMs),
          formatNumber(warmMs),
          Double.isNaN(referenceMs)
              ? " | "
              : formatNumber(referenceMs) + " | " + formatNumber(referenceMs / warmMs));
    }
  }

  /** Uses a server of its own, so that the measured one starts cold. */
  private static String findBusiestPipe(JarLauncher launcher) throws Exception {
    try (var server = launcher.startServer();
        var client = new MinimalHttpClient(server.port())) {
      client.sendRequest(new Request("/api/simulate", "{\"duration_h\": 1, \"series\": true}"));
      JsonNode flows = JsonMapper.shared().readTree(client.getBodyText()).get("flow_lps");
      return flows.propertyNames().stream()
          .filter(id -> !id.matches("(pump|valve):.*"))
          .max(Comparator.comparingDouble(id -> Math.abs(flows.get(id).get(0).asDouble())))
          .orElseThrow();
    }
  }
}
