package org.watergraph.ingest.mapping;

import static java.lang.Integer.parseInt;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.options.ImportOptions.Dates;
import org.watergraph.ingest.report.InvalidRowException;

/** Parses a column of dates. An ambiguous one such as 01/02/2024 follows the rest of the column. */
final class DateParser {
  private static final String TIME = "(?:[T ]\\d\\d?:\\d\\d.*)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)" + TIME);
  private static final Pattern COMPACT = Pattern.compile("((?:18|19|20)\\d\\d)(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)[-/.](\\d{4})" + TIME);
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile("(\\d\\d?)[- ]([A-Za-z]{3})[a-zA-Z]*\\.?,?[- ](\\d{4})" + TIME);
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile("([A-Za-z]{3})[a-zA-Z]*\\.? (\\d\\d?),? (\\d{4})" + TIME);

  /** A spreadsheet serial date from 1927 on; a smaller number may be a year. */
  private static final Pattern SERIAL = Pattern.compile("[1-7]\\d{4}");

  private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);

  /** As ArcGIS writes dates in JSON. */
  private static final Pattern EPOCH_MILLIS = Pattern.compile("-?\\d{11,13}");

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  private final InputTable table;
  private final int column;
  private @Nullable Set<Dates> orders;

  DateParser(InputTable table, int column, @Nullable Dates option) {
    this.table = table;
    this.column = column;
    orders = option == null ? null : Set.of(option);
  }

  /**
   * Returns null for an incomplete date; throws {@link InvalidRowException} for an ambiguous one.
   */
  @Nullable LocalDate parseDate(String cell) {
    try {
      // Fast path for the canonical format.
      if (cell.length() == 10 && cell.charAt(4) == '-' && cell.charAt(7) == '-') {
        return LocalDate.of(
            parseInt(cell, 0, 4, 10), parseInt(cell, 5, 7, 10), parseInt(cell, 8, 10, 10));
      }
      Matcher date = YEAR_FIRST.matcher(cell);
      if (date.matches() || date.usePattern(COMPACT).matches()) {
        return LocalDate.of(parseGroup(date, 1), parseGroup(date, 2), parseGroup(date, 3));
      } else if (date.usePattern(YEAR_LAST).matches()) {
        boolean dayFirst = resolveOrder(date, cell) == Dates.DAY_FIRST;
        return LocalDate.of(
            parseGroup(date, 4),
            parseGroup(date, dayFirst ? 3 : 1),
            parseGroup(date, dayFirst ? 1 : 3));
      } else if (date.usePattern(DAY_THEN_NAME).matches()) {
        return LocalDate.of(parseGroup(date, 3), parseMonth(date, 2), parseGroup(date, 1));
      } else if (date.usePattern(NAME_THEN_DAY).matches()) {
        return LocalDate.of(parseGroup(date, 3), parseMonth(date, 1), parseGroup(date, 2));
      } else if (date.usePattern(SERIAL).matches()) {
        return SERIAL_ZERO.plusDays(parseGroup(date, 0));
      } else if (date.usePattern(EPOCH_MILLIS).matches()) {
        return LocalDate.ofEpochDay(Math.floorDiv(Long.parseLong(cell), 86_400_000L));
      }
      return null;
    } catch (DateTimeException | NumberFormatException invalidDate) {
      return null;
    }
  }

  private Dates resolveOrder(Matcher date, String cell) {
    Dates unambiguous = findUnambiguousOrder(date);
    if (unambiguous != null) {
      return unambiguous;
    } else if (parseGroup(date, 1) == parseGroup(date, 3)) {
      return Dates.DAY_FIRST;
    } else if (getColumnOrders().size() == 1) {
      return getColumnOrders().iterator().next();
    } else if (getColumnOrders().isEmpty() && date.group(2).equals(".")) {
      return Dates.DAY_FIRST;
    }
    throw new InvalidRowException(
        quoteValue(cell) + " could be two dates; add --dates day-first or --dates month-first");
  }

  private Set<Dates> getColumnOrders() {
    if (orders == null) {
      Set<Dates> seen = EnumSet.noneOf(Dates.class);
      table.forEachRow(
          row -> {
            Matcher date = YEAR_LAST.matcher(row.getCell(column));
            Dates order = date.matches() ? findUnambiguousOrder(date) : null;
            if (order != null) {
              seen.add(order);
            }
          });
      orders = seen;
    }
    return orders;
  }

  private static @Nullable Dates findUnambiguousOrder(Matcher date) {
    return parseGroup(date, 1) > 12
        ? Dates.DAY_FIRST
        : parseGroup(date, 3) > 12 ? Dates.MONTH_FIRST : null;
  }

  private static int parseGroup(Matcher date, int group) {
    return parseInt(date.group(group));
  }

  private static int parseMonth(Matcher date, int group) {
    return MONTHS.indexOf(date.group(group).toLowerCase(Locale.ROOT)) + 1;
  }
}
