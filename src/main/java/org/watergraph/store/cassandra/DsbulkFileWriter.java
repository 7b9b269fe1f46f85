package org.watergraph.store.cassandra;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.replication.GraphProjection;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes the rows of a seed as files for DataStax Bulk Loader: {@code schema.cql}, and one JSON
 * Lines file per table. JSON preserves any id, which dsbulk's CSV does not by default. {@code
 * graph_state.json} holds the row counts that an instance requires before it serves the graph.
 */
public final class DsbulkFileWriter implements CqlRowMapper.Sink {
  private final ClusterSettings settings;
  private final Map<CqlTable, Writer> files = new EnumMap<>(CqlTable.class);
  private final Map<CqlTable, List<String>> columns = new EnumMap<>(CqlTable.class);

  private DsbulkFileWriter(ClusterSettings settings) {
    this.settings = settings;
  }

  /** Returns the table names, in load order. */
  public static List<String> writeFiles(
      GraphProjection projection, ClusterSettings settings, Path directory) throws IOException {
    if (settings.replication().isEmpty()) {
      throw InvalidRequestException.forBadInput(
          "Set WATERGRAPH_CLUSTER_REPLICATION, to dc1:3 say, so that schema.cql can create the keyspace");
    }
    Files.createDirectories(directory);
    List<String> schema = new ArrayList<>(KeyspaceSchema.getCreateStatements(settings).values());
    schema.addFirst(KeyspaceSchema.getKeyspaceStatement(settings, settings.replication()));
    Files.write(directory.resolve("schema.cql"), schema.stream().map(cql -> cql + ";").toList());

    DsbulkFileWriter writer = new DsbulkFileWriter(settings);
    try {
      writer.openFiles(directory);
      GraphState seeding = GraphState.startSeed(projection, settings, null);
      GraphState.Totals totals =
          ProjectionWriter.writeProjection(projection, settings.precision(), writer);
      for (Writer file : writer.files.values()) {
        file.flush();
      }
      writer.writeRow(CqlTable.STATE, CqlRowMapper.toValues(seeding.withExpectedTotals(totals)));
    } finally {
      for (Writer file : writer.files.values()) {
        file.close();
      }
    }
    return Stream.of(CqlTable.values()).map(table -> table.cqlName).toList();
  }

  @Override
  public void writeRow(CqlTable table, List<@Nullable Object> values) {
    List<String> names = Objects.requireNonNull(columns.get(table));
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      row.put(names.get(i), values.get(i));
    }
    try {
      Objects.requireNonNull(files.get(table))
          .write(JsonMapper.shared().writeValueAsString(row) + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void openFiles(Path directory) throws IOException {
    for (CqlTable table : CqlTable.values()) {
      columns.put(table, table.getColumnNames(settings.dse()));
      files.put(table, Files.newBufferedWriter(directory.resolve(table.cqlName + ".json")));
    }
  }
}
