package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A set of handles, as bits in lazily allocated pages. Geographic neighbours have close handles, so
 * a small result takes a page or two on any network.
 */
public final class HandleSet {
  private static final int PAGE_SHIFT = 12;
  private static final int WORDS_PER_PAGE = 1 << (PAGE_SHIFT - 6);

  private long[] @Nullable [] pages = new long[0][];

  public static HandleSet fromList(IntList handles) {
    HandleSet set = new HandleSet();
    for (int i = 0; i < handles.size(); i++) {
      set.add(handles.getInt(i));
    }
    return set;
  }

  /** Returns whether {@code handle} was absent. */
  public boolean add(int handle) {
    int pageIndex = handle >>> PAGE_SHIFT;
    if (pageIndex >= pages.length) {
      pages = Arrays.copyOf(pages, pageIndex + pageIndex / 4 + 4);
    }
    long[] page = pages[pageIndex];
    if (page == null) {
      page = new long[WORDS_PER_PAGE];
      pages[pageIndex] = page;
    }
    long previousWord = page[getWordIndex(handle)];
    page[getWordIndex(handle)] = previousWord | (1L << handle);
    return (previousWord & (1L << handle)) == 0;
  }

  public boolean contains(int handle) {
    long[] page = handle >>> PAGE_SHIFT < pages.length ? pages[handle >>> PAGE_SHIFT] : null;
    return page != null && (page[getWordIndex(handle)] & (1L << handle)) != 0;
  }

  /** Visits the handles in ascending order, which is their order in memory. */
  public void forEach(IntConsumer consumer) {
    for (int pageIndex = 0; pageIndex < pages.length; pageIndex++) {
      long[] page = pages[pageIndex];
      for (int word = 0; page != null && word < WORDS_PER_PAGE; word++) {
        for (long bits = page[word]; bits != 0; bits &= bits - 1) {
          consumer.accept(
              (pageIndex << PAGE_SHIFT) | (word << 6) | Long.numberOfTrailingZeros(bits));
        }
      }
    }
  }

  private static int getWordIndex(int handle) {
    return (handle >>> 6) & (WORDS_PER_PAGE - 1);
  }
}
