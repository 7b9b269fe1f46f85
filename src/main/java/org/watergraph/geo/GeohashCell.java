package org.watergraph.geo;

import java.util.ArrayList;
import java.util.List;

/**
 * A geohash cell of any depth: the points whose {@linkplain #encodeKey keys} share a prefix. Five
 * bits make one geohash character, so a cell of 25 bits has precision 5.
 *
 * @param prefix the bits, which alternately bisect longitude and latitude
 */
public record GeohashCell(long prefix, int bits) {
  public static final int MAX_PRECISION = 12;
  public static final int KEY_BITS = 5 * MAX_PRECISION;
  public static final GeohashCell WORLD = new GeohashCell(0, 0);

  private static final String BASE32_ALPHABET = "0123456789bcdefghjkmnpqrstuvwxyz";
  private static final long EVEN_BITS = 0x5555555555555555L;
  private static final int STEP_COUNT = 1 << (KEY_BITS / 2);

  /** Returns the finest geohash of a point, as a number. In key order every cell is contiguous. */
  public static long encodeKey(double lng, double lat) {
    return (expandBits(quantizeDegrees(lng, 180)) << 1) | expandBits(quantizeDegrees(lat, 90));
  }

  /** Returns the cell of depth {@code bits} that contains {@code key}. */
  public static GeohashCell fromKey(long key, int bits) {
    return new GeohashCell(key >>> (KEY_BITS - bits), bits);
  }

  /** Returns the cell of {@code precision} characters that contains a point. */
  public static GeohashCell fromPoint(double lng, double lat, int precision) {
    return fromKey(encodeKey(lng, lat), 5 * precision);
  }

  /** Throws {@link IllegalArgumentException} if {@code geohash} is invalid. */
  public static GeohashCell parseGeohash(String geohash) {
    long prefix = 0;
    for (int i = 0; i < geohash.length(); i++) {
      int digit = BASE32_ALPHABET.indexOf(geohash.charAt(i));
      if (digit < 0 || i == MAX_PRECISION) {
        throw new IllegalArgumentException("not a geohash: " + geohash);
      }
      prefix = (prefix << 5) | digit;
    }
    return new GeohashCell(prefix, 5 * geohash.length());
  }

  public String toGeohash() {
    char[] characters = new char[bits / 5];
    for (int i = 0; i < characters.length; i++) {
      characters[i] = BASE32_ALPHABET.charAt((int) (prefix >>> (bits - 5 * (i + 1))) & 31);
    }
    return new String(characters);
  }

  /** Returns the lowest key in this cell. */
  public long getFirstKey() {
    return prefix << (KEY_BITS - bits);
  }

  /** Returns the exclusive upper bound of this cell's keys. */
  public long getEndKey() {
    return (prefix + 1) << (KEY_BITS - bits);
  }

  /** Returns the lower (0) or upper (1) half. */
  public GeohashCell getChild(int childIndex) {
    return new GeohashCell((prefix << 1) | childIndex, bits + 1);
  }

  public BoundingBox getBounds() {
    double west = toDegrees(compressBits(getFirstKey() >>> 1), 180);
    double south = toDegrees(compressBits(getFirstKey()), 90);
    return new BoundingBox(
        west,
        south,
        west + 360.0 / (1 << getLngBits(bits)),
        south + 180.0 / (1 << getLatBits(bits)));
  }

  /**
   * Returns the number of cells of depth {@code bits} that cover {@code box}, without listing them.
   */
  public static long countCovering(BoundingBox box, int bits) {
    long columns = 0;
    for (BoundingBox part : box.splitAtDateLine()) {
      columns += getColumn(part.east(), bits) - getColumn(part.west(), bits) + 1;
    }
    return Math.min(columns, 1L << getLngBits(bits))
        * (getRow(box.north(), bits) - getRow(box.south(), bits) + 1);
  }

  /**
   * Returns the covering cells in key order. Check {@link #countCovering} first: there may be many.
   */
  public static List<GeohashCell> listCovering(BoundingBox box, int bits) {
    List<GeohashCell> cells = new ArrayList<>();
    int nextColumn = 0;
    for (BoundingBox part : box.splitAtDateLine()) {
      int lastColumn = getColumn(part.east(), bits);
      for (int x = Math.max(nextColumn, getColumn(part.west(), bits)); x <= lastColumn; x++) {
        long lngKey = expandBits(x << (KEY_BITS / 2 - getLngBits(bits))) << 1;
        for (int y = getRow(box.south(), bits); y <= getRow(box.north(), bits); y++) {
          cells.add(fromKey(lngKey | expandBits(y << (KEY_BITS / 2 - getLatBits(bits))), bits));
        }
      }
      nextColumn = lastColumn + 1;
    }
    cells.sort((a, b) -> Long.compare(a.prefix, b.prefix));
    return cells;
  }

  /** Returns the greatest depth at which at most {@code maxCellCount} cells cover {@code box}. */
  public static int findMaxBits(BoundingBox box, long maxCellCount) {
    int low = 0;
    int high = KEY_BITS;
    while (low < high) {
      int bits = (low + high + 1) / 2;
      if (countCovering(box, bits) <= maxCellCount) {
        low = bits;
      } else {
        high = bits - 1;
      }
    }
    return low;
  }

  private static int getColumn(double lng, int bits) {
    return quantizeDegrees(lng, 180) >>> (KEY_BITS / 2 - getLngBits(bits));
  }

  private static int getRow(double lat, int bits) {
    return quantizeDegrees(lat, 90) >>> (KEY_BITS / 2 - getLatBits(bits));
  }

  private static int getLngBits(int bits) {
    return (bits + 1) / 2;
  }

  private static int getLatBits(int bits) {
    return bits / 2;
  }

  private static int quantizeDegrees(double degrees, double limit) {
    int step = Math.clamp((long) ((degrees + limit) / (2 * limit) * STEP_COUNT), 0, STEP_COUNT - 1);
    // The sum can round a point just below a cell edge up to it. Edges are exact.
    return step > 0 && degrees < toDegrees(step, limit) ? step - 1 : step;
  }

  private static double toDegrees(int step, double limit) {
    return step * (2 * limit / STEP_COUNT) - limit;
  }

  /** Moves bit {@code i} to {@code 2i}. */
  private static long expandBits(long x) {
    return Long.expand(x, EVEN_BITS);
  }

  private static int compressBits(long x) {
    return (int) Long.compress(x, EVEN_BITS);
  }
}
