package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.text.Normalizer;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.options.ImportOptions.Decimal;
import org.watergraph.ingest.report.InvalidRowException;
import tools.jackson.core.io.NumberInput;

/**
 * Parses a table's numbers in common notations. An ambiguous one such as 1,234 follows the rest of
 * its column, or else the table's other columns.
 */
final class NumberParser {
  private static final int MAX_LENGTH = 100;
  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?i)(?:\\$|usd|dn|ø)? ?([-+]?[\\d.,' ]*\\d[.,]?(?:e[-+]?\\d+)?) ?([\\p{L}%$\"°].*)?");
  private static final Pattern FRACTION =
      Pattern.compile("(?:(\\d+)[ -])?(\\d+)[/⁄]([1-9]\\d*)(.*)");
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = createPattern(',', '.');
  private static final Pattern WITH_COMMA = createPattern('.', ',');

  private final InputTable table;
  private final List<Integer> columns;
  private final @Nullable Decimal option;
  private @Nullable Map<Integer, Set<Decimal>> marksByColumn;

  /** A number, with the unit that was written beside it, if any. */
  record Quantity(double value, String unit) {}

  /**
   * @param columns all numeric columns of the table
   */
  NumberParser(InputTable table, List<Integer> columns, @Nullable Decimal option) {
    this.table = table;
    this.columns = columns;
    this.option = option;
  }

  /**
   * @param belowThousand whether the column's values are all under 1,000, so have no grouping mark
   */
  Quantity parseQuantity(String cell, int column, boolean belowThousand) {
    if (isPlain(cell) && (belowThousand || !isAmbiguous(cell))) {
      return parseFinite(cell, cell, "");
    }
    String text = normalizeText(cell);
    Matcher fraction = FRACTION.matcher(text);
    if (fraction.matches()) {
      double integerPart = fraction.group(1) == null ? 0 : Double.parseDouble(fraction.group(1));
      double fractionPart =
          Double.parseDouble(fraction.group(2)) / Double.parseDouble(fraction.group(3));
      if (fractionPart < 1) {
        return new Quantity(integerPart + fractionPart, normalizeUnit(fraction.group(4)));
      }
    }
    Matcher quantity = QUANTITY.matcher(text);
    if (quantity.matches()) {
      String digits = quantity.group(1);
      String unit =
          text.regionMatches(true, 0, "dn", 0, 2) ? "mm" : normalizeUnit(quantity.group(2));
      Decimal mark =
          AMBIGUOUS.matcher(digits).matches()
              ? resolveDecimalMark(digits, column, belowThousand)
              : null;
      if (mark != Decimal.COMMA && WITH_POINT.matcher(digits).matches()) {
        return parseFinite(cell, digits.replaceAll("[,' ]", ""), unit);
      } else if (WITH_COMMA.matcher(digits).matches()) {
        return parseFinite(cell, digits.replaceAll("[.' ]", "").replace(',', '.'), unit);
      }
    }
    throw new InvalidRowException(quoteValue(cell) + " is not a number");
  }

  private Decimal resolveDecimalMark(String digits, int column, boolean belowThousand) {
    boolean point = digits.contains(".");
    if (belowThousand) {
      return point ? Decimal.POINT : Decimal.COMMA;
    } else if (option != null) {
      return option;
    } else if (point && table.getMetadata().spatial()) {
      return Decimal.POINT;
    }
    Set<Decimal> marks = EnumSet.noneOf(Decimal.class);
    marks.addAll(getMarksByColumn().getOrDefault(column, Set.of()));
    if (marks.isEmpty()) {
      getMarksByColumn().values().forEach(marks::addAll);
    }
    if (marks.size() == 1) {
      return marks.iterator().next();
    } else if (marks.isEmpty() && point) {
      return Decimal.POINT;
    }
    throw new InvalidRowException(
        quoteValue(digits)
            + " could have decimals or thousands; add --decimal point or --decimal comma");
  }

  /** Returns the decimal marks of each column's unambiguous numbers. */
  private Map<Integer, Set<Decimal>> getMarksByColumn() {
    if (marksByColumn == null) {
      Map<Integer, Set<Decimal>> seen = new HashMap<>();
      columns.forEach(column -> seen.put(column, EnumSet.noneOf(Decimal.class)));
      table.forEachRow(
          row -> seen.forEach((column, marks) -> collectMark(row.getCell(column), marks)));
      marksByColumn = seen;
    }
    return marksByColumn;
  }

  private static void collectMark(String cell, Set<Decimal> marks) {
    if (isPlain(cell)) {
      if (cell.contains(".") && !isAmbiguous(cell)) {
        marks.add(Decimal.POINT);
      }
    } else if (!cell.isEmpty()) {
      Matcher quantity = QUANTITY.matcher(normalizeText(cell));
      boolean point = quantity.matches() && WITH_POINT.matcher(quantity.group(1)).matches();
      boolean comma = quantity.matches() && WITH_COMMA.matcher(quantity.group(1)).matches();
      if (point != comma) {
        marks.add(point ? Decimal.POINT : Decimal.COMMA);
      }
    }
  }

  /** Returns whether {@code cell} is digits, with an optional minus sign and at most one point. */
  private static boolean isPlain(String cell) {
    int digits = 0;
    int points = 0;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char character = cell.charAt(i);
      if (character >= '0' && character <= '9') {
        digits++;
      } else if (character != '.' || ++points > 1) {
        return false;
      }
    }
    return digits > 0 && digits <= MAX_LENGTH;
  }

  /** {@link #AMBIGUOUS} for a plain number, without the cost of a pattern. */
  private static boolean isAmbiguous(String plain) {
    int first = plain.startsWith("-") ? 1 : 0;
    int point = plain.indexOf('.');
    return point > first
        && point <= first + 3
        && point == plain.length() - 4
        && plain.charAt(first) != '0';
  }

  private static String normalizeText(String cell) {
    return cell.length() > MAX_LENGTH
        ? ""
        : Normalizer.normalize(cell, Normalizer.Form.NFKC).replaceAll("^[−–]", "-");
  }

  private static String normalizeUnit(@Nullable String text) {
    return switch (text == null ? "" : text.strip()) {
      case "" -> "";
      case "\"" -> "in";
      case "$" -> "usd";
      case "°" -> "deg";
      default -> String.valueOf(text).strip();
    };
  }

  private static Quantity parseFinite(String cell, String digits, String unit) {
    double value = NumberInput.parseDouble(digits, true);
    if (!Double.isFinite(value)) {
      throw new InvalidRowException(quoteValue(cell) + " is too large");
    }
    return new Quantity(value, unit);
  }

  private static Pattern createPattern(char thousands, char decimal) {
    return Pattern.compile(
        "(?i)[-+]?([1-9]\\d{0,2}([%c' ]\\d{3})+|\\d*)([%c]\\d*)?(e[-+]?\\d+)?"
            .formatted(thousands, decimal));
  }
}
