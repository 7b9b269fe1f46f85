package org.watergraph.bench;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.FileSystemUtils;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares the HTTP API with PostGIS and pgRouting on one generated network: one connection each,
 * complete results as JSON, after checking that the results agree. Arguments: [ASSETS [SEED]].
 */
public final class PostgisRace {
  private static final double SECONDS = 2;

  /** One query, as an HTTP request and as SQL. */
  private record Query(MinimalHttpClient.Request request, String sql, List<Object> parameters) {
    Query(MinimalHttpClient.Request request, String sql, Object... parameters) {
      this(request, sql, List.of(parameters));
    }
  }

  private record Scenario(String name, List<Query> queries) {}

  private PostgisRace() {}

  public static void main(String[] args) throws Exception {
    NetworkGenerator generator =
        new NetworkGenerator(
            args.length > 0 ? Long.parseLong(args[0]) : 1_000_000,
            args.length > 1 ? Long.parseLong(args[1]) : 1);
    List<Scenario> scenarios = createScenarios(new QuerySampler(generator));
    Path directory = Files.createTempDirectory("race");
    JarLauncher launcher = new JarLauncher(directory.resolve("data"), List.of());
    List<SpeedupChart.Result> results = new ArrayList<>();
    try (Postgis postgis = new Postgis()) {
      Path files = directory.resolve("files");
      launcher.runCommand(
          "generate",
          "--assets",
          "" + generator.assetCount(),
          "--seed",
          "" + generator.seed(),
          files.toString());
      SpeedupChart.Result load =
          new SpeedupChart.Result(
              "import from CSV, to indexed",
              postgis.loadCsvFiles(files),
              launcher.runCommand("import", files.toString()));
      try (JarLauncher.Server server = launcher.startServer();
          MinimalHttpClient client = new MinimalHttpClient(server.port())) {
        for (Scenario scenario : scenarios) {
          Stopwatch.measureMedian(
              scenario.queries, 2 * SECONDS, query -> client.sendRequest(query.request));
        }
        System.out.println(
            "| Question | PostGIS, ms | WaterGraph, ms | Ratio |\n|---|--:|--:|--:|");
        for (Scenario scenario : scenarios) {
          results.add(measureScenario(scenario, client, postgis));
          System.out.println(results.getLast().formatRow());
        }
        results.add(load);
        System.out.println(load.formatRow());
      }
    } finally {
      FileSystemUtils.deleteRecursively(directory);
    }
    Files.writeString(Path.of("target/race.svg"), SpeedupChart.renderSvg(results));
  }

  private static SpeedupChart.Result measureScenario(
      Scenario scenario, MinimalHttpClient client, Postgis postgis) {
    Stopwatch.measureMedian(
        scenario.queries,
        SECONDS,
        query -> {
          client.sendRequest(query.request);
          String postgisResult =
              new String(
                  postgis.executeQuery(query.sql, query.parameters.toArray()),
                  StandardCharsets.UTF_8);
          if (!normalizeResult(client.getBodyText()).equals(normalizeResult(postgisResult))) {
            throw new IllegalStateException("The answers differ for " + query.request);
          }
        });
    // Take the faster of two plan modes for PostGIS, and the faster of two runs for WaterGraph.
    double postgisResult = Double.MAX_VALUE;
    double waterGraphResult = Double.MAX_VALUE;
    for (boolean genericPlan : new boolean[] {true, false}) {
      postgis.setGenericPlan(genericPlan);
      postgisResult =
          Math.min(
              postgisResult,
              Stopwatch.measureMedian(
                  scenario.queries,
                  SECONDS,
                  query -> postgis.executeQuery(query.sql, query.parameters.toArray())));
      waterGraphResult =
          Math.min(
              waterGraphResult,
              Stopwatch.measureMedian(
                  scenario.queries, SECONDS, query -> client.sendRequest(query.request)));
    }
    return new SpeedupChart.Result(scenario.name, postgisResult, waterGraphResult);
  }

  /** Extracts the values that both systems must agree on, independent of order. */
  private static List<Object> normalizeResult(String json) {
    JsonNode result = JsonMapper.shared().readTree(json);
    if (result.has("paths") || result.has("length_m")) {
      return List.of(Math.round(10 * result.findValue("length_m").asDouble()));
    }
    List<Object> normalized = new ArrayList<>();
    for (String list : List.of("downstream", "assets", "dry", "on_storage")) {
      normalized.add(result.path(list).valueStream().map(JsonNode::toString).sorted().toList());
    }
    normalized.add(Math.round(result.findPath("value").asDouble(0)));
    return normalized;
  }

  private static List<Scenario> createScenarios(QuerySampler sampler) {
    List<Scenario> scenarios = new ArrayList<>();
    scenarios.add(
        new Scenario(
            "impact, 50 downstream",
            sampler.sampleByImpactSize(50, 500).stream()
                .map(PostgisRace::createImpactQuery)
                .toList()));
    scenarios.add(
        new Scenario(
            "impact, 2,000 downstream",
            sampler.sampleByImpactSize(2000, 50).stream()
                .map(PostgisRace::createImpactQuery)
                .toList()));
    scenarios.add(
        new Scenario(
            "impact, the largest plant", List.of(createImpactQuery(sampler.findLargestSource()))));
    for (int hits : new int[] {80, 9000, 300_000}) {
      int count = hits < 100 ? 500 : hits < 10_000 ? 20 : 2;
      scenarios.add(
          new Scenario(
              "circle, %,d hits".formatted(hits),
              sampler.sampleDiscs(hits, false, count).stream()
                  .map(PostgisRace::createCircleQuery)
                  .toList()));
      scenarios.add(
          new Scenario(
              "polygon, %,d hits".formatted(hits),
              sampler.sampleDiscs(hits, true, count).stream()
                  .map(disc -> new Query(disc.toRequest(true), Postgis.POLYGON, disc.toGeoJson()))
                  .toList()));
    }
    scenarios.add(
        new Scenario(
            "shortest path, 100 pipes",
            sampler.samplePaths(100, 30).stream()
                .map(
                    endpoints ->
                        new Query(
                            new MinimalHttpClient.Request(
                                "/api/path?from=" + endpoints.from() + "&to=" + endpoints.to()),
                            Postgis.PATH,
                            endpoints.from(),
                            endpoints.to()))
                .toList()));
    scenarios.add(
        new Scenario(
            "outage, 2,000 dry",
            sampler.findValvesByOutageSize(2000, 30).stream()
                .map(
                    id ->
                        new Query(
                            new MinimalHttpClient.Request("/api/outage?id=" + id),
                            Postgis.OUTAGE,
                            id))
                .toList()));
    return scenarios;
  }

  private static Query createImpactQuery(String id) {
    return new Query(new MinimalHttpClient.Request("/api/impact?id=" + id), Postgis.IMPACT, id);
  }

  private static Query createCircleQuery(QuerySampler.Disc disc) {
    BoundingBox box = disc.toShape(false).getBounds();
    return new Query(
        disc.toRequest(false),
        Postgis.CIRCLE,
        box.west(),
        box.south(),
        box.east(),
        box.north(),
        disc.lat(),
        Math.cos(Math.toRadians(disc.lat())),
        disc.lng(),
        Math.pow(Math.sin(disc.radiusM() / Earth.RADIUS_M / 2), 2));
  }
}
