package org.watergraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.web.RawHttpConnection;
import tools.jackson.databind.JsonNode;

class IncidentDurabilityIT {
  private static final Map<String, String> ENVIRONMENT = Map.of("WATERGRAPH_TILES_URL", "off");

  @TempDir Path directory;

  private String runCommand(String... arguments) throws IOException {
    try (JarProcess command = new JarProcess(directory, ENVIRONMENT, arguments)) {
      assertThat(command.awaitExitStatus()).as(command.readOutput()).isZero();
      return command.readOutput();
    }
  }

  private JarProcess startServer(String dataDirectory) throws IOException {
    return new JarProcess(directory, ENVIRONMENT, "serve", "--port", "0", "--data", dataDirectory);
  }

  @Test
  void keepsFieldStateThroughKillExportAndReplace() throws IOException {
    try (JarProcess server = startServer("first")) {
      int port = URI.create(server.awaitUrl()).getPort();
      RawHttpConnection.post(port, "/api/incidents", "{\"pipes\": [\"L-17\"]}");
      String operation = "{\"id\": \"V-2\", \"action\": \"close\", \"user\": \"Crew 2\"}";
      assertThat(RawHttpConnection.post(port, "/api/incidents/1/operations", operation).status())
          .isEqualTo(200);
      // Closing the process kills it with SIGKILL.
    }
    runCommand("export", "exported", "--data", "first");
    assertThat(runCommand("import", "exported", "--data", "second"))
        .contains("0 errors, 0 warnings");

    NetworkExporter.exportCsv(new NetworkGenerator(10, 1), directory.resolve("other"));
    assertThat(runCommand("import", "other", "--replace", "--data", "second"))
        .contains("\"V-2\" is not in the imported network, but Crew 2 logged \"close\"");

    try (JarProcess server = startServer("second")) {
      JsonNode state =
          RawHttpConnection.get(URI.create(server.awaitUrl()).getPort(), "/api/field-state")
              .parseJson();
      assertThat(state.at("/valves/0/id").asString()).isEqualTo("V-2");
      assertThat(state.at("/valves/0/missing").asBoolean()).isTrue();
    }
  }
}
