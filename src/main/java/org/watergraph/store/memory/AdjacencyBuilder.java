package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Collects the pipe ends of each asset page whose adjacency must be rebuilt. */
final class AdjacencyBuilder {
  private final Int2ObjectMap<LongArrayList> pipeEndsByPage = new Int2ObjectOpenHashMap<>();

  /** Returns the pipe ends collected for {@code page}, and marks it as changed. */
  LongArrayList getPipeEnds(int page) {
    return pipeEndsByPage.computeIfAbsent(page, unused -> new LongArrayList());
  }

  void addPipe(int pipe, int from, int to) {
    getPipeEnds(from >>> CopyOnWritePages.PAGE_SHIFT)
        .add(AdjacencyPage.encodePipeEnd(from, pipe, true));
    getPipeEnds(to >>> CopyOnWritePages.PAGE_SHIFT)
        .add(AdjacencyPage.encodePipeEnd(to, pipe, false));
  }

  int[] getChangedPages() {
    return pipeEndsByPage.keySet().toIntArray();
  }

  /** Returns the pipe ends of {@code page} and frees them. Thread-safe for different pages. */
  long[] removePipeEnds(int page) {
    LongArrayList ends = getPipeEnds(page);
    long[] removed = ends.toLongArray();
    ends.clear();
    ends.trim();
    return removed;
  }
}
