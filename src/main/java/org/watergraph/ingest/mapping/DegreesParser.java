package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.InvalidRowException;

/** Parses a coordinate in GPS notation: {@code 75.1 W}, or {@code N 40°6'0"}. */
final class DegreesParser {
  private static final String NUMBER = "(\\d{1,3}(?:[.,]\\d{1,20})?)";
  private static final Pattern DEGREES_PATTERN =
      Pattern.compile(
          "(?<before>[NSEW-])? ?%1$s(?:[°º ] ?(?:%1$s(?:['′’ ] ?(?:%1$s(?:''|[\"″”])?)?)?)?)? ?(?<after>[NSEW])?"
              .formatted(NUMBER));
  private static final int MINUTES_PER_DEGREE = 60;

  private DegreesParser() {}

  /** Returns null for a cell with neither a hemisphere nor minutes, which may be any number. */
  static @Nullable Double parseDegrees(String cell, ImportField axis) {
    if (cell.isEmpty()
        || (Character.isDigit(cell.charAt(cell.length() - 1))
            && !Character.isLetter(cell.charAt(0)))) {
      return null;
    }
    Matcher parts = DEGREES_PATTERN.matcher(cell);
    if (!parts.matches() || (parts.group("before") != null && parts.group("after") != null)) {
      return null;
    }
    String hemisphere =
        parts.group("before") == null ? parts.group("after") : parts.group("before");
    if (hemisphere != null && !(axis == ImportField.LNG ? "EW-" : "NS-").contains(hemisphere)) {
      throw new InvalidRowException(
          quoteValue(cell) + " is not a " + (axis == ImportField.LNG ? "longitude" : "latitude"));
    }
    double minutes = parseNumber(parts.group(3));
    double seconds = parseNumber(parts.group(4));
    if (minutes >= MINUTES_PER_DEGREE || seconds > MINUTES_PER_DEGREE) {
      return null;
    }
    double degrees =
        parseNumber(parts.group(2)) + (minutes + seconds / MINUTES_PER_DEGREE) / MINUTES_PER_DEGREE;
    return hemisphere != null && "SW-".contains(hemisphere) ? -degrees : degrees;
  }

  private static double parseNumber(@Nullable String digits) {
    return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
  }
}
