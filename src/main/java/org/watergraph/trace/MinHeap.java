package org.watergraph.trace;

import java.util.Arrays;

/** A binary min-heap of int items with double keys, without boxing. */
final class MinHeap {
  private double[] keys = new double[64];
  private int[] items = new int[64];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  double getMinKey() {
    return keys[0];
  }

  void addItem(double key, int item) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      items = Arrays.copyOf(items, 2 * size);
    }
    int index = size++;
    for (; index > 0 && keys[(index - 1) / 2] > key; index = (index - 1) / 2) {
      moveEntry((index - 1) / 2, index);
    }
    keys[index] = key;
    items[index] = item;
  }

  int removeMin() {
    int minItem = items[0];
    int last = --size;
    int index = 0;
    for (int child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) {
        child++;
      }
      if (keys[child] >= keys[last]) {
        break;
      }
      moveEntry(child, index);
      index = child;
    }
    moveEntry(last, index);
    return minItem;
  }

  private void moveEntry(int from, int to) {
    keys[to] = keys[from];
    items[to] = items[from];
  }
}
