package org.watergraph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.operations.OperationsProperties;
import org.watergraph.registry.Registry;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.service.IncidentBackupService;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --data} option, which selects a command's registry. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class DataOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "The embedded registry's directory (default: data). Refused if SPRING_DATASOURCE_URL names another registry.")
  private @Nullable Path dataDirectory;

  /** Opens the configured registry, and creates it if it does not exist. */
  Registry openRegistry() {
    return new Registry(getRegistrySettings());
  }

  /** Opens the registry for reading. A mistyped directory is an error, not an empty registry. */
  Registry openExistingRegistry() {
    RegistrySettings settings = getRegistrySettings();
    settings
        .getFile()
        .filter(Files::notExists)
        .ifPresent(
            file -> {
              throw InvalidRequestException.forBadInput(
                  "There is no registry at " + file + ". Check --data.");
            });
    return Registry.openForReading(settings);
  }

  /** Loads the settings that a server would, without an application context. */
  ConfigurableEnvironment loadEnvironment() {
    StandardEnvironment environment = new StandardEnvironment();
    environment.getPropertySources().addFirst(new MapPropertySource("options", toProperties()));
    ConfigDataEnvironmentPostProcessor.applyTo(environment);
    RootCommand root = (RootCommand) command.root().userObject();
    new SettingNameValidator(root.getApplicationClass()).validateNames(environment);
    if (dataDirectory != null) {
      requireSameRegistry(dataDirectory, RegistrySettings.fromEnvironment(environment));
    }
    return environment;
  }

  IncidentBackupService openIncidents() {
    return new IncidentBackupService(OperationsProperties.openDatabase(loadEnvironment()));
  }

  RegistrySettings getRegistrySettings() {
    return RegistrySettings.fromEnvironment(loadEnvironment());
  }

  /** Validates the option for a command that opens no registry, so that a script fails early. */
  void checkUrlConflict() {
    if (dataDirectory != null) {
      loadEnvironment();
    }
  }

  private static void requireSameRegistry(Path directory, RegistrySettings configured) {
    Path expected = RegistrySettings.forEmbedded(directory).getFile().orElseThrow();
    if (configured.getFile().filter(file -> isSameFile(file, expected)).isEmpty()) {
      throw InvalidRequestException.forBadInput(
          "--data %s conflicts with SPRING_DATASOURCE_URL, which names the registry %s. Omit --data, or unset the variable."
              .formatted(directory, configured.describeLocation()));
    }
  }

  private static boolean isSameFile(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException notCreatedYet) {
      return first.toAbsolutePath().normalize().equals(second.toAbsolutePath().normalize());
    }
  }

  /** Returns the option as Spring properties, in a mutable map. */
  Map<String, Object> toProperties() {
    Map<String, Object> settings = new HashMap<>();
    if (dataDirectory != null) {
      settings.put("watergraph.data", dataDirectory.toString());
    }
    return settings;
  }
}
