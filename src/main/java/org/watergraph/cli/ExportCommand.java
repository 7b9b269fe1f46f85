package org.watergraph.cli;

import java.nio.file.Path;
import java.util.List;
import org.watergraph.ingest.export.InpExporter;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.Registry;
import org.watergraph.service.IncidentBackupService;
import org.watergraph.simulation.network.DataGap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes the registry as files that import as the same.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ExportCommand implements Runnable {
  enum Format {
    CSV,
    GEOJSON,
    INP
  }

  @Parameters(
      paramLabel = "DIR",
      description =
          "The directory to write to. An earlier export in it is replaced, unless it was edited.")
  private Path outputDirectory;

  @Mixin private DataOption data;

  @Option(
      names = "--format",
      defaultValue = "csv",
      description = "csv (the default), geojson, or inp for EPANET.")
  private Format format;

  @Override
  public void run() {
    if (format == Format.INP) {
      exportModel();
    } else {
      exportRecords();
    }
    System.err.println("Exported to " + outputDirectory + ".");
  }

  private void exportModel() {
    try (Registry registry = data.openExistingRegistry()) {
      RecordStream records = ProgressReporter.trackProgress("Exporting", registry.readRecords());
      List<DataGap> estimated = InpExporter.exportInp(records, outputDirectory);
      if (!estimated.isEmpty()) {
        System.err.println("Estimated " + InpExporter.formatGaps(estimated) + ".");
      }
    }
  }

  private void exportRecords() {
    try (Registry registry = data.openExistingRegistry();
        IncidentBackupService incidents = data.openIncidents()) {
      RecordStream records = ProgressReporter.trackProgress("Exporting", registry.readRecords());
      NetworkExporter.exportRecords(
          records, outputDirectory, format == Format.GEOJSON, incidents.exportIncidents());
    }
  }
}
