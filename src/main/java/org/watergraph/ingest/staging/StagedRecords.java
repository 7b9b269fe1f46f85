package org.watergraph.ingest.staging;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.RowLocation;

/**
 * The assets or the pipes of a {@link StagedNetwork}. An id gets its handle when it is first
 * referenced, even if its record is added later or never.
 */
public final class StagedRecords<R> {
  /** The handle of no asset or pipe. */
  public static final int NONE = -1;

  private final IdInterner ids = new IdInterner();
  private final TempRecordFile<R> recordFile;
  private final LongArrayList offsets = new LongArrayList();
  private final ObjectArrayList<String> files = new ObjectArrayList<>();
  private final IntArrayList lines = new IntArrayList();
  private final BitSet defined = new BitSet();
  private final BitSet rejected = new BitSet();

  StagedRecords(RecordCodec<R> codec) {
    recordFile = new TempRecordFile<>(codec);
  }

  /** Returns the exclusive upper bound of handles. */
  public int getHandleLimit() {
    return ids.size();
  }

  /** Returns the handles for which {@link #isPresent} is true. */
  public IntStream streamHandles() {
    return IntStream.range(0, getHandleLimit()).filter(this::isPresent);
  }

  /** Returns those handles sorted by id, an order that does not depend on the input's. */
  public int[] listHandlesById() {
    record Entry(String id, int handle) {}
    return streamHandles()
        .mapToObj(handle -> new Entry(getId(handle), handle))
        .sorted(Comparator.comparing(Entry::id))
        .mapToInt(Entry::handle)
        .toArray();
  }

  /** Whether {@code handle} has a record and is not rejected. */
  public boolean isPresent(int handle) {
    return handle != NONE && defined.get(handle) && !rejected.get(handle);
  }

  /** Returns the handle of an interned id, or {@link #NONE}. */
  public int findHandle(String id) {
    return ids.findIndex(id);
  }

  public @Nullable R findRecord(String id) {
    int handle = findHandle(id);
    return isPresent(handle) ? get(handle) : null;
  }

  public String getId(int handle) {
    return ids.get(handle);
  }

  public R get(int handle) {
    return recordFile.get(offsets.getLong(handle));
  }

  public RowLocation getOrigin(int handle) {
    return new RowLocation(files.get(handle), lines.getInt(handle));
  }

  /** Whether the record comes from the input files, and not from the registry. */
  public boolean isNew(int handle) {
    return !getOrigin(handle).equals(RowLocation.REGISTRY);
  }

  /** Excludes {@code id} from the network, because a row that defined it is invalid. */
  public void rejectId(String id) {
    rejected.set(internId(id));
  }

  /** Undoes {@link #rejectId}: a merge that skips a row still has the stored record. */
  void reinstateId(String id) {
    rejected.clear(internId(id));
  }

  /**
   * Returns {@code id} or, if it is in use, the first unused of {@code id~2}, {@code id~3} and so
   * on.
   */
  public String findUnusedId(String id) {
    // Exponential search keeps this fast for a million equal ids.
    int usedSuffix = 1;
    int unusedSuffix = 1;
    while (findHandle(appendSuffix(id, unusedSuffix)) != NONE) {
      usedSuffix = unusedSuffix;
      unusedSuffix *= 2;
    }
    while (unusedSuffix - usedSuffix > 1) {
      int middle = (usedSuffix + unusedSuffix) >>> 1;
      if (findHandle(appendSuffix(id, middle)) == NONE) {
        unusedSuffix = middle;
      } else {
        usedSuffix = middle;
      }
    }
    return appendSuffix(id, unusedSuffix);
  }

  private static String appendSuffix(String id, int number) {
    return number == 1 ? id : id + "~" + number;
  }

  int internId(String id) {
    return ids.add(id);
  }

  boolean isDefined(int handle) {
    return defined.get(handle);
  }

  boolean isRejected(int handle) {
    return handle != NONE && rejected.get(handle);
  }

  void set(int handle, R record, RowLocation origin) {
    while (offsets.size() <= handle) {
      offsets.add(0);
      files.add("");
      lines.add(0);
    }
    offsets.set(handle, recordFile.add(record));
    files.set(handle, origin.file());
    lines.set(handle, origin.line());
    defined.set(handle);
  }

  void close() {
    recordFile.close();
  }
}
