package org.watergraph.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.watergraph.generate.NetworkGenerator;

/**
 * Times every command and endpoint on one generated network, then sixteen clients at once during a
 * stream of changes. Arguments: ASSETS HEAP [SEED]. The environment chooses the store.
 */
public final class Survey {
  private static final int CLIENT_COUNT = 16;
  private static final int HEAVY_CLIENT_COUNT = 4;

  private Survey() {}

  public static void main(String[] args) throws Exception {
    NetworkGenerator generator =
        new NetworkGenerator(
            Long.parseLong(args[0]), args.length > 2 ? Long.parseLong(args[2]) : 2);
    Map<String, List<MinimalHttpClient.Request>> requests =
        createRequests(new QuerySampler(generator));
    Path directory = Files.createTempDirectory("survey");
    JarLauncher launcher = new JarLauncher(directory.resolve("data"), List.of("-Xmx" + args[1]));
    String files = directory.resolve("files").toString();
    System.out.println("| Work | ms | kB |\n|---|--:|--:|");
    try {
      printRow(
          "generate",
          launcher.runCommand(
              "generate", "--assets", args[0], "--seed", "" + generator.seed(), files),
          "");
      printRow("import", launcher.runCommand("import", files), "");
      printRow("export", launcher.runCommand("export", directory.resolve("export").toString()), "");
      try (JarLauncher.Server server = launcher.startServer();
          MinimalHttpClient httpClient = new MinimalHttpClient(server.port())) {
        printRow("start, to ready", server.readyMs(), "");
        for (String analysis : List.of("criticality", "components")) {
          printRow(
              analysis + ", first",
              Stopwatch.measureOnce(
                  () ->
                      httpClient.sendRequest(
                          new MinimalHttpClient.Request("/api/" + analysis + "?limit=100"))),
              "");
        }
        requests
            .values()
            .forEach(group -> Stopwatch.measureMedian(group, 1.5, httpClient::sendRequest));
        requests.forEach(
            (name, group) ->
                printRow(
                    name,
                    Stopwatch.measureMedian(group, 1, httpClient::sendRequest),
                    Stopwatch.formatNumber(httpClient.sendRequest(group.getFirst()) / 1e3)));
        try (Connection registry =
            DriverManager.getConnection(
                "jdbc:sqlite:"
                    + launcher.dataDirectory().resolve("registry.db")
                    + "?busy_timeout=10000")) {
          DoubleArrayList lags = new DoubleArrayList();
          while (lags.size() < 20) {
            lags.add(
                Stopwatch.measureOnce(() -> moveAssetAndAwait(registry, httpClient, lags.size())));
          }
          printRow("a moved asset, to shown", Stopwatch.getPercentile(lags, 50), "");
          measureConcurrentLoad(server.port(), requests, registry, httpClient);
        }
        printRow(
            "verify --url",
            launcher.runCommand("verify", "--url", "http://127.0.0.1:" + server.port()),
            "");
      }
    } finally {
      FileSystemUtils.deleteRecursively(directory);
    }
  }

