package org.watergraph.gremlin.limits;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;

/**
 * Estimates the serialized size of a value. A shared part counts at each occurrence: sixty maps
 * that each contain the previous one twice retain almost nothing, but could never be hashed.
 */
public final class SerializedSizeEstimator {
  public static final int MAX_DEPTH = 100;
  static final int ITEM_BYTES = 16;

  /** Arithmetic on a longer number could not be interrupted. */
  static final int MAX_DIGITS = 1000;

  private SerializedSizeEstimator() {}

  /** Stops counting after {@code limit} is exceeded. */
  static long estimateBytes(@Nullable Object value, long limit) {
    return estimateBytes(value, limit, 0);
  }

  private static long estimateBytes(@Nullable Object value, long limit, int depth) {
    if (depth > MAX_DEPTH) {
      throw InvalidRequestException.forTooLarge(
          "A value in the query is nested more than " + MAX_DEPTH + " deep");
    }
    return switch (value) {
      case String text -> ITEM_BYTES + text.length();
      case BigInteger number -> estimateDigitBytes(number.bitLength() * 3L / 10);
      case BigDecimal number ->
          estimateDigitBytes(number.precision() + Math.abs((long) number.scale()));
      case Element element -> ITEM_BYTES;
      case Iterable<?> items -> sumItemBytes(items, limit, depth);
      case Map<?, ?> map -> sumItemBytes(map.entrySet(), limit, depth);
      case Map.Entry<?, ?> entry ->
          estimateBytes(entry.getKey(), limit, depth)
              + estimateBytes(entry.getValue(), limit, depth);
      case Property<?> property -> estimateBytes(property.value(), limit, depth + 1);
      case null, default -> ITEM_BYTES;
    };
  }

  private static long sumItemBytes(Iterable<?> items, long limit, int depth) {
    long bytes = ITEM_BYTES;
    for (Iterator<?> iterator = items.iterator(); iterator.hasNext() && bytes <= limit; ) {
      bytes += estimateBytes(iterator.next(), limit - bytes, depth + 1);
    }
    return bytes;
  }

  static long estimateDigitBytes(long digitCount) {
    if (digitCount > MAX_DIGITS) {
      throw InvalidRequestException.forTooLarge(
          "A number in the query has more than " + MAX_DIGITS + " digits");
    }
    return ITEM_BYTES + digitCount;
  }
}
