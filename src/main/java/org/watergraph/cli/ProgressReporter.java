package org.watergraph.cli;

import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;

/** Prints one thread's row count to standard error, once {@code INTERVAL_NANOS} has elapsed. */
final class ProgressReporter implements AutoCloseable {
  private static final long INTERVAL_NANOS = Duration.ofSeconds(2).toNanos();

  private final String verb;
  private long rowCount;
  private long printedAtNanos = System.nanoTime();
  private boolean hasPrinted;

  ProgressReporter(String verb) {
    this.verb = verb;
  }

  /** Wraps {@code records} so that reading them reports progress. */
  static RecordStream trackProgress(String verb, RecordStream records) {
    return new RecordStream() {
      @Override
      public Provenance provenance() {
        return records.provenance();
      }

      @Override
      public void writeChangesTo(ChangeSink sink) {
        records.writeChangesTo(sink);
      }

      @Override
      public void writeTo(Sink sink) {
        try (ProgressReporter progress = new ProgressReporter(verb)) {
          records.writeTo(progress.wrapSink(sink));
        }
      }

      @Override
      public void writeTo(Sink sink, RawRows.Sink rawSink) {
        try (ProgressReporter progress = new ProgressReporter(verb)) {
          records.writeTo(progress.wrapSink(sink), rawSink);
        }
      }

      @Override
      public @Nullable RawRows getRawRows() {
        return records.getRawRows();
      }
    };
  }

  void countRow() {
    if (++rowCount % 1024 == 0 && System.nanoTime() - printedAtNanos > INTERVAL_NANOS) {
      printProgress();
    }
  }

  @Override
  public void close() {
    if (hasPrinted) {
      printProgress();
    }
  }

  private void printProgress() {
    System.err.printf(Locale.ROOT, "%s: %,d rows%n", verb, rowCount);
    printedAtNanos = System.nanoTime();
    hasPrinted = true;
  }

  private RecordStream.Sink wrapSink(RecordStream.Sink sink) {
    return new RecordStream.Sink() {
      @Override
      public void acceptAsset(AssetRecord asset) {
        sink.acceptAsset(asset);
        countRow();
      }

      @Override
      public void acceptPipe(PipeRecord pipe) {
        sink.acceptPipe(pipe);
        countRow();
      }

      @Override
      public void acceptHistory(HistoryEntry entry) {
        sink.acceptHistory(entry);
        countRow();
      }

      @Override
      public void acceptHydraulicRow(HydraulicRow row) {
        sink.acceptHydraulicRow(row);
        countRow();
      }
    };
  }
}
