package org.watergraph.ingest;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.watergraph.geo.Earth;
import org.watergraph.graph.TestNetwork;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.RecordLists;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A directory of files to import. */
public record TestDirectory(Path path) {
  /** Creates an empty directory inside {@code parent}. */
  public static TestDirectory createIn(Path parent) {
    try {
      return new TestDirectory(Files.createTempDirectory(parent, "files"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] readSample(String name) {
    try (InputStream in = TestDirectory.class.getResourceAsStream("/ingest/" + name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String readSampleText(String name) {
    return new String(readSample(name), StandardCharsets.UTF_8);
  }

  public TestDirectory writeFile(String name, byte[] content) {
    try {
      Files.write(path.resolve(name), content);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestDirectory writeFile(String name, String content) {
    return writeFile(name, content.getBytes(StandardCharsets.UTF_8));
  }

  /** A GeoJSON layer of {@link #formatFeature}s. */
  public TestDirectory writeLayer(String name, String... features) {
    return writeFile(
        name + ".geojson",
        "{\"type\":\"FeatureCollection\",\"features\":[" + String.join(",\n", features) + "]}");
  }

  /**
   * A point or a line, in metres east and north of 10, 0.
   *
   * @param properties such as {@code id=V1,type=Gate}
   */
  public static String formatFeature(String properties, double... metres) {
    ObjectNode json = JsonMapper.shared().createObjectNode();
    Arrays.stream(properties.split(",", -1))
        .filter(pair -> !pair.isEmpty())
        .forEach(pair -> json.put(pair.split("=", -1)[0], pair.split("=", -1)[1]));
    StringBuilder points = new StringBuilder();
    for (int i = 0; i < metres.length; i += 2) {
      points.append(i == 0 ? "[" : ",[").append(10 + metres[i] / Earth.METRES_PER_DEGREE);
      points.append(',').append(metres[i + 1] / Earth.METRES_PER_DEGREE).append(']');
    }
    return "{\"type\":\"Feature\",\"properties\":%s,\"geometry\":{\"type\":\"%s\",\"coordinates\":%s}}"
        .formatted(
            json,
            metres.length == 2 ? "Point" : "LineString",
            metres.length == 2 ? points : "[" + points + "]");
  }

  public ImportResult readFiles() {
    return readFiles("{}");
  }

  /**
   * Imports the files with {@code options}: JSON overrides, in which single quotes are accepted.
   */
  public ImportResult readFiles(String options) {
    return mergeFiles(options, null);
  }

  static ImportOptions parseOptions(String options) {
    JsonMapper json = JsonMapper.shared();
    ObjectNode all = json.valueToTree(ImportOptions.createDefaults());
    all.setAll((ObjectNode) json.readTree(options.replace('\'', '"')));
    return json.treeToValue(all, ImportOptions.class);
  }

  public ImportResult mergeFiles(String options, RecordStream registry) {
    try (PreparedImport prepared =
        PreparedImport.readFiles(List.of(path), parseOptions(options), registry, step -> {})) {
      StringWriter skipped = new StringWriter();
      prepared.writeSkippedRows(skipped);
      return new ImportResult(
          prepared.getReport(),
          prepared.getReport().ok() ? RecordLists.copyOf(prepared) : null,
          skipped.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public record ImportResult(ImportReport report, RecordLists recordLists, String skippedRows) {
    public RecordLists getRecords() {
      if (recordLists == null) {
        throw new AssertionError(report.toText());
      }
      return recordLists;
    }

    public AssetRecord getAssetRecord(String id) {
      return getRecords().assets().stream()
          .filter(r -> r.asset().id().equals(id))
          .findAny()
          .orElseThrow();
    }

    public Asset getAsset(String id) {
      return getAssetRecord(id).asset();
    }

    public Pipe getPipe(String id) {
      return getRecords().pipes().stream()
          .map(PipeRecord::pipe)
          .filter(p -> p.id().equals(id))
          .findAny()
          .orElseThrow();
    }

    /** Sorted, as {@code id: from - to}, with an arrow for a one-way pipe. */
    public List<String> describePipes() {
      return getRecords().pipes().stream()
          .map(PipeRecord::pipe)
          .map(p -> p.id() + ": " + p.from() + (p.twoWay() ? " - " : " -> ") + p.to())
          .sorted()
          .toList();
    }

    /** Sorted, as {@code id Type}. */
    public List<String> describeAssets() {
      return getRecords().assets().stream()
          .map(AssetRecord::asset)
          .map(a -> a.id() + " " + a.type() + (a.closed() ? " closed" : ""))
          .sorted()
          .toList();
    }

    public String describeProblems() {
      return report.problems().stream().map(ImportIssue::toString).collect(joining("\n"));
    }

    public TestNetwork toTestNetwork() {
      TestNetwork network = new TestNetwork();
      getRecords().assets().forEach(record -> network.add(record.asset()));
      getRecords().pipes().forEach(record -> network.add(record.pipe()));
      return network;
    }
  }
}
