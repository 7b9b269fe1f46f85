package org.watergraph.web.request;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;

/** Parses and validates the value of the parameter {@code name}. */
public final class ParameterValues {
  private static final int MAX_IDS = 10_000;

  private ParameterValues() {}

  /** Parses {@code west,south,east,north}, which may extend past the date line or the poles. */
  public static BoundingBox parseBox(String name, String text) {
    double[] edges =
        Arrays.stream(text.split(",", -1))
            .mapToDouble(edge -> parseNumber(name, edge, -1e6, 1e6))
            .toArray();
    if (edges.length != 4 || edges[1] > edges[3]) {
      throw createValueError(name, text, "west,south,east,north");
    }
    // In GeoJSON, a box across the date line has an eastern edge less than its western edge.
    double east = edges[2] + 360 * Math.max(0, Math.ceil((edges[0] - edges[2]) / 360));
    return new BoundingBox(
        edges[0], Math.clamp(edges[1], -90, 90), east, Math.clamp(edges[3], -90, 90));
  }

  static List<String> checkIdCount(String name, List<String> ids) {
    if (ids.size() > MAX_IDS) {
      throw InvalidRequestException.forTooLarge(
          name + ": give at most " + MAX_IDS + " ids, not " + ids.size());
    }
    return ids;
  }

  /** Returns the one of {@code choices} whose string form is {@code text}, ignoring case. */
  public static <T> T parseChoice(String name, String text, List<T> choices) {
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    String names = choices.stream().map(Object::toString).collect(Collectors.joining(", "));
    throw createValueError(name, text, "one of " + names.toLowerCase(Locale.ROOT));
  }

  /** A value outside the range of {@code int} is clamped to it. */
  static int parseInteger(String name, String text, double min, double max) {
    double number = parseNumber(name, text, min, max);
    if (number != Math.rint(number)) {
      throw createValueError(name, text, "a whole number");
    }
    return (int) number;
  }

  public static double parseNumber(String name, String text, double min, double max) {
    double number;
    try {
      // parseDouble accepts a type suffix, so "5d", meant as degrees, would be read as 5 metres.
      number =
          text.isEmpty() || Character.isLetter(text.charAt(text.length() - 1))
              ? Double.NaN
              : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (!Double.isFinite(number)) {
      throw createValueError(name, text, "a number");
    }
    if (number < min || number > max) {
      throw createValueError(
          name, text, number < min ? "at least " + (long) min : "at most " + (long) max);
    }
    return number;
  }

  private static InvalidRequestException createValueError(
      String name, String text, String expected) {
    return InvalidRequestException.forBadInput(
        name + ": must be " + expected + ", not '" + text + "'");
  }
}
