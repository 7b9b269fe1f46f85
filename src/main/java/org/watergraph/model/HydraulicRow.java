package org.watergraph.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;

/**
 * One row of a {@link HydraulicTable}. SQL may have stored an invalid value, which a merge and an
 * export preserve. A getter throws {@link InvalidRequestException} for it, and names the cell.
 *
 * @param values one for each column: null, a String, a Long or a Double
 */
public record HydraulicRow(HydraulicTable table, List<@Nullable Object> values) {
  /** Converts flags to 0 or 1, enum constants to their names, and integers to Long. */
  public static HydraulicRow createRow(HydraulicTable table, @Nullable Object... values) {
    if (values.length != table.getColumns().size()) {
      throw new IllegalArgumentException(table + " does not have " + values.length + " columns");
    }
    @Nullable Object[] normalized = new Object[values.length];
    for (int index = 0; index < values.length; index++) {
      normalized[index] =
          switch (values[index]) {
            case null -> null;
            case Boolean flag -> flag ? 1L : 0L;
            // Adding 0 removes the sign of -0, which SQLite does not store.
            case Double number -> number + 0.0;
            case Number number -> number.longValue();
            case Enum<?> constant -> constant.name();
            case Object other -> other.toString();
          };
    }
    return new HydraulicRow(
        table,
        Collections.<@Nullable Object>unmodifiableList(
            Arrays.<@Nullable Object>asList(normalized)));
  }

  public String getKey() {
    return String.valueOf(values.getFirst());
  }

  public @Nullable Object getValue(String column) {
    return values.get(table.getColumnNames().indexOf(column));
  }

  /** Returns a copy with {@code value} in {@code column}. */
  public HydraulicRow withValue(String column, @Nullable Object value) {
    @Nullable Object[] copy = values.toArray();
    copy[table.getColumnNames().indexOf(column)] = value;
    return createRow(table, copy);
  }

  /** Returns null if the value is null or blank. */
  public @Nullable String findText(String column) {
    Object value = getValue(column);
    return value == null || value.toString().isBlank() ? null : value.toString();
  }

  public String getText(String column) {
    return requireValue(column, findText(column));
  }

  public @Nullable Double findNumber(String column) {
    if (getValue(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    } else if (findText(column) == null) {
      return null;
    }
    throw createException(column, "a number");
  }

  public double getNumber(String column) {
    return requireValue(column, findNumber(column));
  }

  public double getNumber(String column, double defaultValue) {
    Double number = findNumber(column);
    return number == null ? defaultValue : number;
  }

  public boolean getFlag(String column, boolean defaultValue) {
    return getNumber(column, defaultValue ? 1 : 0) != 0;
  }

  /** Returns the constant that the value names, in any letter case. */
  public <E extends Enum<E>> @Nullable E findConstant(String column, Class<E> type) {
    String text = findText(column);
    try {
      return text == null ? null : Enum.valueOf(type, text.strip().toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw createException(column, "one of " + Arrays.toString(type.getEnumConstants()));
    }
  }

  public <E extends Enum<E>> E getConstant(String column, Class<E> type) {
    return requireValue(column, findConstant(column, type));
  }

  private <T> T requireValue(String column, @Nullable T value) {
    if (value == null) {
      throw createException(column, "a value");
    }
    return value;
  }

  /** Creates the exception for a value in {@code column} that is not as {@code expected}. */
  public InvalidRequestException createException(String column, String expected) {
    String text = findText(column);
    return new InvalidRequestException(
        InvalidRequestException.Kind.CONFLICT,
        "%s.%s of '%.80s' is %s; expected %s"
            .formatted(
                table,
                column,
                getKey(),
                text == null ? "empty" : "'%.80s'".formatted(text),
                expected));
  }
}
