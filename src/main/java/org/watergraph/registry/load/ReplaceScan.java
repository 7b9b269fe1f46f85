package org.watergraph.registry.load;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.IndexedRecords;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.ReplaceSummary;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;

/** Compares every stored row with an import, to count what a replace would discard. */
final class ReplaceScan {
  private static final int MAX_SAMPLE_IDS = 10;

  private final RegistryDatabase database;
  private final JdbcTemplate jdbc;
  private final IndexedRecords incoming;
  private int discardedEventCount;
  private int keptEventCount;

  private ReplaceScan(RegistryDatabase database, JdbcTemplate jdbc, IndexedRecords incoming) {
    this.database = database;
    this.jdbc = jdbc;
    this.incoming = incoming;
  }

  static ReplaceSummary summarizeLosses(
      RegistryDatabase database, JdbcTemplate jdbc, IndexedRecords incoming) {
    ReplaceScan scan = new ReplaceScan(database, jdbc, incoming);
    scan.countHistory();
    return new ReplaceSummary(
        scan.compareAssets(),
        scan.comparePipes(),
        scan.discardedEventCount,
        scan.keptEventCount,
        !incoming.hasHydraulicRows() && scan.hasStoredHydraulicRows());
  }

  private boolean hasStoredHydraulicRows() {
    return Stream.of(HydraulicTable.values())
        .map(table -> database.buildSelect(RecordTable.forHydraulicTable(table), "1"))
        .anyMatch(
            query ->
                !jdbc.queryForList(query + database.getDialect().buildLimitClause(1)).isEmpty());
  }

  private ReplaceSummary.Losses compareAssets() {
    LossCounter<AssetRecord> counter = new LossCounter<>(record -> record.asset().closed());
    jdbc.query(
        selectAll(RecordTable.ASSET_DETAIL),
        result -> {
          RecordRowMapper row =
              database.createRowMapper(RecordTable.ASSET_DETAIL, result, value -> {});
          counter.compareRecord(
              row.getId(), row.readAssetRecord(), incoming.findAsset(row.getId()));
        });
    return counter.toLosses();
  }

  private ReplaceSummary.Losses comparePipes() {
    LossCounter<PipeRecord> counter = new LossCounter<>(record -> record.pipe().closed());
    jdbc.query(
        selectAll(RecordTable.ASSET_FEEDS),
        result -> {
          RecordRowMapper row =
              database.createRowMapper(RecordTable.ASSET_FEEDS, result, value -> {});
          counter.compareRecord(row.getId(), row.readPipeRecord(), incoming.findPipe(row.getId()));
        });
    return counter.toLosses();
  }

  /** An event is kept if the import repeats it, or has no history and has the event's asset. */
  private void countHistory() {
    LongStream.Builder builder = LongStream.builder();
    incoming.forEachHistoryEntry(entry -> builder.add(computeHash(entry)));
    long[] hashes = builder.build().sorted().toArray();
    BitSet matched = new BitSet();
    jdbc.query(
        selectAll(RecordTable.ASSET_HISTORY),
        result -> {
          RecordRowMapper row =
              database.createRowMapper(RecordTable.ASSET_HISTORY, result, value -> {});
          boolean isKept =
              incoming.hasHistory()
                  ? matchOnce(row.readHistoryEntry(), hashes, matched)
                  : incoming.findAsset(row.getId()) != null;
          if (isKept) {
            keptEventCount++;
          } else {
            discardedEventCount++;
          }
        });
  }

  /** Each of the sorted {@code hashes} matches one stored event, since events may be duplicates. */
  private static boolean matchOnce(@Nullable HistoryEntry entry, long[] hashes, BitSet matched) {
    if (entry == null) {
      return false;
    }
    long hash = computeHash(entry);
    // Hashes are odd, so the search for an even key gives the index of the first duplicate.
    int index = matched.nextClearBit(-Arrays.binarySearch(hashes, hash - 1) - 1);
    boolean isMatch = index < hashes.length && hashes[index] == hash;
    if (isMatch) {
      matched.set(index);
    }
    return isMatch;
  }

  /** 64-bit FNV-1a, made odd. It keeps memory at 8 bytes for each event. */
  private static long computeHash(HistoryEntry entry) {
    long hash = 0xcbf29ce484222325L;
    String text = entry.toString();
    for (int index = 0; index < text.length(); index++) {
      hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
    }
    return hash << 1 | 1;
  }

  private String selectAll(RecordTable table) {
    return database.buildSelect(table, table.getColumns());
  }

  private static final class LossCounter<R> {
    private final Predicate<R> isClosed;
    private final IdSampler removed = new IdSampler();
    private final IdSampler opened = new IdSampler();
    private final IdSampler closed = new IdSampler();
    private int totalCount;
    private int overwrittenCount;

    LossCounter(Predicate<R> isClosed) {
      this.isClosed = isClosed;
    }

    void compareRecord(String id, R stored, @Nullable R replacement) {
      totalCount++;
      if (replacement == null) {
        removed.addId(id);
      } else if (!stored.equals(replacement)) {
        overwrittenCount++;
        if (isClosed.test(stored) != isClosed.test(replacement)) {
          (isClosed.test(stored) ? opened : closed).addId(id);
        }
      }
    }

    ReplaceSummary.Losses toLosses() {
      return new ReplaceSummary.Losses(
          totalCount, removed.toSample(), overwrittenCount, opened.toSample(), closed.toSample());
    }
  }

  private static final class IdSampler {
    private final TreeSet<String> firstIds = new TreeSet<>();
    private int idCount;

    void addId(String id) {
      idCount++;
      firstIds.add(id);
      if (firstIds.size() > MAX_SAMPLE_IDS) {
        firstIds.pollLast();
      }
    }

    ReplaceSummary.IdSample toSample() {
      return new ReplaceSummary.IdSample(idCount, List.copyOf(firstIds));
    }
  }
}
