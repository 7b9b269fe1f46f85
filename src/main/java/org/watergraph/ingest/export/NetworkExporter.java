package org.watergraph.ingest.export;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Line;
import org.watergraph.ingest.format.TableWriter;
import org.watergraph.ingest.mapping.ColumnMapping;
import org.watergraph.ingest.mapping.ImportField;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.RecordCodec;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.ingest.staging.TempRecordFile;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;

/**
 * Writes the canonical files, which import as the same records. A header must name every spec, so
 * records are buffered on disk until all are read. A registry's export also has its raw rows.
 */
public final class NetworkExporter {
  public static final String ASSETS = "assets";
  public static final String INCIDENTS_FILE = "incidents.jsonl";

  static final List<String> FILES =
      Stream.concat(
              Stream.of(
                  "assets.csv",
                  "pipes.csv",
                  "assets.geojson",
                  "pipes.geojson",
                  "history.csv",
                  INCIDENTS_FILE,
                  RawRowFile.FILE_NAME,
                  ExportManifest.FILE_NAME),
              Stream.of(HydraulicTable.values()).map(HydraulicTable::getFileName))
          .toList();
  private static final List<AssetAttribute> ASSET_COLUMNS = List.of(AssetAttribute.values());
  private static final List<PipeAttribute> PIPE_COLUMNS = List.of(PipeAttribute.values());

  private final Path outputDirectory;
  private final boolean geoJson;
  private final StagedNetwork network;
  private final TempRecordFile<AssetRecord> assets;
  private final TempRecordFile<PipeRecord> pipes;
  private final SortedSet<String> assetSpecs = new TreeSet<>();
  private final SortedSet<String> pipeSpecs = new TreeSet<>();
  private final Map<HydraulicTable, List<HydraulicRow>> hydraulicRows =
      new EnumMap<>(HydraulicTable.class);
  private final List<Path> written = new ArrayList<>();

  private interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private NetworkExporter(
      Path outputDirectory,
      boolean geoJson,
      StagedNetwork network,
      TempRecordFile<AssetRecord> assets,
      TempRecordFile<PipeRecord> pipes) {
    this.outputDirectory = outputDirectory;
    this.geoJson = geoJson;
    this.network = network;
    this.assets = assets;
    this.pipes = pipes;
  }

  /**
   * Writes assets.csv, pipes.csv, history.csv, any hydraulic tables and network.json, creating
   * {@code outputDirectory}.
   */
  public static void exportCsv(RecordStream records, Path outputDirectory) {
    exportRecords(records, outputDirectory, false, null);
  }

  /** Like {@link #exportCsv}, but writes assets.geojson and pipes.geojson. */
  public static void exportGeoJson(RecordStream records, Path outputDirectory) {
    exportRecords(records, outputDirectory, true, null);
  }

  /** Also writes {@code incidents}, the content of {@link #INCIDENTS_FILE}, unless it is null. */
  public static void exportRecords(
      RecordStream records, Path outputDirectory, boolean geoJson, @Nullable String incidents) {
    try (StagedNetwork network = new StagedNetwork(new ImportIssueCollector());
        TempRecordFile<AssetRecord> assets = new TempRecordFile<>(RecordCodec.ASSETS);
        TempRecordFile<PipeRecord> pipes = new TempRecordFile<>(RecordCodec.PIPES)) {
      Files.createDirectories(outputDirectory);
      new NetworkExporter(outputDirectory, geoJson, network, assets, pipes)
          .writeFiles(records, incidents);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to " + outputDirectory + ": " + e, e);
    }
  }

  /** Returns any file in {@code outputDirectory} that has the name of an export file, or null. */
  public static @Nullable Path findExportFile(Path outputDirectory) {
    return FILES.stream()
        .map(outputDirectory::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElse(null);
  }

  private void requireUnmodifiedFiles() throws IOException {
    for (String name : FILES) {
      Path file = outputDirectory.resolve(name);
      if (Files.exists(file) && !ExportManifest.isUnmodified(file)) {
        throw InvalidRequestException.forBadInput(
            ("%s exists and is not from an export, or has been edited since: %s has no matching"
                    + " checksum. Move it away, or name another directory.")
                .formatted(file, ExportManifest.FILE_NAME));
      }
    }
  }

  /** An earlier export is replaced only after all new files are written. */
  private void writeFiles(RecordStream records, @Nullable String incidents) throws IOException {
    String extension = geoJson ? ".geojson" : ".csv";
    requireUnmodifiedFiles();
    try {
      readRecords(records);
      writeFile(ASSETS + extension, this::writeAssets);
      writeFile("pipes" + extension, this::writePipes);
      writeFile("history.csv", this::writeHistory);
      for (HydraulicTable table : hydraulicRows.keySet()) {
        writeFile(table.getFileName(), out -> writeHydraulicTable(out, table));
      }
      if (incidents != null) {
        writeFile(INCIDENTS_FILE, out -> out.write(incidents));
      }
      Map<String, String> digests = new HashMap<>();
      for (Path file : written) {
        digests.put(file.getFileName().toString(), ExportManifest.digestFile(getTempPath(file)));
      }
      writeFile(
          ExportManifest.FILE_NAME,
          out -> out.write(ExportManifest.formatJson(records.provenance(), digests)));
      // A large export takes long enough for someone to save an edit.
      requireUnmodifiedFiles();
      for (String name : FILES) {
        Path file = outputDirectory.resolve(name);
        if (written.contains(file)) {
          Files.move(getTempPath(file), file, REPLACE_EXISTING);
        } else {
          Files.deleteIfExists(file);
        }
      }
    } finally {
      for (Path file : written) {
        Files.deleteIfExists(getTempPath(file));
      }
    }
  }

  /** Buffers the records, and writes the raw rows if there are any. */
  private void readRecords(RecordStream records) throws IOException {
    writeFile(
        RawRowFile.FILE_NAME,
        out -> {
          try (RawRowFile.Encoder encoder = new RawRowFile.Encoder(out)) {
            records.writeTo(createSink(), encoder);
          }
        });
    if (Files.size(getTempPath(written.getLast())) == 0) {
      Files.delete(getTempPath(written.removeLast()));
    }
  }

  private void writeFile(String name, Content content) throws IOException {
    written.add(outputDirectory.resolve(name));
    try (Writer out = Files.newBufferedWriter(getTempPath(written.getLast()))) {
      content.writeTo(out);
    }
  }

  private static Path getTempPath(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".part");
  }

