package org.watergraph.registry.search;

import it.unimi.dsi.fastutil.longs.LongComparators;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;

/**
 * Runs one search. It first counts and ranks every match. If that exceeds its budget, it takes only
 * the first matches of each {@link MatchType} instead: blocks are in rank order, so these are the
 * same best matches, at a cost that does not grow with the number of matches.
 */
final class MatchCollector {
  // The budget for counting, once there are more matches than the limit.
  private static final int MAX_COUNTED_BLOCKS = 256;
  private static final int MAX_COUNTED_MATCHES = 1000;

  // A hit is packed in a long that sorts by rank: type, pipe flag, id length, block, entry.
  private static final int ID_LENGTH_SHIFT = 48;
  private static final int PIPE_SHIFT = 56;
  private static final int TYPE_SHIFT = 57;

  private final NameIndex assets;
  private final NameIndex pipes;
  private final NameQuery query;
  private final int limit;
  private final LongHeapPriorityQueue worstFirst =
      new LongHeapPriorityQueue(LongComparators.OPPOSITE_COMPARATOR);
  private int matchCount;
  private int blockCount;

  private MatchCollector(NameIndex assets, NameIndex pipes, NameQuery query, int limit) {
    this.assets = assets;
    this.pipes = pipes;
    this.query = query;
    this.limit = limit;
  }

  static NameSearch.Matches collectMatches(
      NameIndex assets, NameIndex pipes, NameQuery query, int limit) {
    MatchCollector collector = new MatchCollector(assets, pipes, query, limit);
    boolean isComplete = collector.collectAll();
    int count = collector.matchCount;
    if (!isComplete) {
      collector.collectBest();
    }
    return new NameSearch.Matches(count, !isComplete, collector.listHits());
  }

  /** Returns false if it exceeded the budget. A limit of 0 asks for the exact count. */
  private boolean collectAll() {
    NameQuery.Filter filter = query.createFilter();
    for (NameIndex index : List.of(assets, pipes)) {
      for (boolean changed : List.of(false, true)) {
        if (!index.visitBlocks(
            changed, filter, block -> !isOverBudget() && scanBlock(index, block, filter, null))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isOverBudget() {
    return limit > 0
        && matchCount > limit
        && (blockCount >= MAX_COUNTED_BLOCKS || matchCount >= MAX_COUNTED_MATCHES);
  }

  private void collectBest() {
    worstFirst.clear();
    for (MatchType type : MatchType.values()) {
      NameQuery.Filter filter = query.createFilter(type);
      for (NameIndex index : List.of(assets, pipes)) {
        int missingCount = limit - worstFirst.size();
        if (missingCount == 0) {
          return;
        }
        for (boolean changed : List.of(false, true)) {
          matchCount = 0;
          index.visitBlocks(
              changed,
              filter,
              block -> matchCount < missingCount && scanBlock(index, block, filter, type));
        }
      }
    }
  }

  /** Adds the matches of {@code requiredType}, or of any type if it is null, and returns true. */
  private boolean scanBlock(
      NameIndex index, int blockIndex, NameQuery.Filter filter, @Nullable MatchType requiredType) {
    Deadline.checkPeriodically(blockCount++);
    NameBlock block = index.getBlock(blockIndex);
    int offset = block.text.indexOf(filter.anchor());
    while (offset >= 0) {
      int entry = block.findEntryAt(offset);
      MatchType type = query.classifyEntry(block, entry);
      if (type != null
          && (requiredType == null || type == requiredType)
          && index.isCurrent(blockIndex, entry)) {
        addHit(type, index, blockIndex, entry);
      }
      offset = block.text.indexOf(filter.anchor(), block.getStart(entry + 1));
    }
    return true;
  }

  @SuppressWarnings({"EnumOrdinal", "ReferenceEquality"}) // types are declared best first
  private void addHit(MatchType type, NameIndex index, int blockIndex, int entry) {
    long key =
        ((long) type.ordinal() << TYPE_SHIFT)
            | (index == pipes ? 1L << PIPE_SHIFT : 0)
            | ((long) index.getBlock(blockIndex).idLength << ID_LENGTH_SHIFT)
            | ((long) blockIndex << NameBlock.ENTRY_BITS)
            | entry;
    matchCount++;
    if (worstFirst.size() < limit) {
      worstFirst.enqueue(key);
    } else if (limit > 0 && key < worstFirst.firstLong()) {
      worstFirst.dequeueLong();
      worstFirst.enqueue(key);
    }
  }

  /** Returns a lazy list, since there may be millions of hits. */
  private List<NameSearch.Hit> listHits() {
    long[] keys = new long[worstFirst.size()];
    for (int i = keys.length - 1; i >= 0; i--) {
      keys[i] = worstFirst.dequeueLong();
    }
    return new AbstractList<>() {
      @Override
      public NameSearch.Hit get(int i) {
        boolean isPipe = ((keys[i] >> PIPE_SHIFT) & 1) == 1;
        NameBlock block =
            (isPipe ? pipes : assets).getBlock((int) (keys[i] >> NameBlock.ENTRY_BITS));
        int entry = (int) keys[i] & ((1 << NameBlock.ENTRY_BITS) - 1);
        return new NameSearch.Hit(block.getId(entry), isPipe);
      }

      @Override
      public int size() {
        return keys.length;
      }
    };
  }
}
