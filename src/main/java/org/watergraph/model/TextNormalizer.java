package org.watergraph.model;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Normalizes the case, accents and separators of names and keywords. */
public final class TextNormalizer {
  private static final Pattern COMBINING_MARK = Pattern.compile("\\p{M}");
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("[^\\p{L}\\d%]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)");
  private static final Set<String> MISSING_VALUE_MARKERS =
      Set.of(
          "", "-", "--", "?", "null", "<null>", "none", "n/a", "#n/a", "na", "nan", "unknown",
          "unk");

  private TextNormalizer() {}

  /** Converts {@code wSystemValve_2} to {@code w system valve 2}. */
  public static String toWords(String text) {
    String unaccented =
        COMBINING_MARK.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return WORD_BOUNDARY.matcher(unaccented).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }

  /** Converts {@code Length (m)} to {@code lengthm}. */
  public static String toKey(String text) {
    return toWords(text).replace(" ", "");
  }

  /** Returns whether {@code cell} is empty or a marker such as {@code n/a}. */
  public static boolean isMissingValue(String cell) {
    return cell.isEmpty()
        || (!Character.isDigit(cell.charAt(cell.length() - 1))
            && MISSING_VALUE_MARKERS.contains(cell.toLowerCase(Locale.ROOT)));
  }
}
