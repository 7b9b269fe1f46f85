package org.watergraph.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.TempDirectory;
import org.watergraph.ingest.export.Backup;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.staging.ChangeSet;
import org.watergraph.ingest.staging.RegistrySnapshot;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.ingest.staging.StagedRecords;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.IndexedRecords;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;

/**
 * Input files, parsed and validated. The registry is not changed yet: {@link #getReport} says
 * whether the records may be written to it. They are kept in temporary files until this is closed.
 */
public final class PreparedImport implements IndexedRecords, AutoCloseable {
  private @Nullable StagedNetwork network;
  private @Nullable RegistrySnapshot snapshot;
  private @Nullable ChangeSet changes;
  private final Provenance provenance;
  private ImportReport report;
  private final SkippedRows skippedRows;
  private @Nullable Backup backup;
  private byte @Nullable [] incidentsFile;

  PreparedImport(
      StagedNetwork network,
      @Nullable RegistrySnapshot snapshot,
      @Nullable ChangeSet changes,
      Provenance provenance,
      ImportReport report,
      SkippedRows skippedRows) {
    this.snapshot = snapshot;
    this.changes = changes;
    this.network = network;
    this.provenance = provenance;
    this.report = report;
    this.skippedRows = skippedRows;
  }

  /**
   * Reads files, directories and zips. An invalid row goes into the report; an unreadable file
   * throws {@link InvalidRequestException}.
   *
   * @param registry the records to merge the files into, or null to replace them
   * @param progress receives the name of each step, and may throw to cancel
   */
  public static PreparedImport readFiles(
      List<Path> files,
      ImportOptions options,
      @Nullable RecordStream registry,
      Consumer<String> progress) {
    try (InputFiles inputs = InputFiles.collectFiles(files)) {
      return readFiles(inputs, options, registry, false, progress, null);
    }
  }

  /** Reads files as the whole network, and compares it with {@code registry}. */
  public static PreparedImport readForRefresh(
      List<Path> files, ImportOptions options, RecordStream registry, Consumer<String> progress) {
    try (InputFiles inputs = InputFiles.collectFiles(files)) {
      return readFiles(inputs, options, registry, true, progress, null);
    }
  }

  /**
   * Reads files and replaces a registry's records with them, atomically. For CSV this is faster
   * than reading and then loading.
   *
   * @param review receives the import before anything is committed, even if it has errors
   */
  public static void readAndLoad(
      List<Path> files,
      ImportOptions options,
      Consumer<String> progress,
      Consumer<PreparedImport> review,
      Consumer<RecordStream> registry) {
    try (InputFiles inputs = InputFiles.collectFiles(files);
        SpeculativeLoad load =
            new SpeculativeLoad(
                forwardingSink ->
                    readFiles(inputs, options, null, false, progress, forwardingSink)
                        .reviewAndValidate(review))) {
      if (options.skipBadRows() || !inputs.areAllCsv()) {
        // These records change when they are connected, so read them before the transaction starts.
        load.readFiles(null);
      }
      load.loadInto(registry);
    }
  }

  private static PreparedImport readFiles(
      InputFiles inputs,
      ImportOptions options,
      @Nullable RecordStream registry,
      boolean isRefresh,
      Consumer<String> progress,
      @Nullable Sink forwardingSink) {
    Backup backup = registry == null ? Backup.findBackup(inputs.listFiles(), options) : null;
    StagedNetwork network =
        new StagedNetwork(
            backup == null ? new ImportIssueCollector() : ImportIssueCollector.createForBackup());
    network.forwardTo(forwardingSink);
    try {
      PreparedImport prepared =
          new ImportPipeline(
                  network, backup == null ? options : Backup.skipBadRows(options), progress)
              .runImport(inputs.listFiles(), registry, isRefresh);
      prepared.backup = backup;
      prepared.incidentsFile = readIncidentsFile(inputs);
      return prepared;
    } catch (RuntimeException | Error e) {
      if (backup != null) {
        backup.close();
      }
      network.close();
      throw e;
    }
  }

