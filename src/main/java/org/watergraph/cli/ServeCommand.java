package org.watergraph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.util.FileSystemUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.registry.Registry;
import org.watergraph.service.ImportService;
import org.watergraph.service.IncidentBackupService;
import org.watergraph.sync.ReplicationService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Serves the map and the API.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
final class ServeCommand implements Callable<Integer> {
  @ParentCommand private RootCommand root;
  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Files or directories to serve from a temporary registry, as import reads them.")
  private List<Path> files = new ArrayList<>();

  @Mixin private DataOption data;

  @Option(
      names = "--address",
      paramLabel = "ADDRESS",
      description = "The address to listen on (default: 127.0.0.1).")
  private @Nullable String address;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to listen on (default: 8200).")
  private @Nullable Integer port;

  @Mixin private ImportOptionsMixin importOptions;

  private volatile @Nullable ConfigurableApplicationContext server;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Environment environment =
        data.loadEnvironment(); // rejects a misspelt setting before anything starts
    Map<String, Object> settings = data.toProperties();
    if (address != null) {
      settings.put("server.address", address);
    }
    if (port != null) {
      if (port < 0 || port > 65_535) {
        throw InvalidRequestException.forBadInput("--port must be from 0 to 65535");
      }
      settings.put("server.port", port);
    }
    if (files.isEmpty()) {
      rejectImportOptions();
    } else {
      if (!environment.getProperty("watergraph.store", "").strip().matches("(?i)(memory)?")) {
        System.err.println("WATERGRAPH_STORE is not used: files are served from the memory store.");
      }
      settings.putAll(createTemporaryRegistry());
    }
    ConfigurableApplicationContext context =
        SpringApplication.run(root.getApplicationClass(), toArguments(settings));
    server = context;
    awaitGraph(context.getBean(GraphStore.class), context.getBean(ReplicationService.class));
    System.out.println("WaterGraph is ready at " + getServerUrl(context.getEnvironment()));
    // Blocks until a signal ends the process; a shutdown hook cleans up.
    Thread.currentThread().join();
    return 0;
  }

  private void rejectImportOptions() {
    for (OptionSpec option :
        Objects.requireNonNull(command.mixins().get("importOptions")).options()) {
      if (command.commandLine().getParseResult().hasMatchedOption(option)) {
        throw InvalidRequestException.forBadInput(
            option.longestName() + " is for reading files, and none is named.");
      }
    }
  }

  /** Imports the files, and returns the settings that serve them in place of any other registry. */
  private Map<String, Object> createTemporaryRegistry() throws IOException {
    Path directory = Files.createTempDirectory("watergraph-registry");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> deleteTemporaryRegistry(directory)));
    String location;
    try (Registry registry = Registry.openEmbedded(directory);
        IncidentBackupService incidents =
            new IncidentBackupService(OperationsDatabase.openEmbedded(directory))) {
      System.err.println("Registry: " + registry.describeLocation() + " (temporary)");
      new ImportService(registry, incidents)
          .importFiles(
              importOptions.createRequest(files, ImportService.Mode.INITIAL),
              false,
              importOptions.createListener());
      location = registry.describeLocation();
    }
    return Map.of(
        "watergraph.data",
        directory,
        "spring.datasource.url",
        "",
        "spring.datasource.hikari.jdbc-url",
        "jdbc:sqlite:" + location,
        // A keyspace belongs to one registry. This one would overwrite or lock out the real one's.
        "watergraph.store",
        "memory",
        // Field state belongs to one registry too.
        "watergraph.operations.url",
        "",
        "watergraph.operations.temporary",
        true,
        "watergraph.registry.owned",
        true,
        "watergraph.registry.demo",
        false,
        // If Spring's hook closed the server first, ours would not wait for active requests.
        "spring.main.register-shutdown-hook",
        false);
  }

  private void deleteTemporaryRegistry(Path directory) {
    ConfigurableApplicationContext running = server;
    if (running != null) {
      running.close();
    }
    FileSystemUtils.deleteRecursively(directory.toFile());
  }

  /** Blocks until {@code store} is ready, or {@code replication} reports a permanent failure. */
  private static void awaitGraph(GraphStore store, ReplicationService replication)
      throws InterruptedException {
    while (!store.isReady()) {
      Optional<String> failure = replication.getPermanentFailure();
      if (failure.isPresent()) {
        throw new ServiceUnavailableException(failure.get());
      }
      Thread.sleep(50);
    }
  }

  private static String[] toArguments(Map<String, Object> settings) {
    return settings.entrySet().stream()
        .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
        .toArray(String[]::new);
  }

  private static String getServerUrl(Environment environment) {
    String host = environment.getProperty("server.address", "localhost");
    return "http://%s:%s"
        .formatted(
            host.contains(":") ? "[" + host + "]" : host,
            environment.getProperty("local.server.port"));
  }
}
