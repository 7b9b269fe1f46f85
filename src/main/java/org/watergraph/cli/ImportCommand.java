package org.watergraph.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.registry.Registry;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.service.ImportService;
import org.watergraph.service.ImportService.Mode;
import org.watergraph.service.IncidentBackupService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Loads files into the registry, all or nothing.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ImportCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "CSV, EPANET INP, GeoJSON, Shapefile or GeoPackage; or directories or zips of them.")
  private List<Path> files;

  @Mixin private DataOption data;

  @Option(
      names = "--replace",
      description = "Replaces the registry's records, after writing a backup of them.")
  private boolean replace;

  @Option(
      names = "--merge",
      description = "Adds to the registry, and updates what has the same id.")
  private boolean merge;

  @Option(
      names = "--refresh",
      description =
          "Takes the files as the whole network: adds, updates and removes, after writing a backup.")
  private boolean refresh;

  @Option(names = "--dry-run", description = "Prints the report and changes nothing.")
  private boolean dryRun;

  @Mixin private ImportOptionsMixin options;

  @Override
  public void run() {
    if ((replace && merge) || (refresh && (replace || merge))) {
      throw InvalidRequestException.forBadInput("Choose one of --refresh, --replace and --merge.");
    }
    RegistrySettings settings = data.getRegistrySettings();
    System.err.println("Registry: " + settings.describeLocation());
    boolean isMissing = settings.getFile().filter(Files::notExists).isPresent();
    ImportService.Request request =
        options.createRequest(
            files,
            refresh ? Mode.REFRESH : merge ? Mode.MERGE : replace ? Mode.REPLACE : Mode.INITIAL);
    if (dryRun && !merge && (!(replace || refresh) || isMissing)) {
      ImportService.validateFiles(request, options.createListener());
      return;
    }
    try (Registry registry = dryRun ? data.openExistingRegistry() : new Registry(settings);
        IncidentBackupService incidents = data.openIncidents()) {
      new ImportService(registry, incidents)
          .importFiles(request, dryRun, options.createListener())
          .ifPresent(RestoreCommand::printBackupFile);
    }
    if (!dryRun) {
      System.err.println("Imported.");
    }
  }
}
