package org.watergraph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.watergraph.registry.Registry;
import org.watergraph.service.IncidentBackupService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Replaces the registry's records with a backup's.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class RestoreCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "A backup, such as one that a replace wrote, or an export's incidents.jsonl.")
  private Path backupFile;

  @Mixin private DataOption data;

  @Override
  public Integer call() throws IOException {
    if (backupFile.toString().endsWith(".jsonl")) {
      try (IncidentBackupService incidents = data.openIncidents()) {
        incidents
            .restoreIncidents(backupFile, data.getRegistrySettings().getBackupDirectory())
            .ifPresent(RestoreCommand::printBackupFile);
      }
      System.err.println("Restored the incidents.");
      return 0;
    }
    System.err.println("Registry: " + data.getRegistrySettings().describeLocation());
    try (Registry registry = data.openRegistry()) {
      registry.getReplacer().restoreBackup(backupFile).ifPresent(RestoreCommand::printBackupFile);
    }
    System.err.println("Restored.");
    return 0;
  }

  static void printBackupFile(Path file) {
    System.err.println("The previous records are in " + file + ". The restore command loads them.");
  }
}