  /** Four clients send the largest queries continuously, and the others send small queries. */
  private static void measureConcurrentLoad(
      int port,
      Map<String, List<MinimalHttpClient.Request>> requests,
      Connection registry,
      MinimalHttpClient httpClient)
      throws Exception {
    List<MinimalHttpClient.Request> heavy =
        Stream.of("impact, largest", "circle, a third of the network", "outage, largest")
            .flatMap(name -> requests.get(name).stream())
            .toList();
    List<MinimalHttpClient.Request> small =
        Stream.of("impact, 50", "circle, 80", "isolate")
            .flatMap(name -> requests.get(name).stream())
            .toList();
    long endNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(15);
    DoubleArrayList smallTimes = new DoubleArrayList();
    DoubleArrayList lags = new DoubleArrayList();
    try (ExecutorService pool = Executors.newFixedThreadPool(CLIENT_COUNT)) {
      List<Future<DoubleArrayList>> clients =
          IntStream.range(0, CLIENT_COUNT)
              .mapToObj(
                  i ->
                      pool.submit(
                          () ->
                              runClient(port, i < HEAVY_CLIENT_COUNT ? heavy : small, i, endNanos)))
              .toList();
      while (System.nanoTime() < endNanos) {
        lags.add(
            Stopwatch.measureOnce(
                () -> moveAssetAndAwait(registry, httpClient, 100 + lags.size())));
      }
      for (int i = 0; i < CLIENT_COUNT; i++) {
        DoubleArrayList times = clients.get(i).get();
        if (i >= HEAVY_CLIENT_COUNT) {
          smallTimes.addAll(times);
        }
      }
    }
    printRow("16 clients: small questions, median", Stopwatch.getPercentile(smallTimes, 50), "");
    printRow(
        "16 clients: small questions, 99th percentile",
        Stopwatch.getPercentile(smallTimes, 99),
        "");
    printRow("16 clients: a moved asset, to shown", Stopwatch.getPercentile(lags, 50), "");
  }

  private static DoubleArrayList runClient(
      int port, List<MinimalHttpClient.Request> requests, int seed, long endNanos)
      throws Exception {
    Random random = new Random(seed);
    DoubleArrayList times = new DoubleArrayList();
    try (MinimalHttpClient httpClient = new MinimalHttpClient(port)) {
      while (System.nanoTime() < endNanos) {
        times.add(
            Stopwatch.measureOnce(
                () -> httpClient.sendRequest(requests.get(random.nextInt(requests.size())))));
      }
    }
    return times;
  }

  /** Moves an asset with SQL, and waits until a circle query finds it at its new location. */
  private static void moveAssetAndAwait(
      Connection registry, MinimalHttpClient httpClient, int number) throws Exception {
    double lng = -98.5 + number * 1e-5 + 1e-7;
    try (PreparedStatement move =
        registry.prepareStatement(
            "UPDATE ASSET_DETAIL SET lng = ?, lat = 39 WHERE asset_id = 'J-2'")) {
      move.setDouble(1, lng);
      move.executeUpdate();
    }
    do {
      Thread.sleep(5);
      httpClient.sendRequest(
          new MinimalHttpClient.Request("/api/circle?lat=39&radius_m=0.1&lng=" + lng));
    } while (!httpClient.getBodyText().contains("\"J-2\""));
  }

