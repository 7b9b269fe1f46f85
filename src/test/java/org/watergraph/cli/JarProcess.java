package org.watergraph.cli;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged jar in a separate process, run in a directory outside the checkout. */
public final class JarProcess implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("is ready at (\\S+)\\R");

  private final Process process;
  private final Path log;

  public JarProcess(Path directory, Map<String, String> environment, String... args)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-Djava.io.tmpdir=" + directory,
                "-jar",
                Path.of("target", "watergraph.jar").toAbsolutePath().toString()));
    command.addAll(List.of(args));
    log = Files.createTempFile(directory, "output", ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  public String readOutput() throws IOException {
    return Files.readString(log);
  }

  /** Waits for a server to be ready. */
  public String awaitUrl() throws IOException {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !process.isAlive() || READY.matcher(readOutput()).find());
    Matcher ready = READY.matcher(readOutput());
    if (!ready.find()) {
      throw new AssertionError(readOutput());
    }
    return ready.group(1);
  }

  public int awaitExitStatus() {
    await().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive());
    return process.exitValue();
  }

  /** Sends SIGTERM, and returns at once. */
  void sendSigterm() {
    process.destroy();
  }

  public void stop() {
    sendSigterm();
    awaitExitStatus();
  }

  /** As {@code kill -9}. */
  @Override
  public void close() {
    process.destroyForcibly();
    awaitExitStatus();
  }
}
