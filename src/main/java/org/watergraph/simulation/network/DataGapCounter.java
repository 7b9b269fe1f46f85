package org.watergraph.simulation.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the records that lack each field. */
final class DataGapCounter {
  private final Map<List<String>, DataGap> gaps = new LinkedHashMap<>();

  void addAsset(String field, @Nullable String id) {
    addRecord("asset", field, id);
  }

  void addPipe(String field, String id) {
    addRecord("pipe", field, id);
  }

  List<DataGap> listGaps() {
    return List.copyOf(gaps.values());
  }

  private void addRecord(String kind, String field, @Nullable String id) {
    gaps.merge(
        List.of(kind, field),
        new DataGap(kind, field, 1, id),
        (first, next) -> new DataGap(kind, field, first.count() + 1, first.example()));
  }
}