  private static byte @Nullable [] readIncidentsFile(InputFiles inputs) {
    try {
      for (InputFile file : inputs.listFiles()) {
        if (file.path().endsWith(NetworkExporter.INCIDENTS_FILE)) {
          return Files.readAllBytes(file.path());
        }
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads files with the default options. */
  public static PreparedImport readFiles(Path... files) {
    return readFiles(List.of(files), ImportOptions.createDefaults(), null, step -> {});
  }

  /** Reads files from the class path. */
  public static PreparedImport readResources(String... resources) {
    try (TempDirectory directory = new TempDirectory()) {
      for (String resource : resources) {
        try (InputStream in = PreparedImport.class.getResourceAsStream("/" + resource)) {
          Files.copy(
              requireNonNull(in), directory.getPath().resolve(Path.of(resource).getFileName()));
        }
      }
      return readFiles(directory.getPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Passes this to {@code review}. If it has errors, closes it and throws {@link
   * InvalidRequestException}.
   */
  public PreparedImport reviewAndValidate(Consumer<PreparedImport> review) {
    try {
      review.accept(this);
      requireValid();
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  boolean wasForwarded() {
    return network != null && network.isForwarding();
  }

  public ImportReport getReport() {
    return report;
  }

  public void addWarnings(List<ImportIssue> warnings) {
    report = report.withWarnings(warnings);
  }

  /** Returns the content of an export's incidents file, if the inputs have one. */
  public byte @Nullable [] getIncidentsFile() {
    return incidentsFile;
  }

  /** Writes each skipped row and its cause, as CSV. */
  public void writeSkippedRows(Writer out) throws IOException {
    skippedRows.writeTo(out);
  }

  @Override
  public Provenance provenance() {
    return provenance;
  }

  @Override
  public @Nullable RawRows getRawRows() {
    return backup;
  }

  /** Throws {@link InvalidRequestException} if the report has errors whose rows are not skipped. */
  public void requireValid() {
    if (!report.ok()) {
      String count = report.errors() == 1 ? "an error" : report.errors() + " errors, the first";
      throw InvalidRequestException.forBadInput(
          "Nothing was imported. The files have " + count + ": " + report.problems().getFirst());
    }
  }

  /** May be called again, by one thread at a time. */
  @Override
  public void writeTo(Sink sink) {
    requireValid();
    StagedNetwork openNetwork = requireNonNull(network, "the import is closed");
    writeNewRecords(openNetwork.getAssets(), sink::acceptAsset);
    writeNewRecords(openNetwork.getPipes(), sink::acceptPipe);
    openNetwork.getHistory().forEach(sink::acceptHistory);
    writeHydraulicRows(sink);
  }

  void writeHydraulicRows(Sink sink) {
    requireNonNull(network).getHydraulics().streamRows().forEach(sink::acceptHydraulicRow);
  }

  @Override
  public @Nullable AssetRecord findAsset(String id) {
    return requireNonNull(network).getAssets().findRecord(id);
  }

  @Override
  public @Nullable PipeRecord findPipe(String id) {
    return requireNonNull(network).getPipes().findRecord(id);
  }

  @Override
  public boolean hasHistory() {
    return backup != null || report.network().history() > 0;
  }

  @Override
  public boolean hasHydraulicRows() {
    return requireNonNull(network).getHydraulics().streamRows().findAny().isPresent();
  }

  @Override
  public void forEachHistoryEntry(Consumer<HistoryEntry> action) {
    requireNonNull(network).getHistory().forEach(action);
  }

  /** If the files were compared with a registry, writes only the records that differ from it. */
  @Override
  public void writeChangesTo(ChangeSink sink) {
    if (changes == null) {
      writeTo(sink);
    } else {
      requireValid();
      changes.writeTo(sink);
    }
  }

  private static <R> void writeNewRecords(StagedRecords<R> records, Consumer<R> sink) {
    records
        .streamHandles()
        .filter(records::isNew)
        .forEach(handle -> sink.accept(records.get(handle)));
  }

  /** Releases the records. The report and the skipped rows remain. */
  @Override
  public void close() {
    if (backup != null) {
      backup.close();
      backup = null;
    }
    if (network != null) {
      network.close();
      network = null;
    }
    if (snapshot != null) {
      snapshot.close();
      snapshot = null;
      changes = null;
    }
  }
}
