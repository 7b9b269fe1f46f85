package org.watergraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.registry.ExternalSqlClient;

/** Which registry a command writes, and how what it overwrites is recovered. */
class ReplaceIT {
  @TempDir Path directory;

  @BeforeEach
  void writeNetwork() throws IOException {
    Files.writeString(
        directory.resolve("assets.csv"), "id,type,lng,lat\nR,Well,1,1\nV3,Valve,1,1.01\n");
  }

  @Test
  void reportsLossesAndRestoresTheBackup() throws IOException {
    assertThat(runCommand(0, Map.of(), "import assets.csv"))
        .contains("Registry: " + directory.toRealPath().resolve("data/registry.db"));
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(directory.resolve("data"));
    sql.updateAsset("V3", "status = 'closed'");
    sql.update("INSERT INTO ASSET_HISTORY (asset_id) VALUES ('V3'), ('removed')");
    String selectStatus = "SELECT status FROM ASSET_DETAIL WHERE asset_id = 'V3'";

    assertThat(runCommand(0, Map.of(), "import assets.csv --replace --dry-run --json"))
        .contains("\"history_discarded\" : 1", "\"V3\"");
    assertThat(directory.resolve("data/backups")).doesNotExist();

    String output = runCommand(0, Map.of(), "import assets.csv --replace");
    String backup = directory.resolve("data/backups").toFile().list()[0];
    assertThat(output)
        .contains(
            "opens 1 closed asset: V3", "discards 1 past event and keeps 1 past event", backup);
    assertThat(sql.queryForObject(selectStatus, String.class)).isEqualTo("open");
    assertThat(sql.countRows("ASSET_HISTORY")).isEqualTo(1);

    runCommand(0, Map.of(), "restore data/backups/" + backup);
    assertThat(sql.queryForObject(selectStatus, String.class)).isEqualTo("closed");
    assertThat(sql.countRows("ASSET_HISTORY")).isEqualTo(2);
  }

  @Test
  void rejectsADataOptionThatConflictsWithTheUrl() throws IOException {
    Map<String, String> environment =
        Map.of(
            "SPRING_DATASOURCE_URL",
            "jdbc:sqlite:production/registry.db",
            "WATERGRAPH_REGISTRY_OWNED",
            "true");
    runCommand(0, environment, "import assets.csv --data ./production");
    for (String command :
        List.of(
            "import assets.csv --replace",
            "restore backup.db",
            "export output",
            "dsbulk output",
            "generate --assets 9 output",
            "schema",
            "verify",
            "serve --port 0")) {
      assertThat(runCommand(1, environment, command + " --data scratch"))
          .contains("--data scratch conflicts with SPRING_DATASOURCE_URL");
    }
    assertThat(directory.resolve("scratch")).doesNotExist();
  }

  @Test
  void servesFilesWithoutContactingTheCluster() throws IOException {
    try (ServerSocketChannel cluster = ServerSocketChannel.open()) {
      cluster
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      Map<String, String> environment =
          Map.of(
              "WATERGRAPH_STORE", "cassandra",
              "RESEED", "1",
              "SPRING_CASSANDRA_CONTACT_POINTS", "127.0.0.1:" + cluster.socket().getLocalPort());
      try (JarProcess server =
          new JarProcess(directory, environment, "serve", "assets.csv", "--port", "0")) {
        server.awaitUrl();
        assertThat(server.readOutput()).contains("served from the memory store");
        assertThat(cluster.accept()).as("a connection to the cluster").isNull();
      }
    }
  }

  private String runCommand(int expectedStatus, Map<String, String> environment, String arguments)
      throws IOException {
    try (JarProcess jar = new JarProcess(directory, environment, arguments.split(" "))) {
      assertThat(jar.awaitExitStatus()).as(jar.readOutput()).isEqualTo(expectedStatus);
      return jar.readOutput();
    }
  }
}
