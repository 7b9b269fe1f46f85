package org.watergraph.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The baseline: a PostgreSQL server with PostGIS and pgRouting, on loopback. */
final class Postgis implements AutoCloseable {
  /** Omits the ordering by depth, which would slow the recursive query. */
  static final String IMPACT =
      """
      WITH RECURSIVE start AS (SELECT n FROM asset WHERE id = ?),
      down(n) AS (SELECT n FROM start UNION SELECT target FROM down JOIN pipe ON source = down.n AND carries)
      SELECT json_build_object('downstream', json_agg(id), 'count', count(*), 'value', sum(cost))
      FROM down JOIN asset USING (n) WHERE n <> (SELECT n FROM start)""";

  /** A box and a haversine, which is quicker here than ST_DWithin on geography. */
  static final String CIRCLE =
      """
      SELECT json_build_object('count', count(*), 'assets', json_agg(hit)) FROM (
        SELECT id, type, lng, lat, health FROM asset WHERE geom && ST_MakeEnvelope(?, ?, ?, ?, 4326)
        AND sin(radians(lat - ?) / 2) ^ 2 + ? * cos(radians(lat)) * sin(radians(lng - ?) / 2) ^ 2 <= ?) hit""";

  static final String POLYGON =
      """
      SELECT json_build_object('count', count(*), 'assets', json_agg(hit)) FROM (
        SELECT id, type, lng, lat, health FROM asset
        WHERE ST_Intersects((SELECT ST_GeomFromGeoJSON(?::text)), geom)) hit""";

  static final String PATH =
      """
      SELECT json_build_object('assets', json_agg(a.id ORDER BY seq), 'pipes', json_agg(p.id ORDER BY seq),
        'length_m', sum(step.cost), 'geometry', ST_AsGeoJSON(ST_MakeLine(a.geom ORDER BY seq))::json)
      FROM pgr_dijkstra(
        'SELECT n AS id, source, target, length_m AS cost,
           CASE WHEN two_way THEN length_m ELSE -1 END AS reverse_cost FROM pipe WHERE carries',
        (SELECT n FROM asset WHERE id = ?), (SELECT n FROM asset WHERE id = ?)) step
      JOIN asset a ON a.n = step.node::int LEFT JOIN pipe p ON p.n = step.edge::int""";

  static final String OUTAGE =
      """
      WITH RECURSIVE failed AS (SELECT n FROM asset WHERE id = ?),
      still(n) AS (SELECT n FROM supply WHERE NOT tank
        UNION SELECT target FROM still JOIN run ON source = n WHERE target <> (SELECT n FROM failed)),
      lost AS (SELECT n FROM fed EXCEPT SELECT n FROM still EXCEPT SELECT n FROM failed),
      stored(n) AS (SELECT n FROM supply JOIN lost USING (n) WHERE tank
        UNION SELECT target FROM stored JOIN run ON source = stored.n WHERE target IN (SELECT n FROM lost))
      SELECT json_build_object(
        'dry', (SELECT json_agg(id) FROM asset WHERE n IN (SELECT n FROM lost EXCEPT SELECT n FROM stored)),
        'on_storage', (SELECT json_agg(id) FROM stored JOIN asset USING (n)))""";

  private static final String SERVER_OPTIONS =
      "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c shared_buffers=4GB -c work_mem=512MB"
          + " -c maintenance_work_mem=1GB -c effective_cache_size=12GB -c random_page_cost=1.1 -c jit=off"
          + " -c max_wal_size=8GB -c wal_level=minimal -c max_wal_senders=0";

  private final Path workingDirectory = Files.createTempDirectory("postgis");
  private final int port = JarLauncher.findFreePort();
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Connection connection;

  Postgis() throws Exception {
    if (isRoot()) {
      runProcess(workingDirectory, List.of("chown", "postgres", workingDirectory.toString()), "");
    }
    runServerCommand("initdb", "-A", "trust", "-U", "race", "-E", "UTF8", "--locale=C");
    runServerCommand("pg_ctl", "start", "-w", "-l", "log", "-o", SERVER_OPTIONS + " -p " + port);
    runPsql(workingDirectory, "CREATE EXTENSION pgrouting CASCADE;");
    connection =
        DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=race&prepareThreshold=1");
  }

  /**
   * Loads and indexes the canonical files in {@code directory}, and returns the elapsed
   * milliseconds.
   */
  double loadCsvFiles(Path directory) throws Exception {
    String script =
        readResource("postgis-load.sql")
            .replace("@ASSET_COLUMNS@", readColumnDefinitions(directory.resolve("assets.csv")))
            .replace("@PIPE_COLUMNS@", readColumnDefinitions(directory.resolve("pipes.csv")));
    double elapsedMs = Stopwatch.measureOnce(() -> runPsql(directory, script));
    runPsql(directory, readResource("postgis-prepare.sql") + "CHECKPOINT;");
    return elapsedMs;
  }

  /** Executes a prepared statement and reads its complete result. */
  byte[] executeQuery(String sql, Object... parameters) {
    try {
      if (!statements.containsKey(sql)) {
        statements.put(sql, connection.prepareStatement(sql));
      }
      PreparedStatement statement = statements.get(sql);
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      try (ResultSet result = statement.executeQuery()) {
        result.next();
        return result.getBytes(1);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Selects one generic plan per statement, or a custom plan per execution. */
  void setGenericPlan(boolean generic) {
    executeQuery(
        "SELECT set_config('plan_cache_mode', ?, false)",
        generic ? "force_generic_plan" : "force_custom_plan");
  }

  @Override
  public void close() throws IOException, SQLException {
    connection.close();
    runServerCommand("pg_ctl", "stop", "-m", "immediate");
    FileSystemUtils.deleteRecursively(workingDirectory);
  }

  private void runPsql(Path directory, String script) throws IOException {
    runProcess(
        directory,
        List.of(
            "psql",
            "-qX",
            "-v",
            "ON_ERROR_STOP=1",
            "-h",
            "127.0.0.1",
            "-p",
            "" + port,
            "-U",
            "race",
            "postgres"),
        script);
  }

  private void runServerCommand(String program, String... arguments) throws IOException {
    // PostgreSQL will not run as root.
    List<String> command =
        new ArrayList<>(isRoot() ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.addAll(
        List.of(
            System.getenv().getOrDefault("PG_BIN", "/usr/lib/postgresql/15/bin") + "/" + program,
            "-D",
            "data"));
    command.addAll(List.of(arguments));
    runProcess(workingDirectory, command, "");
  }

  private static void runProcess(Path directory, List<String> command, String input)
      throws IOException {
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command + ": " + errors);
    }
  }

  private static String readColumnDefinitions(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return '"'
          + lines.findFirst().orElseThrow().replace("\uFEFF", "").replace(",", "\" text, \"")
          + "\" text";
    }
  }

  private static String readResource(String name) throws IOException {
    try (InputStream in = Postgis.class.getResourceAsStream("/bench/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }
}
