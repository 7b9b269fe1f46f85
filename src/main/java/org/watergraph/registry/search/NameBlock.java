package org.watergraph.registry.search;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The searchable text of a few dozen rows as one string, which {@link String#indexOf} scans with
 * vector instructions. An entry is {@link #ID_MARK}, the normalized id, {@link #FIELD_MARK}, each
 * normalized field followed by that mark, {@link #END_MARK}, and the original id if it differs.
 */
final class NameBlock {
  static final char ID_MARK = 1;
  static final char FIELD_MARK = 2;
  static final char END_MARK = 3;

  /** Sets about a quarter of the bits of a block's signature. */
  private static final int TARGET_LENGTH = 1536;

  /** An entry has at least 3 characters, so the index of an entry fits in this many bits. */
  static final int ENTRY_BITS = 10;

  /** Longer ids rank alike. */
  static final int MAX_RANKED_ID_LENGTH = 63;

  private static final Pattern COMBINING_MARKS = Pattern.compile("\\p{M}+");

  final String text;

  /** The length of every id in the block, up to {@link #MAX_RANKED_ID_LENGTH}. */
  final int idLength;

  private final int[] entryOffsets;

  private NameBlock(String text, int[] entryOffsets, int idLength) {
    this.text = text;
    this.entryOffsets = entryOffsets;
    this.idLength = idLength;
  }

  /** Returns {@code text} in upper case, without accents or marks. */
  static String normalizeText(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    for (int i = 0; i < upper.length(); i++) {
      if (upper.charAt(i) > 127 || upper.charAt(i) <= END_MARK) {
        // Unicode does not decompose a stroke, but users treat it as an accent.
        return COMBINING_MARKS
            .matcher(Normalizer.normalize(upper, Normalizer.Form.NFKD))
            .replaceAll("")
            .toUpperCase(Locale.ROOT)
            .replace('Ø', 'O')
            .replace('Ł', 'L')
            .replace('Đ', 'D')
            .replace('\0', ' ')
            .replace(ID_MARK, ' ')
            .replace(FIELD_MARK, ' ')
            .replace(END_MARK, ' ');
      }
    }
    return upper;
  }

  static String formatEntry(String id, List<String> fields) {
    String normalizedId = normalizeText(id);
    StringBuilder entry =
        new StringBuilder().append(ID_MARK).append(normalizedId).append(FIELD_MARK);
    for (String field : fields) {
      entry.append(normalizeText(field.strip())).append(FIELD_MARK);
    }
    return entry.append(END_MARK).append(normalizedId.equals(id) ? "" : id).toString();
  }

  int getEntryCount() {
    return entryOffsets.length - 1;
  }

  /**
   * Returns the offset of the entry's {@link #ID_MARK}, or the text's length after the last one.
   */
  int getStart(int entry) {
    return entryOffsets[entry];
  }

  /** Returns the offset of the entry's {@link #END_MARK}. */
  int findEnd(int entry) {
    return text.indexOf(END_MARK, entryOffsets[entry]);
  }

  int findEntryAt(int offset) {
    int index = Arrays.binarySearch(entryOffsets, offset);
    return index >= 0 ? index : -index - 2;
  }

  String getId(int entry) {
    int originalStart = findEnd(entry) + 1;
    return originalStart == entryOffsets[entry + 1]
        ? text.substring(getStart(entry) + 1, text.indexOf(FIELD_MARK, getStart(entry)))
        : text.substring(originalStart, entryOffsets[entry + 1]);
  }

  /** Packs entries into blocks in order of id length, so that a scan meets short ids first. */
  static final class Builder {
    private final Map<Integer, Bucket> bucketsByIdLength = new TreeMap<>();

    void addEntry(String entry) {
      int idLength = Math.min(entry.indexOf(FIELD_MARK) - 1, MAX_RANKED_ID_LENGTH);
      bucketsByIdLength.computeIfAbsent(idLength, Bucket::new).addEntry(entry);
    }

    List<NameBlock> buildBlocks() {
      bucketsByIdLength.values().forEach(Bucket::flushBlock);
      return bucketsByIdLength.values().stream().flatMap(bucket -> bucket.blocks.stream()).toList();
    }
  }

  private static final class Bucket {
    private final int idLength;
    private final List<NameBlock> blocks = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final IntArrayList entryOffsets = IntArrayList.of(0);

    Bucket(int idLength) {
      this.idLength = idLength;
    }

    void addEntry(String entry) {
      entryOffsets.add(text.append(entry).length());
      if (text.length() >= TARGET_LENGTH) {
        flushBlock();
      }
    }

    void flushBlock() {
      if (!text.isEmpty()) {
        blocks.add(new NameBlock(text.toString(), entryOffsets.toIntArray(), idLength));
        text.setLength(0);
        entryOffsets.size(1);
      }
    }
  }
}
