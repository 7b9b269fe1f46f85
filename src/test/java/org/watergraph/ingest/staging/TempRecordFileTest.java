package org.watergraph.ingest.staging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.watergraph.model.HistoryEntry;

/** Compares the two compact staging collections with standard ones. */
class TempRecordFileTest {
  @Test
  void readsRecordsAtRandomOffsetsWhileAppending() {
    Random random = new Random(1);
    List<HistoryEntry> entries = new ArrayList<>();
    List<Long> offsets = new ArrayList<>();
    try (TempRecordFile<HistoryEntry> file = new TempRecordFile<>(RecordCodec.HISTORY)) {
      for (int i = 0; i < 5000; i++) {
        String note = "é".repeat(random.nextInt(i % 500 == 0 ? 200_000 : 50));
        entries.add(new HistoryEntry("a" + i, LocalDate.EPOCH, "note", note));
        offsets.add(file.add(entries.getLast()));
        int earlier = random.nextInt(entries.size());
        assertThat(file.get(offsets.get(earlier))).isEqualTo(entries.get(earlier));
      }
      List<HistoryEntry> all = new ArrayList<>();
      file.forEach(all::add);
      assertThat(all).isEqualTo(entries);
    }
  }

  @Test
  void internsIdsLikeHashMap() {
    Random random = new Random(2);
    IdInterner ids = new IdInterner();
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < 50_000; i++) {
      String id = "ñ".repeat(random.nextInt(3)) + random.nextInt(10_000);
      assertThat(ids.findIndex(id)).isEqualTo(expected.getOrDefault(id, -1));
      expected.putIfAbsent(id, expected.size());
      assertThat(ids.add(id)).isEqualTo(expected.get(id));
      assertThat(ids.get(ids.findIndex(id))).isEqualTo(id);
    }
  }
}
