package org.watergraph.ingest;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.Provenance;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;

/**
 * Writes records to the registry while their files are still being read, inside its transaction, so
 * that one core reads while another writes. An error rolls that back. So does a later step that
 * changes a record, and then the completed network is loaded instead.
 */
final class SpeculativeLoad implements RecordStream, AutoCloseable {
  private final Function<@Nullable Sink, PreparedImport> reader;
  private @Nullable PreparedImport preparedImport;

  private static final class StaleRecordsException extends RuntimeException {}

  /**
   * {@code reader} forwards records to its sink, if not null, and throws if the files have errors.
   */
  SpeculativeLoad(Function<@Nullable Sink, PreparedImport> reader) {
    this.reader = reader;
  }

  void loadInto(Consumer<RecordStream> registry) {
    try {
      registry.accept(this);
    } catch (StaleRecordsException e) {
      registry.accept(readFiles(null));
    }
  }

  @Override
  public Provenance provenance() {
    return readFiles(null).provenance();
  }

  @Override
  public void writeTo(Sink sink) {
    if (preparedImport != null) {
      preparedImport.writeTo(sink);
    } else if (readFiles(sink).wasForwarded()) {
      readFiles(null).writeHydraulicRows(sink);
    } else {
      throw new StaleRecordsException();
    }
  }

  /** A backup is not CSV alone, so it has been read before the load begins. */
  @Override
  public @Nullable RawRows getRawRows() {
    return preparedImport == null ? null : preparedImport.getRawRows();
  }

  /** Reads the files on the first call, and returns the same result afterwards. */
  PreparedImport readFiles(@Nullable Sink forwardingSink) {
    if (preparedImport == null) {
      preparedImport = reader.apply(forwardingSink);
    }
    return preparedImport;
  }

  @Override
  public void close() {
    if (preparedImport != null) {
      preparedImport.close();
    }
  }
}
