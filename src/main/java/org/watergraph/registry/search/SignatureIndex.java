package org.watergraph.registry.search;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * A bit-sliced signature file (Faloutsos and Christodoulakis, 1984): a Bloom filter of each block's
 * {@link TextFeatures}, stored with one row for each filter bit and one column for each block. A
 * query intersects a few rows, so it reads about one byte for each block.
 *
 * <p>A trigram inverted index would be several times larger, and its lists of digit trigrams grow
 * with the network.
 */
final class SignatureIndex {
  private static final int ROW_BITS = 13;
  private static final int ROW_COUNT = 1 << ROW_BITS;

  /** Rows are intersected in chunks of this many words, so that a query can stop early. */
  private static final int CHUNK_WORDS = 64;

  /** More rows would remove few further candidates. */
  private static final int MAX_QUERY_ROWS = 32;

  private static final int MAX_GLOBAL_FILTER_SIZE = 1 << 22;

  private final int wordCount;
  private final long[][] rows;
  private final int[] rowPopulations;

  /** Rejects a feature that no block has. Bytes, so that threads can set them with no lock. */
  private final boolean[] globalFilter;

  SignatureIndex(List<NameBlock> blocks) {
    wordCount = Math.ceilDiv(blocks.size(), Long.SIZE);
    rows = new long[ROW_COUNT][wordCount];
    globalFilter =
        new boolean
            [(int)
                Math.min(
                    MAX_GLOBAL_FILTER_SIZE,
                    HashCommon.nextPowerOfTwo(1024L * (blocks.size() + 1)))];
    IntStream.range(0, wordCount).parallel().forEach(word -> indexBlocks(blocks, word));
    rowPopulations = Arrays.stream(rows).mapToInt(SignatureIndex::countBits).toArray();
  }

  /** Fills one word of every row. */
  private void indexBlocks(List<NameBlock> blocks, int word) {
    long[] column = new long[ROW_COUNT];
    int firstBlock = word * Long.SIZE;
    for (int index = firstBlock; index < Math.min(blocks.size(), firstBlock + Long.SIZE); index++) {
      NameBlock block = blocks.get(index);
      long bit = 1L << (index - firstBlock);
      LongConsumer addFeature =
          feature -> {
            column[getFirstRow(feature)] |= bit;
            column[getSecondRow(feature)] |= bit;
            // An unconditional write would make threads contend for the cache line.
            if (!globalFilter[getGlobalSlot(feature)]) {
              globalFilter[getGlobalSlot(feature)] = true;
            }
          };
      for (int entry = 0; entry < block.getEntryCount(); entry++) {
        int end = block.findEnd(entry);
        TextFeatures.forEachGram(block.text, block.getStart(entry), end, addFeature);
        TextFeatures.forEachWord(block.text, block.getStart(entry), end, true, addFeature);
      }
    }
    for (int row = 0; row < ROW_COUNT; row++) {
      rows[row][word] = column[row];
    }
  }

  /**
   * Passes, in order, each block that may have all the features of one of {@code alternatives}.
   * Returns false as soon as {@code visitor} does.
   */
  boolean visitCandidates(List<long[]> alternatives, IntPredicate visitor) {
    List<int[]> rowSets =
        alternatives.stream()
            .filter(all -> Arrays.stream(all).allMatch(each -> globalFilter[getGlobalSlot(each)]))
            .map(this::selectRows)
            .toList();
    long[] candidates = new long[CHUNK_WORDS];
    long[] intersection = new long[CHUNK_WORDS];
    for (int from = 0; from < wordCount && !rowSets.isEmpty(); from += CHUNK_WORDS) {
      int length = Math.min(CHUNK_WORDS, wordCount - from);
      for (int[] rowSet : rowSets) {
        intersectRows(rowSet, from, length, intersection);
        for (int i = 0; i < length; i++) {
          candidates[i] |= intersection[i];
        }
      }
      for (int i = 0; i < length; i++) {
        for (; candidates[i] != 0; candidates[i] &= candidates[i] - 1) {
          if (!visitor.test((from + i) * Long.SIZE + Long.numberOfTrailingZeros(candidates[i]))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void intersectRows(int[] rowSet, int from, int length, long[] result) {
    Arrays.fill(result, -1L);
    for (int rowIndex : rowSet) {
      long[] row = rows[rowIndex];
      long union = 0;
      for (int i = 0; i < length; i++) {
        result[i] &= row[from + i];
        union |= result[i];
      }
      if (union == 0) {
        return;
      }
    }
  }

  /** Returns the rows of {@code features}, which is not empty, sparsest first. */
  private int[] selectRows(long[] features) {
    return Arrays.stream(features)
        .boxed()
        .<Integer>mapMulti(
            (feature, sink) -> {
              sink.accept(getFirstRow(feature));
              sink.accept(getSecondRow(feature));
            })
        .distinct()
        .sorted(Comparator.comparingInt(row -> rowPopulations[row]))
        .limit(MAX_QUERY_ROWS)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static int getFirstRow(long feature) {
    return (int) (feature >>> (Long.SIZE - ROW_BITS));
  }

  private static int getSecondRow(long feature) {
    return (int) (feature >>> Integer.SIZE) & (ROW_COUNT - 1);
  }

  private int getGlobalSlot(long feature) {
    return (int) feature & (globalFilter.length - 1);
  }

  private static int countBits(long[] row) {
    return Arrays.stream(row).mapToInt(Long::bitCount).sum();
  }
}
