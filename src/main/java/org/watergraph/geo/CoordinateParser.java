package org.watergraph.geo;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses pasted coordinates: decimal degrees, degrees with minutes and seconds, labelled values,
 * well-known text, a {@code geo:} URI, or a link to a web map.
 */
public final class CoordinateParser {
  private static final int MAX_TEXT_LENGTH = 2000;
  private static final String DECIMAL = "(-?\\d{1,3}\\.\\d+)";

  /** In order of precedence: a place's own position comes before the map's centre. */
  private static final List<Pattern> LINK_PATTERNS =
      List.of(
          Pattern.compile("!3D" + DECIMAL + "!4D" + DECIMAL),
          Pattern.compile("LAT=" + DECIMAL + "&M?LO?NG?=" + DECIMAL),
          Pattern.compile("[:=@/]" + DECIMAL + "(?:,|%2C|/|~)(?:\\+|%20)?" + DECIMAL));

  private static final String NUMBER = "\\d{1,3}(?:[.,]\\d+)?";
  private static final String MINUTES = "\\d{1,2}(?:[.,]\\d+)?";
  private static final String LABEL = "LATITUDE?|LAT|LONGITUDE?|LONG|LON|LNG|X|Y";

  private static final String HEMISPHERE = "[NSEWO]";
  private static final String NO_MATCH = "(?!)";

  /** Label, leading hemisphere, sign, degrees, minutes, seconds and trailing hemisphere. */
  private static final int GROUPS_PER_ANGLE = 7;

  /** One pattern for both would read the W of {@code N 18 W 66} as the end of the first angle. */
  private static final List<Pattern> PAIR_PATTERNS =
      List.of(compilePair(NO_MATCH, HEMISPHERE), compilePair(HEMISPHERE, NO_MATCH));

  /** A fraction or a degree sign distinguishes coordinates from an address such as 50 N 100 W. */
  private static final Pattern PRECISION_MARK =
      Pattern.compile("\\d\\.\\d|°|\\d,\\d.*\\d,\\d|\\d[':]\\s*\\d|\\d \\d\\d? \\d\\d? ?[NS]");

  private enum Axis {
    LATITUDE,
    LONGITUDE,
    UNKNOWN
  }

  private record Angle(double degrees, Axis axis) {}

  private CoordinateParser() {}

  /**
   * Returns the possible readings of {@code text}, the usual one first: none if it is not a
   * location, and two if nothing says which number is the latitude.
   */
  public static List<Coordinate> parseReadings(String text) {
    if (text.length() > MAX_TEXT_LENGTH) {
      return List.of();
    }
    String normalized =
        text.strip()
            .toUpperCase(Locale.ROOT)
            .replaceAll("[\\s\\u00A0]+", " ")
            .replaceAll("[−–]", "-")
            .replaceAll("[º˚]", "°")
            .replaceAll("[′’´]", "'")
            .replaceAll("[″”]|''", "\"");
    if (normalized.startsWith("HTTP") || normalized.startsWith("GEO:")) {
      return parseLink(normalized);
    }
    Matcher pair =
        PAIR_PATTERNS.stream()
            .map(pattern -> pattern.matcher(normalized))
            .filter(Matcher::matches)
            .findFirst()
            .orElse(null);
    if (pair == null || !PRECISION_MARK.matcher(normalized).find()) {
      return List.of();
    }
    Angle first = readAngle(pair, 1);
    Angle second = readAngle(pair, 1 + GROUPS_PER_ANGLE);
    List<Coordinate> readings = new ArrayList<>();
    addReading(readings, first, second);
    addReading(readings, second, first);
    boolean isLngFirst = normalized.startsWith("POINT") || normalized.startsWith("[");
    return isLngFirst ? readings.reversed() : readings;
  }

  private static Pattern compilePair(String leadingHemisphere, String trailingHemisphere) {
    String angle =
        "\"?(?:(%s)\"? ?[:=]? ?)?(?:(%s) ?)?([-+])?(%s)".formatted(LABEL, leadingHemisphere, NUMBER)
            + "(?:(?: ?[°:] ?| )(%1$s)(?:(?: ?[':] ?| )(%1$s) ?\"?| ?')??)??".formatted(MINUTES)
            + " ?°?(?: ?(%s))?".formatted(trailingHemisphere);
    String separator = "(?: ?[,;/] ?| |(?<=%1$s)|(?=%1$s))".formatted(HEMISPHERE);
    return Pattern.compile("(?:POINT ?)?[(\\[{]? ?" + angle + separator + angle + " ?[)\\]}]?");
  }

  private static List<Coordinate> parseLink(String link) {
    List<Coordinate> readings = new ArrayList<>();
    for (Pattern pattern : LINK_PATTERNS) {
      Matcher match = pattern.matcher(link);
      if (readings.isEmpty() && match.find()) {
        addReading(
            readings,
            new Angle(parseNumber(match.group(1)), Axis.LATITUDE),
            new Angle(parseNumber(match.group(2)), Axis.LONGITUDE));
      }
    }
    return readings;
  }

  /** The degrees are NaN if the minutes or seconds are invalid. */
  private static Angle readAngle(Matcher pair, int firstGroup) {
    String label = pair.group(firstGroup);
    String hemisphere =
        pair.group(firstGroup + 1) != null
            ? pair.group(firstGroup + 1)
            : pair.group(firstGroup + 6);
    double degrees = parseNumber(pair.group(firstGroup + 3));
    double minutes = parseNumber(pair.group(firstGroup + 4));
    double seconds = parseNumber(pair.group(firstGroup + 5));
    boolean isValid =
        minutes < 60 && seconds < 60 && (pair.group(firstGroup + 4) == null || degrees % 1 == 0);
    boolean isNegative =
        "-".equals(pair.group(firstGroup + 2))
            || (hemisphere != null && "SWO".contains(hemisphere));
    Axis axis = Axis.UNKNOWN;
    if (hemisphere != null) {
      axis = "NS".contains(hemisphere) ? Axis.LATITUDE : Axis.LONGITUDE;
    } else if (label != null) {
      axis = label.startsWith("LAT") || label.equals("Y") ? Axis.LATITUDE : Axis.LONGITUDE;
    }
    double magnitude = isValid ? degrees + minutes / 60 + seconds / 3600 : Double.NaN;
    return new Angle(isNegative ? -magnitude : magnitude, axis);
  }

  private static void addReading(List<Coordinate> readings, Angle lat, Angle lng) {
    if (lat.axis != Axis.LONGITUDE
        && lng.axis != Axis.LATITUDE
        && Math.abs(lat.degrees) <= 90
        && Math.abs(lng.degrees) <= 180) {
      readings.add(new Coordinate(lng.degrees, lat.degrees));
    }
  }

  private static double parseNumber(@Nullable String text) {
    return text == null ? 0 : Double.parseDouble(text.replace(',', '.'));
  }
}
