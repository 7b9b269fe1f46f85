package org.watergraph.web.request;

import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;

/**
 * The query parameter that one record component declares. Its name is the component's, in snake
 * case. A {@code List<String>} may repeat, and is never split at commas, which ids may contain. Any
 * other component is required, unless it is {@link Nullable} or its {@link Schema} has a {@code
 * defaultValue}. A number must be within the schema's {@code minimum} and {@code maximum}.
 */
final class QueryParameter {
  private final String name;
  private final boolean repeatable;
  private final boolean required;
  private final Function<String, Object> parser;
  private final @Nullable Object defaultValue;

  QueryParameter(RecordComponent component) {
    Schema schema = component.getAccessor().getAnnotation(Schema.class);
    name = toSnakeCase(component.getName());
    repeatable = component.getType() == List.class;
    parser =
        createParser(
            name,
            component.getType(),
            schema == null || schema.minimum().isEmpty()
                ? -Double.MAX_VALUE
                : Double.parseDouble(schema.minimum()),
            schema == null || schema.maximum().isEmpty()
                ? Double.MAX_VALUE
                : Double.parseDouble(schema.maximum()));
    if (schema != null && !schema.defaultValue().equals(Schema.DEFAULT_SENTINEL)) {
      defaultValue = parser.apply(schema.defaultValue());
    } else {
      defaultValue = repeatable ? List.of() : null;
    }
    required =
        defaultValue == null && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  static String toSnakeCase(String camelCase) {
    return camelCase.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }

  String getName() {
    return name;
  }

  boolean isRequired() {
    return required;
  }

  /** Converts a request's {@code values} for this parameter, which are null if it is absent. */
  @Nullable Object convertValues(String @Nullable [] values) {
    if (values != null && repeatable) {
      return ParameterValues.checkIdCount(name, List.of(values));
    }
    if (values != null && values.length > 1) {
      throw InvalidRequestException.forBadInput(name + ": give it only once");
    }
    if (required && (values == null || values[0].isEmpty())) {
      throw InvalidRequestException.forBadInput(name + ": is required");
    }
    return values == null ? defaultValue : parser.apply(values[0]);
  }

  private static Function<String, Object> createParser(
      String name, Class<?> type, double min, double max) {
    if (type == String.class || type == List.class) {
      return text -> text;
    } else if (type == double.class || type == Double.class) {
      return text -> ParameterValues.parseNumber(name, text, min, max);
    } else if (type == int.class || type == Integer.class) {
      return text -> ParameterValues.parseInteger(name, text, min, max);
    } else if (type == boolean.class || type == Boolean.class) {
      return text -> ParameterValues.parseChoice(name, text, List.of(true, false));
    } else if (type.isEnum()) {
      List<?> constants = Arrays.asList(type.getEnumConstants());
      return text -> ParameterValues.parseChoice(name, text, constants);
    }
    throw new IllegalArgumentException("Parameter " + name + " has unsupported type " + type);
  }
}
