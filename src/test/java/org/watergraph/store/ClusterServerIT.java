package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.registry.Registry;

/** Runs the jar on a cluster through {@code entrypoint.sh}, as the container does. */
class ClusterServerIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final LocalCassandra node = LocalCassandra.getShared();
  private final List<Process> processes = new ArrayList<>();

  @TempDir Path dataDirectory;
  private int port;

  @BeforeEach
  void choosePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
  }

  @AfterEach
  void stopProcesses() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Test
  void restartsSeedAfterServerIsKilled() throws Exception {
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      registry.replaceRecords(new NetworkGenerator(8000, 1));
    }
    Process firstServer = startEntrypoint("serve");
    await()
        .atMost(TIMEOUT)
        .pollInterval(Duration.ofMillis(20))
        .ignoreExceptions()
        .until(() -> node.executeCql("SELECT id FROM server.asset LIMIT 1").one() != null);
    firstServer.destroyForcibly().waitFor();
    assertThat(startEntrypoint("verify").waitFor()).as("there is no whole graph").isNotZero();
    assertThat(startEntrypoint("ready").waitFor()).isNotZero();

    Process server = startEntrypoint("serve");
    await()
        .atMost(TIMEOUT)
        .pollInterval(Duration.ofMillis(500))
        .until(() -> startEntrypoint("ready").waitFor() == 0);
    assertThat(startEntrypoint("verify").waitFor())
        .as(Files.readString(dataDirectory.resolve("log")))
        .isZero();

    server.destroy();
    assertThat(server.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)).isTrue();
    assertThat(startEntrypoint("ready").waitFor()).as("the signal reached the JVM").isNotZero();
  }

  private Process startEntrypoint(String command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("bash", "entrypoint.sh", command);
    builder.environment().putAll(node.getServerEnvironment("server"));
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                Path.of(System.getProperty("java.home"), "bin")
                    + File.pathSeparator
                    + System.getenv("PATH"),
                "JAVA_OPTS",
                "-Xmx256m -XX:TieredStopAtLevel=1",
                "SERVER_PORT",
                "" + port,
                "WATERGRAPH_JAR",
                "target/watergraph.jar",
                "WATERGRAPH_DATA",
                dataDirectory.toString(),
                "WATERGRAPH_MIRROR",
                "false",
                "WATERGRAPH_CLUSTER_LEASE",
                "5",
                // A parallelism of 1 slows the seed enough to kill it while it is in progress.
                "WATERGRAPH_CLUSTER_PARALLELISM",
                processes.isEmpty() ? "1" : "16"));
    builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(dataDirectory.resolve("log").toFile()));
    processes.add(builder.start());
    return processes.getLast();
  }
}
