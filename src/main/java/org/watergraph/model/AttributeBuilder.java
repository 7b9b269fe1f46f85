package org.watergraph.model;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of an asset, a pipe or a record.
 *
 * @param <B> the concrete builder, which the setters return
 */
@SuppressWarnings("EnumOrdinal") // the ordinal is never persisted
public abstract class AttributeBuilder<
        A extends Enum<A> & Attribute, B extends AttributeBuilder<A, B>>
    implements AttributeValues<A> {
  private final @Nullable Object[] values;

  AttributeBuilder(int attributeCount) {
    values = new Object[attributeCount];
  }

  /** Sets a value, or removes it if null. Throws {@link ClassCastException} for a wrong type. */
  @SuppressWarnings("unchecked") // every subclass passes itself as B
  public final B set(A attribute, @Nullable Object value) {
    values[attribute.ordinal()] = attribute.getType().checkValue(value);
    return (B) this;
  }

  /** Copies the values of {@code attributes} from {@code source}. */
  @SuppressWarnings("unchecked")
  public final B setAll(List<A> attributes, AttributeValues<A> source) {
    for (A attribute : attributes) {
      set(attribute, source.getValue(attribute));
    }
    return (B) this;
  }

  @Override
  public final @Nullable Object getValue(A attribute) {
    return values[attribute.ordinal()];
  }

  final Object requireValue(A attribute) {
    Object value = getValue(attribute);
    if (value == null) {
      throw new IllegalStateException("The attribute " + attribute.getName() + " is not set");
    }
    return value;
  }

  /** Returns false if the attribute is not set. */
  final boolean getFlag(A attribute) {
    return Boolean.TRUE.equals(getValue(attribute));
  }

  /** Returns those of {@code attributes} that are set, with their values. */
  final Map<A, Object> collectValues(List<A> attributes) {
    Map<A, Object> collected = null;
    for (A attribute : attributes) {
      Object value = getValue(attribute);
      if (value != null) {
        collected = collected == null ? new EnumMap<>(attribute.getDeclaringClass()) : collected;
        collected.put(attribute, value);
      }
    }
    return collected == null ? Map.of() : Collections.unmodifiableMap(collected);
  }
}
