package org.watergraph.model;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;

/** The data type of an {@link Attribute}, which decides how each store and format encodes it. */
public enum AttributeType {
  TEXT(String.class),
  INTEGER(Integer.class),
  DOUBLE(Double.class),
  BOOLEAN(Boolean.class),
  /** True if closed. */
  STATUS(Boolean.class),
  DATE(LocalDate.class),
  LINE(Line.class);

  private final Class<?> valueClass;

  AttributeType(Class<?> valueClass) {
    this.valueClass = valueClass;
  }

  public static String formatStatus(boolean closed) {
    return closed ? "closed" : "open";
  }

  public boolean isNumeric() {
    return this == INTEGER || this == DOUBLE;
  }

  /** Converts a status, a date or a line to text, and returns any other value unchanged. */
  public @Nullable Object toScalar(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (this) {
      case TEXT, INTEGER, DOUBLE, BOOLEAN -> value;
      case STATUS -> formatStatus((Boolean) value);
      case DATE, LINE -> value.toString();
    };
  }

  /** Throws {@link ClassCastException} if {@code value} has another type. */
  @Nullable Object checkValue(@Nullable Object value) {
    return valueClass.cast(value);
  }
}
