package org.watergraph.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the packaged jar in a child JVM with {@code jvmOptions}. */
record JarLauncher(Path dataDirectory, List<String> jvmOptions) {
  /** A running server. */
  record Server(Process process, int port, double readyMs) implements AutoCloseable {
    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  /** Runs a command to completion, and returns the elapsed milliseconds. */
  double runCommand(String... command) throws Exception {
    return Stopwatch.measureOnce(
        () -> {
          if (startProcess(command).waitFor() != 0) {
            throw new IllegalStateException(Files.readString(getLogFile(command[0])));
          }
        });
  }

  Server startServer() throws Exception {
    int port = findFreePort();
    long start = System.nanoTime();
    Process process = startProcess("serve", "--port", Integer.toString(port));
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    while (!isReady(port)) {
      if (!process.isAlive()) {
        throw new IllegalStateException(Files.readString(getLogFile("serve")));
      }
      Thread.sleep(50);
    }
    return new Server(process, port, (System.nanoTime() - start) / 1e6);
  }

  static int findFreePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private Process startProcess(String... command) throws IOException {
    List<String> commandLine = new ArrayList<>(List.of("java"));
    commandLine.addAll(jvmOptions);
    commandLine.addAll(List.of("-jar", "target/watergraph.jar"));
    commandLine.addAll(List.of(command));
    commandLine.addAll(List.of("--data", dataDirectory.toString()));
    Files.createDirectories(dataDirectory);
    return new ProcessBuilder(commandLine)
        .redirectErrorStream(true)
        .redirectOutput(getLogFile(command[0]).toFile())
        .start();
  }

  private Path getLogFile(String command) {
    return dataDirectory.resolve(command + ".log");
  }

  private static boolean isReady(int port) {
    try (MinimalHttpClient client = new MinimalHttpClient(port)) {
      return client.sendRequest(new MinimalHttpClient.Request("/actuator/health/readiness")) > 0;
    } catch (IOException | RuntimeException notReady) {
      return false;
    }
  }
}
