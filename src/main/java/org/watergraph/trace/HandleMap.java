package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** A map from handle to int, with default 0, in lazily allocated pages. */
final class HandleMap {
  private static final int PAGE_SHIFT = 9;
  private static final int PAGE_SIZE = 1 << PAGE_SHIFT;

  private final Int2ObjectOpenHashMap<int[]> pages = new Int2ObjectOpenHashMap<>();

  // A traversal mostly stays within one page, so the last one is cached.
  private int currentPageIndex = -1;
  private int[] currentPage = new int[0];

  int get(int handle) {
    return getPage(handle)[handle & (PAGE_SIZE - 1)];
  }

  void put(int handle, int value) {
    getPage(handle)[handle & (PAGE_SIZE - 1)] = value;
  }

  private int[] getPage(int handle) {
    if (handle >>> PAGE_SHIFT != currentPageIndex) {
      currentPageIndex = handle >>> PAGE_SHIFT;
      currentPage = pages.computeIfAbsent(currentPageIndex, unused -> new int[PAGE_SIZE]);
    }
    return currentPage;
  }
}
