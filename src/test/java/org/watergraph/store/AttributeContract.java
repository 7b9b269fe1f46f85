package org.watergraph.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphStore;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.PipeAttribute;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.RecordLists;
import org.watergraph.registry.Registry;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.Replica;

/**
 * Passes every attribute through import, merge, a SQL update, a store and both exports. A new
 * attribute needs no change here, and fails until its column, trigger and memory page exist.
 */
public abstract class AttributeContract {
  @TempDir Path directory;

  /** Returns the store under test. It may be a shared instance, because every test seeds it. */
  protected abstract GraphStore getStore();

  static Stream<Attribute> listAttributes() {
    return Stream.concat(AssetAttribute.ALL.stream(), PipeAttribute.ALL.stream());
  }

  @ParameterizedTest
  @MethodSource("listAttributes")
  void preservesValueFromImportToExport(Attribute attribute) throws IOException {
    GraphStore store = getStore();
    Path dataDirectory = directory.resolve("data");
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      try (PreparedImport files = PreparedImport.readFiles(writeFiles(attribute, 1))) {
        registry.replaceRecords(files);
      }
      store.getReplicas().forEach(replica -> replica.seedGraph(registry.openProjection()));
      assertStoredValue(registry, store, attribute, 1);

      List<Path> paths = List.of(writeFiles(attribute, 2));
      try (PreparedImport files =
          PreparedImport.readFiles(
              paths, ImportOptions.createDefaults(), registry.readRecords(), step -> {})) {
        registry.mergeRecords(files);
      }
      assertStoredValue(registry, store, attribute, 2);

      RecordTable table =
          attribute instanceof AssetAttribute ? RecordTable.ASSET_DETAIL : RecordTable.ASSET_FEEDS;
      ExternalSqlClient.forDirectory(dataDirectory)
          .update(
              "UPDATE %s SET %s = ? WHERE %s = ?"
                  .formatted(table, attribute.getColumn(), table.getKeyColumn()),
              attribute.getType().toScalar(createValue(attribute, 3)),
              getId(attribute, 2));
      assertStoredValue(registry, store, attribute, 3);

      NetworkExporter.exportCsv(registry.readRecords(), directory.resolve("csv"));
      NetworkExporter.exportGeoJson(registry.readRecords(), directory.resolve("geojson"));
    }
    for (String format : List.of("csv", "geojson")) {
      try (PreparedImport export = PreparedImport.readFiles(directory.resolve(format))) {
        assertThat(findValue(RecordLists.copyOf(export), attribute, getId(attribute, 3)))
            .as(format)
            .isEqualTo(createValue(attribute, 3));
      }
    }
  }

  /** The store receives only change batches, so the triggers must have logged the change. */
  private static void assertStoredValue(
      Registry registry, GraphStore store, Attribute attribute, int version) {
    String id = getId(attribute, version);
    Object expected = createValue(attribute, version);
    assertThat(findValue(RecordLists.copyOf(registry.readRecords()), attribute, id))
        .as("version %d in the registry", version)
        .isEqualTo(expected);
    for (Replica replica : store.getReplicas()) {
      ChangeBatch changes =
          registry.getChangeFeed().readChangesSince(replica.getPosition()).orElseThrow();
      replica.applyChanges(changes);
    }
    Object inGraph =
        store.executeQuery(
            view ->
                switch (attribute) {
                  case AssetAttribute key -> view.getAsset(view.findAsset(id)).getValue(key);
                  case PipeAttribute key -> view.getPipe(view.findPipe(id)).getValue(key);
                });
    assertThat(inGraph)
        .as("version %d in the graph", version)
        .isEqualTo(attribute.isGraphAttribute() ? expected : null);
  }

  private static Object findValue(RecordLists records, Attribute attribute, String id) {
    return switch (attribute) {
      case AssetAttribute key ->
          records.assets().stream()
              .filter(record -> record.asset().id().equals(id))
              .findAny()
              .orElseThrow()
              .getValue(key);
      case PipeAttribute key ->
          records.pipes().stream()
              .filter(record -> record.pipe().id().equals(id))
              .findAny()
              .orElseThrow()
              .getValue(key);
    };
  }

  /** Writes one row with the value. A pipe also gets assets for every value of its ends. */
  private Path writeFiles(Attribute attribute, int version) throws IOException {
    Path files = Files.createDirectories(directory.resolve("version" + version));
    boolean isAsset = attribute instanceof AssetAttribute;
    Map<String, Object> row =
        new LinkedHashMap<>(
            isAsset
                ? Map.of("id", "x", "type", "Tank", "lng", 1, "lat", 1)
                : Map.of("id", "x", "from", "a", "to", "b", "two_way", true));
    row.put(attribute.getName(), attribute.getType().toScalar(createValue(attribute, version)));
    Files.write(
        files.resolve(isAsset ? "assets.csv" : "pipes.csv"),
        List.of(
            String.join(",", row.keySet()),
            row.values().stream().map(value -> "\"" + value + "\"").collect(joining(","))));
    if (!isAsset) {
      Files.writeString(
          files.resolve("assets.csv"),
          """
          id,type,lng,lat
          a,Reservoir,1,1
          b,Junction,1.001,1
          text1,Junction,1,1.001
          text2,Junction,1,1.002
          text3,Junction,1,1.003
          """);
    }
    return files;
  }

  private static String getId(Attribute attribute, int version) {
    return attribute.getName().equals("id") ? (String) createValue(attribute, version) : "x";
  }

  /** Returns a valid value that differs from that of the previous {@code version}. */
  private static Object createValue(Attribute attribute, int version) {
    double base = Math.max(0, attribute.getMin());
    return switch (attribute.getType()) {
      case TEXT ->
          attribute == AssetAttribute.TYPE
              ? List.of("Tank", "Pump", "Hydrant").get(version - 1)
              : "text" + version;
      case INTEGER -> Integer.valueOf((int) base + version);
      case DOUBLE -> Double.valueOf(base + 0.25 * version);
      case BOOLEAN, STATUS -> version % 2 == 1;
      case DATE -> LocalDate.of(2020, 1, version);
      case LINE -> new Line(1, 1, 1.0005, 1 + version / 1024.0, 1.001, 1);
    };
  }
}
