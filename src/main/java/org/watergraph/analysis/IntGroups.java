package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/** An immutable multimap from the keys below a limit to ints, in compressed sparse row format. */
final class IntGroups {
  private final int[] offsets;
  private final int[] values;

  /** Collects entries. The values of a key keep their insertion order. */
  static final class Builder {
    private final IntArrayList keys;
    private final IntArrayList values;

    Builder(int expectedSize) {
      keys = new IntArrayList(expectedSize);
      values = new IntArrayList(expectedSize);
    }

    void addEntry(int key, int value) {
      keys.add(key);
      values.add(value);
    }

    IntGroups buildGroups(int keyLimit) {
      int[] offsets = new int[keyLimit + 1];
      for (int i = 0; i < keys.size(); i++) {
        offsets[keys.getInt(i)]++;
      }
      for (int key = 0; key < keyLimit; key++) {
        offsets[key + 1] += offsets[key];
      }
      int[] sorted = new int[keys.size()];
      for (int i = keys.size() - 1; i >= 0; i--) {
        sorted[--offsets[keys.getInt(i)]] = values.getInt(i);
      }
      return new IntGroups(offsets, sorted);
    }
  }

  /** The values of a key start at its offset, and end at the offset of the next key. */
  IntGroups(int[] offsets, int[] values) {
    this.offsets = offsets;
    this.values = values;
  }

  int getStart(int key) {
    return offsets[key];
  }

  int getEnd(int key) {
    return offsets[key + 1];
  }

  int getSize(int key) {
    return offsets[key + 1] - offsets[key];
  }

  int getValue(int index) {
    return values[index];
  }

  void forEachValue(int key, IntConsumer consumer) {
    for (int index = offsets[key]; index < offsets[key + 1]; index++) {
      consumer.accept(values[index]);
    }
  }
}
