package org.watergraph.store.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A growable array of pages that a fork shares until it writes to them. An instance must not be
 * modified after it has been forked.
 */
final class CopyOnWritePages<P> {
  static final int PAGE_SHIFT = 10;
  static final int PAGE_SIZE = 1 << PAGE_SHIFT;

  private final Supplier<P> pageFactory;
  private final UnaryOperator<P> pageCopier;
  private final BitSet ownedPages = new BitSet();
  private Object[] pages = new Object[4];
  private int pageCount;

  CopyOnWritePages(Supplier<P> pageFactory, UnaryOperator<P> pageCopier) {
    this.pageFactory = pageFactory;
    this.pageCopier = pageCopier;
  }

  /** Returns the index of {@code handle} within its page. */
  static int toSlot(int handle) {
    return handle & (PAGE_SIZE - 1);
  }

  CopyOnWritePages<P> createFork() {
    CopyOnWritePages<P> fork = new CopyOnWritePages<>(pageFactory, pageCopier);
    fork.pages = pages.clone();
    fork.pageCount = pageCount;
    return fork;
  }

  int getPageCount() {
    return pageCount;
  }

  @SuppressWarnings("unchecked")
  P getPage(int pageIndex) {
    return (P) pages[pageIndex];
  }

  /** Returns the page that contains {@code handle}, for reading only. */
  P getForRead(int handle) {
    return getPage(handle >>> PAGE_SHIFT);
  }

  /** Returns the page that contains {@code handle}, copying or creating it if necessary. */
  P getForWrite(int handle) {
    int pageIndex = handle >>> PAGE_SHIFT;
    while (pageCount <= pageIndex) {
      if (pageCount == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pageCount);
      }
      ownedPages.set(pageCount);
      pages[pageCount++] = pageFactory.get();
    }
    if (!ownedPages.get(pageIndex)) {
      ownedPages.set(pageIndex);
      pages[pageIndex] = pageCopier.apply(getPage(pageIndex));
    }
    return getPage(pageIndex);
  }
}
