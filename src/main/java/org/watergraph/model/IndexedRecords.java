package org.watergraph.model;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records that can be looked up by id, so that a registry can be compared with them in one scan.
 */
public interface IndexedRecords extends RecordStream {
  @Nullable AssetRecord findAsset(String id);

  @Nullable PipeRecord findPipe(String id);

  boolean hasHistory();

  boolean hasHydraulicRows();

  void forEachHistoryEntry(Consumer<HistoryEntry> action);
}
