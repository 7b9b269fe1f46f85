package org.watergraph.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.registry.Registry;

/**
 * Runs mixed queries and a stream of changes, on 100,000 assets in a heap of 256 MB. It fails on
 * any error, on heap growth, or on drift. Arguments: minutes (10), and the milliseconds that each
 * client pauses between queries (20).
 */
final class Soak {
  private static final int CLIENT_COUNT = 4;
  private static final int SAMPLE_COUNT = 10;
  private static final MinimalHttpClient.Request GLOBAL_QUERY =
      new MinimalHttpClient.Request("/api/circle?lng=0&lat=0&radius_deg=180");

  private final long endNanos;
  private final int pauseMs;
  private final int port;

  private Soak(Duration duration, int pauseMs, int port) {
    this.endNanos = System.nanoTime() + duration.toNanos();
    this.pauseMs = pauseMs;
    this.port = port;
  }

  public static void main(String[] args) throws Exception {
    Duration duration = Duration.ofMinutes(args.length > 0 ? Long.parseLong(args[0]) : 10);
    NetworkGenerator generator = new NetworkGenerator(100_000, 1);
    Path dataDirectory = Files.createTempDirectory("soak");
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      registry.replaceRecords(generator);
    }
    QuerySampler sampler = new QuerySampler(generator);
    List<MinimalHttpClient.Request> mix = createRequestMix(sampler);
    List<String> ids = sampler.samplePassageAssets(1000);
    JarLauncher launcher = new JarLauncher(dataDirectory, List.of("-Xmx256m"));
    try (JarLauncher.Server server = launcher.startServer();
        ExecutorService executor = Executors.newCachedThreadPool()) {
      Soak soak =
          new Soak(duration, args.length > 1 ? Integer.parseInt(args[1]) : 20, server.port());
      List<Future<Integer>> clients = new ArrayList<>();
      for (int seed = 0; seed < CLIENT_COUNT; seed++) {
        Random random = new Random(seed);
        clients.add(executor.submit(() -> soak.runClient(mix, random)));
      }
      Future<Integer> changes = executor.submit(() -> soak.streamChanges(dataDirectory, ids));
      Future<Integer> disconnects = executor.submit(soak::runDisconnectingClient);
      DoubleArrayList heapSamples = new DoubleArrayList();
      for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        Thread.sleep(duration.dividedBy(SAMPLE_COUNT));
        heapSamples.add(measureLiveHeapMb(server.process()));
        System.out.printf("%.1f MB live%n", heapSamples.getDouble(sample));
      }
      int responseCount = 0;
      for (Future<Integer> client : clients) {
        responseCount += client.get();
      }
      System.out.printf(
          "%,d answers, %,d changes, %,d clients that left%n",
          responseCount, changes.get(), disconnects.get());
      launcher.runCommand("verify", "--url", "http://127.0.0.1:" + server.port());
      System.out.print(Files.readString(dataDirectory.resolve("verify.log")));
      System.out.print(Files.readString(dataDirectory.resolve("serve.log")));
      // A sample may include a large response in progress, so compare the minimum of three.
      if (findMinimum(heapSamples.subList(7, 10)) > 1.1 * findMinimum(heapSamples.subList(1, 4))) {
        throw new IllegalStateException("The heap grew by more than a tenth");
      }
    } finally {
      FileSystemUtils.deleteRecursively(dataDirectory);
    }
  }

  private static List<MinimalHttpClient.Request> createRequestMix(QuerySampler sampler) {
    List<MinimalHttpClient.Request> mix = new ArrayList<>();
    List<String> targets = new ArrayList<>();
    for (String id : sampler.samplePassageAssets(100)) {
      for (String endpoint : List.of("impact", "outage", "isolate", "asset", "upstream")) {
        targets.add(endpoint + "?limit=100&id=" + id);
      }
    }
    for (String id : sampler.sampleByImpactSize(1000, 5)) {
      targets.add("impact?format=csv&id=" + id);
      targets.add("impact?draw=all&id=" + id);
      targets.add("path?from=" + sampler.findLargestSource() + "&to=" + id);
      targets.add("search?limit=10&q=" + id);
    }
    targets.addAll(List.of("graph", "status", "criticality?limit=20", "components?limit=20"));
    targets.forEach(target -> mix.add(new MinimalHttpClient.Request("/api/" + target)));
    for (QuerySampler.Disc disc : sampler.sampleDiscs(300, false, 50)) {
      mix.add(disc.toRequest(false));
      mix.add(disc.toRequest(true));
    }
    mix.add(
        new MinimalHttpClient.Request(
            "/api/gremlin", "{\"gremlin\": \"g.V().limit(1000).out().count()\"}"));
    mix.add(new MinimalHttpClient.Request("/actuator/prometheus"));
    mix.add(GLOBAL_QUERY);
    return mix;
  }

  private int runClient(List<MinimalHttpClient.Request> mix, Random random) throws Exception {
    int responseCount = 0;
    try (MinimalHttpClient client = new MinimalHttpClient(port)) {
      for (; sleepAndCheckRunning(pauseMs); responseCount++) {
        client.sendRequest(mix.get(random.nextInt(mix.size())));
      }
    }
    return responseCount;
  }

  /** Each transaction changes five rows, and keeps the network size constant. */
  private int streamChanges(Path dataDirectory, List<String> ids) throws Exception {
    Random random = new Random(1);
    int rows = 0;
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:sqlite:" + dataDirectory.resolve("registry.db") + "?busy_timeout=60000");
        Statement sql = connection.createStatement()) {
      for (int step = 0; sleepAndCheckRunning(5 * pauseMs); step++) {
        rows +=
            sql.executeUpdate(
                """
                BEGIN IMMEDIATE;
                UPDATE ASSET_DETAIL SET health = %3$s, lng = lng + (%3$s - 0.5) / 1000, name = 'Name %1$d'
                  WHERE asset_id = '%4$s';
                INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat)
                  SELECT 'new-%1$d', 'Hydrant', lng, lat FROM ASSET_DETAIL WHERE asset_id = '%4$s';
                INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES ('new-%1$d', '%4$s', 'new-%1$d');
                DELETE FROM ASSET_FEEDS WHERE pipe_id = 'new-%2$d';
                DELETE FROM ASSET_DETAIL WHERE asset_id = 'new-%2$d';
                COMMIT;
                """
                    .formatted(
                        step,
                        step - 100,
                        random.nextDouble(),
                        ids.get(random.nextInt(ids.size()))));
      }
    }
    return rows;
  }

  /** Requests event streams and large responses, and disconnects after the first byte. */
  private int runDisconnectingClient() throws Exception {
    int count = 0;
    for (; sleepAndCheckRunning(50 * pauseMs); count++) {
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
        String target = count % 2 == 0 ? "/api/events" : GLOBAL_QUERY.target() + "&format=csv";
        socket
            .getOutputStream()
            .write(
                ("GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n")
                    .getBytes(StandardCharsets.US_ASCII));
        if (socket.getInputStream().read() < 0) {
          throw new IOException("No answer to " + target);
        }
      }
    }
    return count;
  }

  private boolean sleepAndCheckRunning(int sleepMs) throws InterruptedException {
    Thread.sleep(sleepMs);
    return System.nanoTime() < endNanos;
  }

  /** A histogram counts only what survives a full collection. */
  private static double measureLiveHeapMb(Process server) throws IOException {
    Process jcmd = new ProcessBuilder("jcmd", "" + server.pid(), "GC.class_histogram").start();
    String histogram = new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Matcher total = Pattern.compile("Total\\s+\\d+\\s+(\\d+)").matcher(histogram);
    if (!total.find()) {
      throw new IOException(histogram);
    }
    return Long.parseLong(total.group(1)) / 1e6;
  }

  private static double findMinimum(List<Double> samples) {
    return samples.stream().min(Double::compare).orElseThrow();
  }
}
