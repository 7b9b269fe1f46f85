package org.watergraph.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.RecordLists;
import org.watergraph.registry.Registry;
import org.watergraph.sync.RemoteGraph;
import org.watergraph.web.RawHttpConnection;

class ServeIT {
  @TempDir Path directory;

  private JarProcess startJar(String... args) throws IOException {
    return new JarProcess(directory, Map.of(), args);
  }

  private String runCommand(int status, String... args) throws IOException {
    try (JarProcess jar = startJar(args)) {
      assertThat(jar.awaitExitStatus()).as(jar.readOutput()).isEqualTo(status);
      assertThat(jar.readOutput()).doesNotContain("\tat ");
      return jar.readOutput();
    }
  }

  private static int countAssets(String url) {
    List<Object> assets = new ArrayList<>();
    new RemoteGraph(url, null).forEachAsset(assets::add);
    return assets.size();
  }

  @Test
  void replicatesImportsAndSurvivesAKilledOne() throws IOException {
    NetworkExporter.exportCsv(new NetworkGenerator(100_000, 1), directory.resolve("large"));
    NetworkExporter.exportCsv(RecordLists.createChain("a", 3), directory.resolve("small"));
    Path data = directory.resolve("data");
    try (JarProcess server = startJar("--port", "0")) {
      String url = server.awaitUrl();
      assertThat(countAssets(url)).isEqualTo(39);

      try (JarProcess killed = startJar("import", "large")) {
        await()
            .atMost(Duration.ofMinutes(2))
            .pollInterval(Duration.ofMillis(5))
            .until(() -> Files.size(data.resolve("registry.db-wal")) > 2_000_000);
        killed.close();
      }
      // The import is atomic. It nearly always rolls back, but the kill may follow the commit.
      ExternalSqlClient sql = ExternalSqlClient.forDirectory(data);
      int assetCount = sql.countRows("ASSET_DETAIL");
      assertThat(assetCount).isIn(39, 100_000);
      assertThat(sql.countRows("ASSET_FEEDS") == 55).isEqualTo(assetCount == 39);

      runCommand(0, "--data", "data", "import", "small", "--replace");
      await().atMost(Duration.ofMinutes(1)).until(() -> countAssets(url) == 3);
      sql.addPipe("loose", "a00000", "nowhere");
      assertThat(runCommand(1, "verify", "--url", url)).contains("pipe loose is dangling");
      sql.addAsset("nowhere", "Well", 1, 2);
      assertThat(runCommand(0, "verify", "--url", url)).contains("4 assets and 3 pipes");
    }
  }

  @Test
  void servesFilesFromATemporaryRegistryAndDeletesItOnShutdown() throws IOException {
    NetworkExporter.exportCsv(RecordLists.createChain("a", 3), directory.resolve("small"));
    Path configured = directory.resolve("configured.db");
    Map<String, String> settings = Map.of("SPRING_DATASOURCE_URL", "jdbc:sqlite:" + configured);
    try (JarProcess server = new JarProcess(directory, settings, "small", "--port=0")) {
      assertThat(countAssets(server.awaitUrl())).isEqualTo(3);
      assertGracefulShutdown(server);
    }
    assertThat(directory.toFile().list())
        .filteredOn(name -> !name.endsWith(".log"))
        .containsExactly("small");
  }

  /** The request stays active until its body is sent. */
  private static void assertGracefulShutdown(JarProcess server) throws IOException {
    int port = URI.create(server.awaitUrl()).getPort();
    String body = "{\"ids\": [\"a00000\"]}";
    try (RawHttpConnection events = new RawHttpConnection(port).sendHeaders("GET /api/events");
        RawHttpConnection activeRequest = new RawHttpConnection(port)) {
      assertThat(events.readHeaders().status()).isEqualTo(200);
      activeRequest.sendHeaders(
          "POST /api/names", "Content-Length: " + body.length(), "Expect: 100-continue");
      assertThat(activeRequest.readHeaders().status()).isEqualTo(100);

      server.sendSigterm();

      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> new RawHttpConnection(port).close())
                      .hasCauseInstanceOf(ConnectException.class));
      RawHttpConnection.Response reply = activeRequest.send(body).readResponse();
      assertThat(reply.status()).as(reply.body()).isEqualTo(200);
      assertThat(reply.parseJson().has("names")).isTrue();
      assertThat(server.awaitExitStatus()).as("ended by SIGTERM").isEqualTo(143);
    }
    assertThat(server.readOutput()).doesNotContain("WARN", "ERROR", "Exception");
  }

  @Test
  void failsStartupWithAHeapHintWhenOutOfMemory() throws IOException {
    NetworkExporter.exportCsv(new NetworkGenerator(100_000, 1), directory.resolve("large"));
    // Unlike JAVA_TOOL_OPTIONS, this overrides the command line.
    Map<String, String> smallHeap = Map.of("_JAVA_OPTIONS", "-Xmx16m");
    try (JarProcess server = new JarProcess(directory, smallHeap, "serve", "large", "--port=0")) {
      assertThat(server.awaitExitStatus()).as(server.readOutput()).isEqualTo(1);
      assertThat(server.readOutput())
          .containsPattern("Error: The network does not fit in a heap of 1. MB.*-Xmx")
          .doesNotContain("\tat ");
    }
  }

  @Test
  void reportsFailuresWithoutStackTraces() throws IOException {
    try (Registry registry = Registry.openEmbedded(directory.resolve("data"));
        ServerSocket boundSocket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      registry.replaceRecords(RecordLists.createChain("a", 2));
      assertThat(runCommand(1, "--port", "" + boundSocket.getLocalPort())).contains("is in use");
    }
    assertThat(runCommand(2, "srve")).contains("serve");
    assertThat(runCommand(1, "serve", "--crs", "EPSG:3089")).contains("--crs is for reading files");
    assertThat(runCommand(1, "verify")).contains("--url");
  }
}
