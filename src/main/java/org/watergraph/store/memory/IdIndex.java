package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.StandardCharsets;
import org.watergraph.graph.GraphView;

/**
 * A bidirectional map between ids and handles. A {@code HashMap} would take 100 bytes per id; this
 * linear-probing table of handles takes about 10 in addition to the text.
 *
 * <p>An entry's low bits are its handle plus one. The high bits hold part of the hash, so that a
 * probe rarely compares a non-matching text.
 */
final class IdIndex {
  private static final int EMPTY_ENTRY = 0;

  private final CopyOnWritePages<TextPage> texts;
  private final IntArrayList freeHandles;
  private CopyOnWritePages<int[]> table;
  private int mask;
  private int handleLimit;

  /** Creates an empty table with capacity for {@code expectedSize} ids; it grows as needed. */
  IdIndex(int expectedSize) {
    texts = TextPage.createPages();
    freeHandles = new IntArrayList();
    mask = Math.max(CopyOnWritePages.PAGE_SIZE, HashCommon.arraySize(expectedSize + 1, 0.75f)) - 1;
    table = createEmptyTable(mask);
  }

  private IdIndex(IdIndex other) {
    texts = other.texts.createFork();
    freeHandles = other.freeHandles.clone();
    table = other.table.createFork();
    mask = other.mask;
    handleLimit = other.handleLimit;
  }

  static byte[] toUtf8(String id) {
    return id.getBytes(StandardCharsets.UTF_8);
  }

  IdIndex createFork() {
    return new IdIndex(this);
  }

  /** Returns the exclusive upper bound of the handles. */
  int getHandleLimit() {
    return handleLimit;
  }

  String getId(int handle) {
    return texts.getForRead(handle).getText(CopyOnWritePages.toSlot(handle));
  }

  void writeId(int handle, GraphView.Utf8Consumer consumer) {
    texts.getForRead(handle).writeText(CopyOnWritePages.toSlot(handle), consumer);
  }

  int findHandle(byte[] id) {
    return decodeHandle(getEntry(findSlot(id, computeHash(id))));
  }

  /** Returns the handle of {@code id}, assigning one if necessary. */
  int internId(byte[] id) {
    int hash = computeHash(id);
    int slot = findSlot(id, hash);
    if (getEntry(slot) != EMPTY_ENTRY) {
      return decodeHandle(getEntry(slot));
    }
    int handle = freeHandles.isEmpty() ? handleLimit++ : freeHandles.popInt();
    texts.getForWrite(handle).setText(CopyOnWritePages.toSlot(handle), id);
    setEntry(slot, (hash & ~mask) | (handle + 1));
    if (handleLimit > mask - mask / 4) {
      growTable();
    }
    return handle;
  }

  /** Removes an id, so that its handle can be reused. */
  void releaseHandle(int handle) {
    byte[] id = getIdBytes(handle);
    int emptySlot = findSlot(id, computeHash(id));
    // Backward-shift deletion: no probe sequence may end before its entry.
    for (int slot = (emptySlot + 1) & mask;
        getEntry(slot) != EMPTY_ENTRY;
        slot = (slot + 1) & mask) {
      int idealSlot = computeHash(getIdBytes(decodeHandle(getEntry(slot))));
      if (((slot - idealSlot) & mask) >= ((slot - emptySlot) & mask)) {
        setEntry(emptySlot, getEntry(slot));
        emptySlot = slot;
      }
    }
    setEntry(emptySlot, EMPTY_ENTRY);
    freeHandles.add(handle);
  }

  /** Returns the slot of {@code id}, or the empty slot where it belongs. */
  private int findSlot(byte[] id, int hash) {
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int entry = getEntry(slot);
      int handle = decodeHandle(entry);
      if (entry == EMPTY_ENTRY
          || (((entry ^ hash) & ~mask) == 0
              && texts.getForRead(handle).hasText(CopyOnWritePages.toSlot(handle), id))) {
        return slot;
      }
    }
  }

  /** Runs only when no handle is free, so every handle below the limit is in use. */
  private void growTable() {
    mask = 2 * mask + 1;
    table = createEmptyTable(mask);
    for (int handle = 0; handle < handleLimit; handle++) {
      byte[] id = getIdBytes(handle);
      int hash = computeHash(id);
      setEntry(findSlot(id, hash), (hash & ~mask) | (handle + 1));
    }
  }

  private static CopyOnWritePages<int[]> createEmptyTable(int mask) {
    CopyOnWritePages<int[]> table =
        new CopyOnWritePages<>(() -> new int[CopyOnWritePages.PAGE_SIZE], int[]::clone);
    table.getForWrite(mask);
    return table;
  }

  private byte[] getIdBytes(int handle) {
    return texts.getForRead(handle).getBytes(CopyOnWritePages.toSlot(handle));
  }

  private int getEntry(int slot) {
    return table.getForRead(slot)[CopyOnWritePages.toSlot(slot)];
  }

  private void setEntry(int slot, int entry) {
    table.getForWrite(slot)[CopyOnWritePages.toSlot(slot)] = entry;
  }

  private int decodeHandle(int entry) {
    return (entry & mask) - 1;
  }

  /**
   * FNV-1a, mixed. {@code Arrays.hashCode} collides on ids as similar as {@code Aa} and {@code BB}.
   */
  private static int computeHash(byte[] id) {
    long hash = 0xcbf29ce484222325L;
    for (byte b : id) {
      hash = (hash ^ b) * 0x100000001b3L;
    }
    return (int) HashCommon.mix(hash);
  }
}
