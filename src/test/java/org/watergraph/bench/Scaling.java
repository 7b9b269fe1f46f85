package org.watergraph.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.util.FileSystemUtils;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.registry.Registry;

/** Measures the latency of a tenfold input, on 200,000 assets in a heap of 256 MB. */
final class Scaling {
  private record Input(int baseSize, IntFunction<MinimalHttpClient.Request> request) {}

  private Scaling() {}

  public static void main(String[] args) throws Exception {
    NetworkGenerator generator = new NetworkGenerator(200_000, 1);
    Path dataDirectory = Files.createTempDirectory("scaling");
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      registry.replaceRecords(generator);
    }
    try (JarLauncher.Server server =
            new JarLauncher(dataDirectory, List.of("-Xmx256m")).startServer();
        MinimalHttpClient client = new MinimalHttpClient(server.port())) {
      System.out.println(
          "| Input | Size | ms | Ten times that, ms | Ratio |\n|---|--:|--:|--:|--:|");
      createInputs(new QuerySampler(generator))
          .forEach(
              (name, input) -> {
                double baseMs = measureMedianMs(client, input.request.apply(input.baseSize));
                double tenfoldMs =
                    measureMedianMs(client, input.request.apply(10 * input.baseSize));
                System.out.printf(
                    "| %s | %,d | %s | %s | %.1f |%n",
                    name,
                    input.baseSize,
                    Stopwatch.formatNumber(baseMs),
                    Stopwatch.formatNumber(tenfoldMs),
                    tenfoldMs / baseMs);
              });
    } finally {
      FileSystemUtils.deleteRecursively(dataDirectory);
    }
  }

  private static Map<String, Input> createInputs(QuerySampler sampler) {
    List<String> ids = sampler.samplePassageAssets(10_000);
    QuerySampler.Disc disc = sampler.sampleDiscs(1000, false, 1).getFirst();
    IntFunction<MinimalHttpClient.Request> circle =
        hits -> sampler.sampleDiscs(hits, false, 1).getFirst().toRequest(false);
    Map<String, Input> inputs = new LinkedHashMap<>();
    inputs.put("Assets in a circle", new Input(5000, circle));
    inputs.put(
        "Rows of CSV",
        new Input(
            5000,
            rows -> new MinimalHttpClient.Request(circle.apply(rows).target() + "&format=csv")));
    inputs.put(
        "Assets downstream",
        new Input(
            1000,
            size ->
                new MinimalHttpClient.Request(
                    "/api/impact?id=" + sampler.sampleByImpactSize(size, 1).getFirst())));
    inputs.put(
        "Vertices of a polygon",
        new Input(
            10_000,
            vertices ->
                new MinimalHttpClient.Request("/api/polygon", createPolygonBody(disc, vertices))));
    inputs.put(
        "Failed assets",
        new Input(1000, count -> createIdsRequest("/api/outage", ids.subList(0, count))));
    inputs.put(
        "Ids to name",
        new Input(1000, count -> createIdsRequest("/api/names", ids.subList(0, count))));
    inputs.put(
        "Ids in a URL",
        new Input(
            300,
            count ->
                new MinimalHttpClient.Request(
                    "/api/outage?id=" + String.join("&id=", ids.subList(0, count)))));
    return inputs;
  }

  private static double measureMedianMs(
      MinimalHttpClient client, MinimalHttpClient.Request request) {
    Stopwatch.measureMedian(List.of(request), 2, client::sendRequest);
    return Stopwatch.measureMedian(List.of(request), 1, client::sendRequest);
  }

  private static MinimalHttpClient.Request createIdsRequest(String target, List<String> ids) {
    return new MinimalHttpClient.Request(
        target, "{\"ids\":[\"" + String.join("\",\"", ids) + "\"]}");
  }

  private static String createPolygonBody(QuerySampler.Disc disc, int vertices) {
    double radiusDegrees = disc.radiusM() / 111_195;
    return IntStream.range(0, vertices)
        .mapToDouble(i -> 2 * Math.PI * i / vertices)
        .mapToObj(
            angle ->
                List.of(
                        disc.lng() + radiusDegrees * Math.cos(angle),
                        disc.lat() + radiusDegrees * Math.sin(angle))
                    .toString())
        .collect(Collectors.joining(",", "{\"polygon\":[", "]}"));
  }
}
