package org.watergraph.ingest.inp.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;

/** A line of an INP file: its fields, and the comment that follows them. */
record InpLine(int number, List<String> fields, String comment) {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final double MAX_MAGNITUDE = 1e30;
  private static final MathContext PRECISION = new MathContext(12);

  /** A field in double quotes may contain spaces. */
  static InpLine parseLine(int number, String text) {
    int semicolon = text.indexOf(';');
    int length = semicolon < 0 ? text.length() : semicolon;
    List<String> fields = new ArrayList<>();
    int position = 0;
    while (position < length) {
      boolean quoted = text.charAt(position) == '"';
      int start = quoted ? position + 1 : position;
      int end = start;
      while (end < length && (quoted ? text.charAt(end) != '"' : text.charAt(end) > ' ')) {
        end++;
      }
      if (end > start) {
        fields.add(text.substring(start, end));
      }
      position = end + 1;
    }
    return new InpLine(number, fields, semicolon < 0 ? "" : text.substring(semicolon + 1).strip());
  }

  int getFieldCount() {
    return fields.size();
  }

  String getId() {
    return fields.getFirst();
  }

  String getField(int index, String name) {
    if (index >= fields.size()) {
      throw createError("the " + name + " is missing");
    }
    return fields.get(index);
  }

  /** Null if the field is absent or is the placeholder {@code *}. */
  @Nullable String findField(int index) {
    return index < fields.size() && !fields.get(index).equals("*") ? fields.get(index) : null;
  }

  /** The field in upper case; empty if it is absent. */
  String getKeyword(int index) {
    return index < fields.size() ? fields.get(index).toUpperCase(Locale.ROOT) : "";
  }

  /** Keywords may be abbreviated, so they are matched by prefix. */
  boolean hasKeyword(int index, String prefix) {
    return getKeyword(index).startsWith(prefix);
  }

  boolean isNumber(int index) {
    return index < fields.size()
        && NUMBER.matcher(fields.get(index)).matches()
        && Math.abs(Double.parseDouble(fields.get(index))) < MAX_MAGNITUDE;
  }

  /** A required number, multiplied by {@code unitFactor}. */
  double getNumber(int index, String name, double unitFactor) {
    String field = getField(index, name);
    if (!isNumber(index)) {
      throw createError("the %s \"%s\" is not a number".formatted(name, field));
    }
    return convertUnit(Double.parseDouble(field), unitFactor);
  }

  /** An optional number, multiplied by {@code unitFactor}, as is its default. */
  double getNumber(int index, String name, double unitFactor, double defaultValue) {
    return index < fields.size()
        ? getNumber(index, name, unitFactor)
        : convertUnit(defaultValue, unitFactor);
  }

  double getSize(int index, String name, double unitFactor, double defaultValue) {
    double size = getNumber(index, name, unitFactor, defaultValue);
    if (size < 0) {
      throw createError("the %s \"%s\" is negative".formatted(name, fields.get(index)));
    }
    return size;
  }

  /** Parses decimal hours or h:mm:ss, optionally followed by a unit, AM or PM. */
  long getTimeS(int index) {
    String field = getField(index, "time");
    var parts = new InpLine(number, List.of(field.split(":", 3)), "");
    double value = 0;
    for (int i = 0; i < parts.getFieldCount(); i++) {
      value += parts.getSize(i, "time", 1, 0) / Math.pow(60, i);
    }
    String unit = getKeyword(index + 1);
    double hours =
        switch (unit.substring(0, Math.min(3, unit.length()))) {
          case "SEC" -> value / 3600;
          case "MIN" -> value / 60;
          case "DAY" -> value * 24;
          case "", "HOU", "HR", "HRS", "DIS" -> value;
          case "AM", "PM" -> {
            if (value >= 13) {
              throw createError(
                  "the time \"%s %s\" is not on a 12-hour clock".formatted(field, unit));
            }
            yield value % 12 + (unit.equals("PM") ? 12 : 0);
          }
          default -> throw createError("the time unit \"%s\" is unknown".formatted(unit));
        };
    return Math.round(hours * 3600);
  }

  /** Null if the field is not a status. */
  @Nullable LinkStatus findStatus(int index) {
    return Arrays.stream(LinkStatus.values())
        .filter(status -> hasKeyword(index, status.name()))
        .findFirst()
        .orElse(null);
  }

  InpFormatException createError(String reason) {
    return new InpFormatException(number, reason, null);
  }

  InpFormatException createError(String reason, Effect effect) {
    return new InpFormatException(number, reason, effect);
  }

  InpFormatException createKeywordError(int index, String name) {
    return createError("the %s \"%s\" is unknown".formatted(name, getField(index, name)));
  }

  /** Rounds off the binary error of the product, so that 12 inches are 304.8 mm. */
  static double convertUnit(double value, double factor) {
    return factor == 1 ? value : new BigDecimal(value * factor).round(PRECISION).doubleValue();
  }
}
