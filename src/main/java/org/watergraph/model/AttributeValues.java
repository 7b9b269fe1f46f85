package org.watergraph.model;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Read access to the values of an asset or a pipe by attribute. A missing value is null. */
public interface AttributeValues<A extends Attribute> {
  @Nullable Object getValue(A attribute);

  /** Returns the value as a string, number or boolean; see {@link AttributeType#toScalar}. */
  default @Nullable Object getScalar(A attribute) {
    return attribute.getType().toScalar(getValue(attribute));
  }

  /** Returns the scalars of {@code attributes}, in a list that the caller may extend. */
  default List<@Nullable Object> listScalars(List<A> attributes) {
    List<@Nullable Object> scalars = new ArrayList<>(2 * attributes.size());
    for (A attribute : attributes) {
      scalars.add(getScalar(attribute));
    }
    return scalars;
  }

  /** Returns the scalars of {@code attributes} by name, in a mutable map, without null or NaN. */
  default Map<String, Object> mapScalars(List<A> attributes) {
    Map<String, Object> scalars = new LinkedHashMap<>();
    for (A attribute : attributes) {
      Object scalar = getScalar(attribute);
      if (scalar != null && !scalar.equals(Double.NaN)) {
        scalars.put(attribute.getName(), scalar);
      }
    }
    return scalars;
  }

  default @Nullable String getText(A attribute) {
    return (String) getValue(attribute);
  }

  default @Nullable Double getDouble(A attribute) {
    return (Double) getValue(attribute);
  }

  default @Nullable LocalDate getDate(A attribute) {
    return (LocalDate) getValue(attribute);
  }
}
