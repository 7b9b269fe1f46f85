package org.watergraph.cli;

import java.nio.file.Path;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.ingest.export.NetworkExporter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Writes a realistic synthetic network as CSV files.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class GenerateCommand implements Runnable {
  private static final long MAX_ASSETS = 100_000_000;

  @Mixin private DataOption data;

  @Option(names = "--assets", required = true, paramLabel = "N", description = "How many assets.")
  private long assetCount;

  @Option(names = "--seed", description = "The same seed gives the same network (default: 1).")
  private long seed = 1;

  @Parameters(
      paramLabel = "DIR",
      description = "The directory to write to. It must not hold a network yet.")
  private Path outputDirectory;

  @Override
  public void run() {
    data.checkUrlConflict();
    if (assetCount < 1 || assetCount > MAX_ASSETS) {
      throw InvalidRequestException.forBadInput("--assets must be from 1 to " + MAX_ASSETS);
    }
    if (NetworkExporter.findExportFile(outputDirectory) != null) {
      throw InvalidRequestException.forBadInput(
          outputDirectory + " already holds a network. Name another directory.");
    }
    NetworkExporter.exportCsv(
        ProgressReporter.trackProgress("Generating", new NetworkGenerator(assetCount, seed)),
        outputDirectory);
    System.err.printf(
        "Wrote a synthetic network of %,d assets to %s%n", assetCount, outputDirectory);
  }
}
