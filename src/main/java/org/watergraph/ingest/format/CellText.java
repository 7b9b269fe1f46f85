package org.watergraph.ingest.format;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Normalizes the text of input cells, and escapes the text of CSV output. */
public final class CellText {
  private static final Pattern INVISIBLE = Pattern.compile("[\\x00\\u200B\\uFEFF]");
  private static final Pattern NO_BREAK_SPACE = Pattern.compile("[\\u00A0\\u2007\\u202F]");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

  private CellText() {}

  /** Removes padding and invisible characters, and composes accents (NFC). */
  public static String normalizeText(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == 0 || character == 0xA0 || character >= 0x300) {
        String visible = INVISIBLE.matcher(text).replaceAll("");
        return Normalizer.normalize(
            NO_BREAK_SPACE.matcher(visible).replaceAll(" ").strip(), Normalizer.Form.NFC);
      }
    }
    boolean padded =
        !text.isEmpty() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ');
    return padded ? text.strip() : text;
  }

  /** Returns the shortest form of a number, so that 12.0 in one layer is the id 12 in another. */
  public static String formatNumber(double number) {
    String text = Double.toString(number);
    if (text.endsWith(".0")) {
      return text.substring(0, text.length() - 2);
    }
    boolean plainRange = Math.abs(number) > 1e-20 && Math.abs(number) < 1e20;
    return plainRange && text.contains("E")
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }

  /**
   * Prefixes an apostrophe if a spreadsheet would evaluate {@code text} as a formula, or if reading
   * would {@linkplain #normalizeText normalize} it.
   */
  public static String escapeCell(String text) {
    return needsEscape(text) ? "'" + text : text;
  }

  /** The inverse of {@link #escapeCell}. */
  static String unescapeCell(String cell) {
    return cell.startsWith("'") && needsEscape(cell.substring(1))
        ? cell.substring(1)
        : normalizeText(cell);
  }

  private static boolean needsEscape(String text) {
    int quotes = 0;
    while (quotes < text.length() && text.charAt(quotes) == '\'') {
      quotes++;
    }
    String unquoted = text.substring(quotes);
    boolean formula =
        !unquoted.isEmpty()
            && "=+-@".indexOf(unquoted.charAt(0)) >= 0
            && !NUMBER.matcher(unquoted).matches();
    return formula || !normalizeText(unquoted).equals(unquoted);
  }
}
