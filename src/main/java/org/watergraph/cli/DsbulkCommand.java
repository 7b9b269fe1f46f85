package org.watergraph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.watergraph.registry.Registry;
import org.watergraph.store.DsbulkExporter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "dsbulk",
    description =
        "Writes the graph as files for DataStax Bulk Loader to load into an empty keyspace.")
final class DsbulkCommand implements Callable<Integer> {
  @Mixin private DataOption data = new DataOption();

  @Parameters(paramLabel = "DIR", description = "The directory to write.")
  private Path outputDirectory = Path.of("");

  @Override
  public Integer call() throws IOException {
    try (Registry registry = data.openExistingRegistry()) {
      List<String> commands =
          DsbulkExporter.exportFiles(
              registry.openProjection(), data.loadEnvironment(), outputDirectory);
      System.out.println("# With every server stopped, and the cluster's address added to each:");
      System.out.println("cd '" + outputDirectory.toString().replace("'", "'\\''") + "' &&");
      System.out.println(String.join(" &&\n", commands));
    }
    return 0;
  }
}
