package org.watergraph.store;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.internal.core.config.typesafe.DefaultDriverConfigLoader;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.springframework.util.FileSystemUtils;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.cassandra.ClusterSettings;

/**
 * Cassandra nodes started by {@code scripts/cassandra.sh}, on free ports in a temporary directory.
 */
public final class LocalCassandra implements AutoCloseable {
  private static LocalCassandra shared;

  private final int nodeCount;
  private final Map<String, String> environment = new HashMap<>();
  private final Path directory;
  private final int port;
  private CqlSession session;

  /** {@code environment} is passed to the script, for example {@code CASSANDRA_HEAP}. */
  public LocalCassandra(int nodeCount, Map<String, String> environment) {
    this.nodeCount = nodeCount;
    try (ServerSocket client = bindFreePort();
        ServerSocket storage = bindFreePort()) {
      directory = Files.createTempDirectory("cassandra");
      port = client.getLocalPort();
      this.environment.put("CASSANDRA_STORAGE_PORT", "" + storage.getLocalPort());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.environment.put("CASSANDRA_PORT", "" + port);
    this.environment.put("CASSANDRA_DIR", directory.toString());
    this.environment.putAll(environment);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    startNodes();
  }

  /**
   * Returns the node that all tests in this JVM share. Each test class must use its own keyspace.
   */
  public static synchronized LocalCassandra getShared() {
    if (shared == null) {
      shared = new LocalCassandra(1, QueryHandlers.compileHandler("RecordingQueryHandler"));
    }
    return shared;
  }

  /** Returns settings for small test graphs. */
  public static ClusterSettings createSettings(String keyspace, int precision, boolean reseed) {
    return new ClusterSettings(keyspace, false, precision, reseed, "", 16, Duration.ofSeconds(10));
  }

  /** Opens a store without a mirror. Seeding it replaces the contents of {@code keyspace}. */
  public ClusterStore openClusterStore(String keyspace, int precision) {
    return new ClusterStore(openStore(createSettings(keyspace, precision, true)), 0, 0);
  }

  public CassandraStore openStore(ClusterSettings settings) {
    return new CassandraStore(this::openSession, settings);
  }

  /** Returns the environment variables that connect a server or a command to these nodes. */
  public Map<String, String> getServerEnvironment(String keyspace) {
    return Map.of(
        "WATERGRAPH_STORE",
        "cassandra",
        "SPRING_CASSANDRA_CONTACT_POINTS",
        "127.0.0.1:" + port,
        "SPRING_CASSANDRA_KEYSPACE_NAME",
        keyspace);
  }

  public int getPort() {
    return port;
  }

  /** Executes CQL in a session that no store uses. */
  public synchronized ResultSet executeCql(String statement, Object... values) {
    if (session == null) {
      session = openSession();
    }
    return session.execute(statement, values);
  }

  /** Starts the stopped nodes with their existing data. */
  public void startNodes() {
    runScript(environment, "start", "" + nodeCount);
  }

  /** Sends SIGKILL to {@code node}, which is numbered from 1. */
  public void killNode(int node) throws IOException {
    long pid = Long.parseLong(Files.readString(directory.resolve("node" + node + "/pid")).strip());
    ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
    while (isListening(node)) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  @Override
  public synchronized void close() {
    if (!Files.exists(directory)) {
      return;
    }
    try {
      if (session != null) {
        session.close();
      }
      for (int node = 1; node <= nodeCount; node++) {
        if (isListening(node)) {
          killNode(node);
        }
      }
      runScript(environment, "stop");
      FileSystemUtils.deleteRecursively(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the script and returns its output. */
  static String runScript(Map<String, String> environment, String... arguments) {
    ProcessBuilder command = new ProcessBuilder("bash", "scripts/cassandra.sh");
    command.command().addAll(List.of(arguments));
    command.environment().putAll(environment);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException(output);
      }
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Uses the production driver settings, with a longer request timeout for a loaded machine. */
  static CqlSession openSession(InetSocketAddress node) {
    Config settings =
        ConfigFactory.parseString("datastax-java-driver.basic.request.timeout = 30 seconds")
            .withFallback(ConfigFactory.parseResources("settings/driver.conf"))
            .withFallback(ConfigFactory.defaultReferenceUnresolved())
            .resolve();
    return CqlSession.builder()
        .addContactPoint(node)
        .withConfigLoader(
            new DefaultDriverConfigLoader(() -> settings.getConfig("datastax-java-driver"), false))
        .build();
  }

  private CqlSession openSession() {
    return openSession(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  private boolean isListening(int node) {
    try (Socket socket = new Socket("127.0.0." + node, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  private static ServerSocket bindFreePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }
}
