package org.watergraph.model;

import org.jspecify.annotations.Nullable;

/**
 * All records of a network, transferred between files and the registry. They are streamed, because
 * ten million records do not fit in memory as objects.
 */
public interface RecordStream {
  static RecordStream createEmpty() {
    return new RecordStream() {
      @Override
      public Provenance provenance() {
        return Provenance.SURVEYED;
      }

      @Override
      public void writeTo(Sink sink) {}
    };
  }

  Provenance provenance();

  /** Writes all assets, then pipes, then history entries, then hydraulic rows to {@code sink}. */
  void writeTo(Sink sink);

  /** The same, and from the same moment the raw rows, if these are a registry's records. */
  default void writeTo(Sink sink, RawRows.Sink rawSink) {
    writeTo(sink);
  }

  /** What a replace loads instead of the records, if they come from an unmodified export. */
  default @Nullable RawRows getRawRows() {
    return null;
  }

  /** Hands over what a merge is to write: by default every record, whole. */
  default void writeChangesTo(ChangeSink sink) {
    writeTo(sink);
  }

  /** Also takes changes, with a null {@code before} to add and a null {@code after} to remove. */
  interface ChangeSink extends Sink {
    void changeAsset(@Nullable AssetRecord before, @Nullable AssetRecord after);

    void changePipe(@Nullable PipeRecord before, @Nullable PipeRecord after);

    /** Deletes the rows of {@code table} with {@code key}. Their replacements follow. */
    void removeHydraulicRows(HydraulicTable table, String key);
  }

  /** Receives records one at a time. */
  interface Sink {
    void acceptAsset(AssetRecord asset);

    void acceptPipe(PipeRecord pipe);

    void acceptHistory(HistoryEntry entry);

    /** Only a sink that stores or forwards the hydraulic model needs to override this. */
    default void acceptHydraulicRow(HydraulicRow row) {}
  }
}