  private RecordStream.Sink createSink() {
    return new RecordStream.Sink() {
      @Override
      public void acceptAsset(AssetRecord asset) {
        assets.add(asset);
        assetSpecs.addAll(asset.specs().keySet());
        if (geoJson) {
          network.put(asset, RowLocation.REGISTRY);
        }
      }

      @Override
      public void acceptPipe(PipeRecord pipe) {
        pipes.add(StagedNetwork.withComputedLength(pipe));
        pipeSpecs.addAll(pipe.specs().keySet());
      }

      @Override
      public void acceptHistory(HistoryEntry entry) {
        network.add(entry);
      }

      @Override
      public void acceptHydraulicRow(HydraulicRow row) {
        hydraulicRows.computeIfAbsent(row.table(), table -> new ArrayList<>()).add(row);
      }
    };
  }

  private void writeAssets(Writer out) throws IOException {
    try (TableWriter table = createTableWriter(out, ASSET_COLUMNS, assetSpecs)) {
      assets.forEach(
          record -> {
            List<@Nullable Object> values = record.listScalars(ASSET_COLUMNS);
            assetSpecs.forEach(name -> values.add(record.specs().get(name)));
            table.writeRow(values, record.asset().lng(), record.asset().lat());
          });
    }
  }

  private void writePipes(Writer out) throws IOException {
    try (TableWriter table = createTableWriter(out, PIPE_COLUMNS, pipeSpecs)) {
      pipes.forEach(
          record -> {
            List<@Nullable Object> values = record.listScalars(PIPE_COLUMNS);
            pipeSpecs.forEach(name -> values.add(record.specs().get(name)));
            table.writeRow(values, geoJson ? getCoordinates(record.pipe()) : new double[0]);
          });
    }
  }

  /** Returns an empty array for a pipe with no geometry and a missing endpoint. */
  private double[] getCoordinates(Pipe pipe) {
    boolean hasEndpoints =
        network.getAssets().isPresent(network.getAssets().findHandle(pipe.from()))
            && network.getAssets().isPresent(network.getAssets().findHandle(pipe.to()));
    if (!hasEndpoints && pipe.geometry() == null) {
      return new double[0];
    }
    Line line = network.getGeometry(pipe);
    double[] coordinates = new double[2 * line.getPointCount()];
    Arrays.setAll(coordinates, i -> i % 2 == 0 ? line.getLng(i / 2) : line.getLat(i / 2));
    return coordinates;
  }

  private void writeHistory(Writer out) throws IOException {
    try (TableWriter table = TableWriter.forCsv(out, List.of("asset_id", "date", "kind", "note"))) {
      network
          .getHistory()
          .forEach(e -> table.writeRow(Arrays.asList(e.assetId(), e.date(), e.kind(), e.note())));
    }
  }

  private void writeHydraulicTable(Writer out, HydraulicTable table) throws IOException {
    try (TableWriter writer = TableWriter.forCsv(out, table.getColumnNames())) {
      hydraulicRows.getOrDefault(table, List.of()).forEach(row -> writer.writeRow(row.values()));
    }
  }

  private TableWriter createTableWriter(
      Writer out, List<? extends Attribute> columns, SortedSet<String> specs) {
    List<String> header = new ArrayList<>(columns.stream().map(Attribute::getName).toList());
    for (String spec : specs) {
      boolean conflicts =
          ImportField.isCanonical(spec) || spec.startsWith(ColumnMapping.SPEC_PREFIX);
      header.add(conflicts ? ColumnMapping.SPEC_PREFIX + spec : spec);
    }
    return geoJson ? TableWriter.forGeoJson(out, header) : TableWriter.forCsv(out, header);
  }
}
