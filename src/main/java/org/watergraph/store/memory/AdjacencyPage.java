package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;

/**
 * The adjacency lists of a page of assets, in compressed sparse row form. An entry is one end of a
 * pipe, packed with all that a traversal needs, so that following it reads nothing else. Immutable.
 */
final class AdjacencyPage {
  static final AdjacencyPage EMPTY =
      new AdjacencyPage(new int[CopyOnWritePages.PAGE_SIZE + 1], new long[0]);

  // An entry is the neighbour (32 bits), the pipe (28 bits) and these four flags.
  private static final int OUTGOING = 1;
  private static final int TWO_WAY = 2;
  private static final int CARRIES_WATER = 4;
  private static final int DANGLING = 8;
  private static final int FLAGS = 15;

  /** For each traversal mode, one bit per combination of flags that it follows. */
  private static final Map<TraversalMode, Integer> FLAG_MASKS =
      Arrays.stream(TraversalMode.values())
          .collect(Collectors.toMap(mode -> mode, AdjacencyPage::computeFlagMask));

  private final int[] offsets;
  private final long[] entries;

  private AdjacencyPage(int[] offsets, long[] entries) {
    this.offsets = offsets;
    this.entries = entries;
  }

  /** Encodes one end of a pipe. Encoded ends sort by asset, then by pipe. */
  static long encodePipeEnd(int asset, int pipe, boolean outgoing) {
    return ((long) asset << 32) | ((long) pipe << 4) | (outgoing ? OUTGOING : 0);
  }

  /**
   * Builds a page from all its {@linkplain #encodePipeEnd pipe ends}. Takes ownership of {@code
   * ends}.
   */
  static AdjacencyPage buildPage(long[] ends, MemorySnapshot graph) {
    Arrays.sort(ends);
    int[] offsets = new int[CopyOnWritePages.PAGE_SIZE + 1];
    for (int i = 0; i < ends.length; i++) {
      int asset = decodeAsset(ends[i]);
      int pipe = decodePipe(ends[i]);
      int neighbour = decodeOutgoing(ends[i]) ? graph.getToAsset(pipe) : graph.getFromAsset(pipe);
      boolean closed =
          graph.isPipeClosed(pipe) || graph.isClosed(asset) || graph.isClosed(neighbour);
      ends[i] =
          encodePipeEnd(neighbour, pipe, decodeOutgoing(ends[i]))
              | (graph.isTwoWay(pipe) ? TWO_WAY : 0)
              | (closed ? 0 : CARRIES_WATER)
              | (graph.hasAsset(asset) && graph.hasAsset(neighbour) ? 0 : DANGLING);
      offsets[CopyOnWritePages.toSlot(asset) + 1]++;
    }
    for (int slot = 0; slot < CopyOnWritePages.PAGE_SIZE; slot++) {
      offsets[slot + 1] += offsets[slot];
    }
    return new AdjacencyPage(offsets, ends);
  }

  /** Adds to {@code ends} the pipe ends of this page, except those of {@code pipes}. */
  void collectEndsExcept(IntSet pipes, int firstAsset, LongArrayList ends) {
    for (int slot = 0; slot < CopyOnWritePages.PAGE_SIZE; slot++) {
      for (int i = offsets[slot]; i < offsets[slot + 1]; i++) {
        if (!pipes.contains(decodePipe(entries[i]))) {
          ends.add(
              encodePipeEnd(firstAsset + slot, decodePipe(entries[i]), decodeOutgoing(entries[i])));
        }
      }
    }
  }

  /** Passes the asset at the other end of each pipe at {@code slot}, including dangling pipes. */
  void forEachNeighbour(int slot, IntConsumer consumer) {
    for (int i = offsets[slot]; i < offsets[slot + 1]; i++) {
      consumer.accept(decodeAsset(entries[i]));
    }
  }

  /** Passes each pipe that starts in this page and is not dangling. */
  void forEachOutgoingPipe(IntConsumer consumer) {
    for (long entry : entries) {
      if ((entry & (OUTGOING | DANGLING)) == OUTGOING) {
        consumer.accept(decodePipe(entry));
      }
    }
  }

  boolean hasNoPipes(int slot) {
    return offsets[slot] == offsets[slot + 1];
  }

  private static int decodeAsset(long entry) {
    return (int) (entry >>> 32);
  }

  private static int decodePipe(long entry) {
    return (int) entry >>> 4;
  }

  private static boolean decodeOutgoing(long entry) {
    return (entry & OUTGOING) != 0;
  }

  private static int computeFlagMask(TraversalMode mode) {
    int flagMask = 0;
    for (int flags = 0; flags < DANGLING; flags++) {
      if (mode.acceptsPipe(
          decodeOutgoing(flags), (flags & TWO_WAY) != 0, (flags & CARRIES_WATER) != 0)) {
        flagMask |= 1 << flags;
      }
    }
    return flagMask;
  }

  static final class Cursor implements PipeCursor {
    private final AdjacencyPage[] pages;
    private final int flagMask;
    private long[] entries = EMPTY.entries;
    private int index;
    private int endIndex;
    private long entry;

    Cursor(AdjacencyPage[] pages, TraversalMode mode) {
      this.pages = pages;
      this.flagMask = FLAG_MASKS.getOrDefault(mode, 0);
    }

    @Override
    public void setAsset(int asset) {
      AdjacencyPage page = pages[asset >>> CopyOnWritePages.PAGE_SHIFT];
      entries = page.entries;
      index = page.offsets[CopyOnWritePages.toSlot(asset)];
      endIndex = page.offsets[CopyOnWritePages.toSlot(asset) + 1];
    }

    @Override
    public boolean moveNext() {
      while (index < endIndex) {
        entry = entries[index++];
        if (((flagMask >>> (entry & FLAGS)) & 1) != 0) {
          return true;
        }
      }
      return false;
    }

    @Override
    public int getPipe() {
      return AdjacencyPage.decodePipe(entry);
    }

    @Override
    public int getNeighbour() {
      return decodeAsset(entry);
    }

    @Override
    public boolean isOutgoing() {
      return AdjacencyPage.decodeOutgoing(entry);
    }
  }
}
