package org.watergraph.ingest.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Assigns consecutive indexes to ids. Ids are concatenated as UTF-8, which takes a third of the
 * memory of a map of strings and leaves no objects for the garbage collector to trace.
 */
final class IdInterner {
  private byte[] idBytes = new byte[256];
  private final IntArrayList startOffsets = IntArrayList.of(0);

  /**
   * Open addressing. A slot holds an id's hash in the high bits and its index plus one in the low
   * bits, or 0 if empty.
   */
  private long[] slots = new long[64];

  int size() {
    return startOffsets.size() - 1;
  }

  String get(int index) {
    int start = startOffsets.getInt(index);
    return new String(idBytes, start, startOffsets.getInt(index + 1) - start, UTF_8);
  }

  /** Returns the index of {@code id}, or -1. */
  int findIndex(String id) {
    byte[] bytes = id.getBytes(UTF_8);
    return (int) slots[findSlot(bytes, computeHash(bytes))] - 1;
  }

  /** Returns the index of {@code id}, assigning the next one if it is absent. */
  int add(String id) {
    byte[] bytes = id.getBytes(UTF_8);
    int hash = computeHash(bytes);
    int slot = findSlot(bytes, hash);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    int start = startOffsets.getInt(size());
    idBytes = ByteArrays.grow(idBytes, start + bytes.length);
    System.arraycopy(bytes, 0, idBytes, start, bytes.length);
    startOffsets.add(start + bytes.length);
    slots[slot] = (long) hash << 32 | size();
    if (size() > slots.length / 4 * 3) {
      growTable();
    }
    return size() - 1;
  }

  /** Returns the slot that holds {@code id}, or the empty slot to insert it in. */
  private int findSlot(byte[] id, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0 && !matchesEntry(slots[slot], id, hash)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matchesEntry(long entry, byte[] id, int hash) {
    int endIndex = (int) entry;
    return (int) (entry >> 32) == hash
        && Arrays.equals(
            idBytes,
            startOffsets.getInt(endIndex - 1),
            startOffsets.getInt(endIndex),
            id,
            0,
            id.length);
  }

  private void growTable() {
    long[] oldSlots = slots;
    slots = new long[2 * oldSlots.length];
    int mask = slots.length - 1;
    for (long entry : oldSlots) {
      if (entry != 0) {
        int slot = (int) (entry >> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  /** FNV-1a, because {@link String#hashCode} collides often among short, similar ids. */
  private static int computeHash(byte[] id) {
    long hash = 0xcbf29ce484222325L;
    for (byte value : id) {
      hash = (hash ^ value) * 0x100000001b3L;
    }
    return (int) HashCommon.mix(hash);
  }
}
