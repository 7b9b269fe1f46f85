package org.watergraph.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.model.RecordStream;
import org.watergraph.service.ImportListener;

/** Prints an import's progress and report, and writes its skipped rows. */
final class ConsoleImportListener implements ImportListener {
  private static final long STEP_INTERVAL_NANOS = Duration.ofSeconds(2).toNanos();

  private final boolean json;
  private final @Nullable Path skippedRowsFile;
  private long lastPrintNanos = System.nanoTime();

  ConsoleImportListener(boolean json, @Nullable Path skippedRowsFile) {
    this.json = json;
    this.skippedRowsFile = skippedRowsFile;
  }

  @Override
  public void onStep(String description) {
    if (System.nanoTime() - lastPrintNanos > STEP_INTERVAL_NANOS) {
      System.err.println(description);
      lastPrintNanos = System.nanoTime();
    }
  }

  @Override
  public void onReport(PreparedImport prepared, ImportReport report) {
    System.out.print(json ? report.toJson() : report.toText());
    if (skippedRowsFile != null && report.ok()) {
      try (Writer out = Files.newBufferedWriter(skippedRowsFile)) {
        prepared.writeSkippedRows(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public RecordStream trackProgress(RecordStream records) {
    return ProgressReporter.trackProgress("Importing", records);
  }
}