  private static Map<String, List<MinimalHttpClient.Request>> createRequests(QuerySampler sampler) {
    List<String> assetIds = sampler.samplePassageAssets(200);
    List<String> districts = sampler.findValvesByOutageSize(2000, 20);
    List<String> plant = List.of(sampler.findLargestSource());
    List<QuerySampler.Disc> largeDiscs =
        sampler.sampleDiscs((int) (sampler.graph.getSummary().assets() / 3), false, 1);
    List<QuerySampler.Disc> mediumDiscs =
        sampler.sampleDiscs(
            (int) Math.min(30_000, sampler.graph.getSummary().assets() / 3), true, 5);
    Map<String, List<MinimalHttpClient.Request>> requestsByName = new LinkedHashMap<>();
    requestsByName.put(
        "impact, 50", createGetRequests("/api/impact?id=%s", sampler.sampleByImpactSize(50, 200)));
    requestsByName.put("impact, 2,000", createGetRequests("/api/impact?id=%s", districts));
    requestsByName.put(
        "impact, 2,000, costs=registry",
        createGetRequests("/api/impact?costs=registry&id=%s", districts));
    requestsByName.put("impact, largest", createGetRequests("/api/impact?id=%s", plant));
    requestsByName.put(
        "impact, largest, drawn", createGetRequests("/api/impact?limit=100&draw=all&id=%s", plant));
    requestsByName.put(
        "impact, 2,000, as CSV", createGetRequests("/api/impact?format=csv&id=%s", districts));
    requestsByName.put(
        "impact, 2,000, as GeoJSON",
        createGetRequests("/api/impact?format=geojson&id=%s", districts));
    requestsByName.put("upstream", createGetRequests("/api/upstream?id=%s", assetIds));
    requestsByName.put(
        "circle, 80",
        sampler.sampleDiscs(80, false, 200).stream().map(disc -> disc.toRequest(false)).toList());
    requestsByName.put(
        "polygon, 80",
        sampler.sampleDiscs(80, true, 200).stream().map(disc -> disc.toRequest(true)).toList());
    requestsByName.put(
        "circle, a third of the network", List.of(largeDiscs.getFirst().toRequest(false)));
    requestsByName.put("outage, local", createGetRequests("/api/outage?id=%s", assetIds));
    requestsByName.put("outage, 2,000", createGetRequests("/api/outage?id=%s", districts));
    requestsByName.put("outage, largest", createGetRequests("/api/outage?id=%s", plant));
    requestsByName.put(
        "storm over a town, with its order",
        mediumDiscs.stream()
            .map(
                disc ->
                    new MinimalHttpClient.Request(
                        "/api/outage?order=true",
                        "{\"types\":[\"Pump\",\"TreatmentPlant\"],\"shape\":"
                            + disc.toGeoJson()
                            + "}"))
            .toList());
    requestsByName.put("isolate", createGetRequests("/api/isolate?id=%s", assetIds));
    requestsByName.put(
        "isolate, a district's inlet", createGetRequests("/api/isolate?id=%s", districts));
    requestsByName.put("isolate, largest", createGetRequests("/api/isolate?id=%s", plant));
    requestsByName.put(
        "path, 100 pipes",
        sampler.samplePaths(100, 20).stream()
            .map(
                endpoints ->
                    new MinimalHttpClient.Request(
                        "/api/path?from=" + endpoints.from() + "&to=" + endpoints.to()))
            .toList());
    requestsByName.put(
        "distances, 10 anywhere",
        List.of(
            new MinimalHttpClient.Request(
                "/api/distances",
                "{\"ids\":[\"" + String.join("\",\"", assetIds.subList(0, 10)) + "\"]}")));
    requestsByName.put(
        "criticality, top 100",
        List.of(new MinimalHttpClient.Request("/api/criticality?limit=100")));
    requestsByName.put("map, everything", List.of(new MinimalHttpClient.Request("/api/graph")));
    requestsByName.put("map, a third", createViewportRequests(largeDiscs));
    requestsByName.put("map, a town", createViewportRequests(mediumDiscs));
    requestsByName.put(
        "map, streets", createViewportRequests(sampler.sampleDiscs(2500, false, 20)));
    requestsByName.put("asset", createGetRequests("/api/asset?id=%s", assetIds));
    requestsByName.put("search, an id", createGetRequests("/api/search?limit=20&q=%s", assetIds));
    requestsByName.put(
        "search, a common name",
        createGetRequests("/api/search?limit=20&q=%s", List.of("penon", "mill+lane")));
    requestsByName.put(
        "search, an address",
        createGetRequests(
            "/api/search?limit=20&q=%s",
            List.of("147+mill+lane", "orchard+rd+12", "penon+7+zone+3")));
    // A small network has no district of 2,000.
    requestsByName.values().removeIf(List::isEmpty);
    return requestsByName;
  }

  private static List<MinimalHttpClient.Request> createGetRequests(
      String pattern, List<String> values) {
    return values.stream()
        .map(value -> new MinimalHttpClient.Request(pattern.formatted(value)))
        .toList();
  }

  private static List<MinimalHttpClient.Request> createViewportRequests(
      List<QuerySampler.Disc> discs) {
    return createGetRequests(
        "/api/graph?bbox=%s",
        discs.stream()
            .map(disc -> disc.toShape(false).getBounds())
            .map(box -> box.west() + "," + box.south() + "," + box.east() + "," + box.north())
            .toList());
  }

  private static void printRow(String name, double ms, String kilobytes) {
    System.out.printf("| %s | %s | %s |%n", name, Stopwatch.formatNumber(ms), kilobytes);
  }
}
