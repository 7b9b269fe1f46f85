package org.watergraph.web.page;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged application, serving a data directory on a free port. */
public final class ServerProcess implements AutoCloseable {
  private static final Pattern READY_PATTERN = Pattern.compile("ready at (http\\S+)");

  private final Path dataDirectory;
  private final Path logFile;
  private final Process process;

  /**
   * Starts it, and returns at once.
   *
   * @param tiles {@code off} or a mock on loopback: nothing here may call a real tile host. With
   *     null the default applies, and the test must abort tile requests in the browser.
   */
  public ServerProcess(Path dataDirectory, String tiles, String jvmOption) throws IOException {
    this.dataDirectory = dataDirectory;
    logFile = dataDirectory.resolve("server.log");
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(List.of(jvmOption, "-jar", "target/watergraph.jar", "serve"));
    builder.command().addAll(List.of("--data", dataDirectory.toString(), "--port", "0"));
    builder.environment().compute("WATERGRAPH_TILES_URL", (name, inherited) -> tiles);
    process = builder.redirectErrorStream(true).redirectOutput(logFile.toFile()).start();
  }

  /** Waits until the server is ready, and returns its URL. */
  public String awaitUrl() throws IOException {
    await()
        .atMost(Duration.ofMinutes(10))
        .until(() -> !process.isAlive() || READY_PATTERN.matcher(Files.readString(logFile)).find());
    Matcher ready = READY_PATTERN.matcher(Files.readString(logFile));
    if (!ready.find()) {
      throw new IllegalStateException("The server stopped:\n" + Files.readString(logFile));
    }
    return ready.group(1);
  }

  /** Changes the registry in one transaction, as another system would. */
  void executeSql(String... statements) throws SQLException {
    String url = "jdbc:sqlite:" + dataDirectory.resolve("registry.db") + "?busy_timeout=30000";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      for (String sql : statements) {
        statement.execute(sql);
      }
      statement.execute("COMMIT");
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
