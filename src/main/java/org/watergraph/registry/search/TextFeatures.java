package org.watergraph.registry.search;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.LongConsumer;

/**
 * Hashes the n-grams and words of normalized text. Whatever contains a text has all its features,
 * so a block that lacks one of a query's features has no match.
 */
final class TextFeatures {
  private static final int CHAR_BITS = 12;
  private static final int WORD_PREFIX_LENGTH = 3;

  /** A longer number is an id or an account: n-grams find it, and there are millions of them. */
  private static final int MAX_NUMBER_LENGTH = 5;

  private TextFeatures() {}

  /** Passes the n-grams of 1, 2, 3 and 5 characters, and those of 4 that start with a mark. */
  static void forEachGram(String text, int from, int to, LongConsumer consumer) {
    long window = 0;
    for (int i = from; i < to; i++) {
      window = (window << CHAR_BITS) | foldChar(text.charAt(i));
      int length = i - from + 1;
      consumer.accept(hashGram(window, 1));
      if (length >= 2) {
        consumer.accept(hashGram(window, 2));
      }
      if (length >= 3) {
        consumer.accept(hashGram(window, 3));
      }
      if (length >= 4 && text.charAt(i - 3) <= NameBlock.FIELD_MARK) {
        consumer.accept(hashGram(window, 4));
      }
      if (length >= 5) {
        consumer.accept(hashGram(window, 5));
      }
    }
  }

  /** Passes each word and its prefix. Unless {@code endsWord}, a final word may be incomplete. */
  static void forEachWord(String text, int from, int to, boolean endsWord, LongConsumer consumer) {
    long hash = 0;
    int length = 0;
    for (int i = from; i < to; i++) {
      char character = text.charAt(i);
      if (!isWordChar(character)) {
        hash = 0;
        length = 0;
        continue;
      }
      hash = HashCommon.mix(hash + character);
      if (++length == WORD_PREFIX_LENGTH) {
        consumer.accept(HashCommon.murmurHash3(hash));
      }
      boolean isLast = i + 1 == to ? endsWord : !isWordChar(text.charAt(i + 1));
      if (isLast && (length <= MAX_NUMBER_LENGTH || !Character.isDigit(character))) {
        consumer.accept(HashCommon.murmurHash3(~hash));
      }
    }
  }

  static boolean isWordChar(char character) {
    return Character.isLetterOrDigit(character);
  }

  private static int foldChar(char character) {
    return (character ^ (character >>> CHAR_BITS)) & ((1 << CHAR_BITS) - 1);
  }

  private static long hashGram(long window, int length) {
    return HashCommon.murmurHash3((window << (Long.SIZE - CHAR_BITS * length)) | length);
  }
}
