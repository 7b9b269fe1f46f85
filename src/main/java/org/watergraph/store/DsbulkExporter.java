package org.watergraph.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.env.Environment;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.replication.GraphProjection;
import org.watergraph.store.cassandra.DsbulkFileWriter;

/** Exports a graph for bulk loading, for networks too large to seed through the server. */
public final class DsbulkExporter {
  private DsbulkExporter() {}

  /** Writes the files for the configured cluster, and returns the commands that load them. */
  public static List<String> exportFiles(
      GraphProjection projection, Environment environment, Path directory) throws IOException {
    StoreSettings settings = StoreSettings.fromEnvironment(environment);
    if (settings.name().equals("memory")) {
      throw InvalidRequestException.forBadInput(
          "Set WATERGRAPH_STORE to cassandra or dse: their tables differ");
    }
    List<String> commands = new ArrayList<>(List.of("cqlsh -f schema.cql"));
    for (String table : DsbulkFileWriter.writeFiles(projection, settings.cluster(), directory)) {
      commands.add(
          "dsbulk load -c json -cl LOCAL_QUORUM -maxErrors 0 -k %s -t %s -url %s.json"
              .formatted(settings.cluster().keyspace(), table, table));
    }
    return commands;
  }
}
