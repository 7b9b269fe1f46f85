package org.watergraph.web.request;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.web.limits.RequestBodyLimiter;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Binds a JSON object to a {@link RequestBody} argument, whatever its content type: {@code curl -d}
 * declares a form, which Spring would rebuild from request parameters.
 *
 * <p>Jackson reports an unknown field after it has constructed the record, so validation in a
 * record's constructor would hide a misspelt field.
 */
final class JsonBodyResolver implements HandlerMethodArgumentResolver {
  /** Admits the largest polygon. The byte limit alone would allow a tree of 200 MB. */
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxTokenCount(600_000).build();

  private static final String NOT_AN_OBJECT = "body: must be a JSON object";

  private final JsonMapper mapper =
      JsonMapper.builder(JsonFactory.builder().streamReadConstraints(LIMITS).build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.WRAP_EXCEPTIONS)
          .build();

  static InvalidRequestException createUnknownFieldError(
      String field, @Nullable Collection<?> knownFields) {
    return InvalidRequestException.forBadInput(
        "%s: is not a field; they are %s"
            .formatted(field, StringUtils.collectionToDelimitedString(knownFields, ", ")));
  }

  /** Leaves other types to Spring: the actuator's handlers declare an optional map. */
  @Override
  public boolean supportsParameter(MethodParameter argument) {
    Class<?> type = argument.getParameterType();
    return argument.hasParameterAnnotation(RequestBody.class)
        && (type.isRecord() || type == JsonNode.class);
  }

  @Override
  public Object resolveArgument(
      MethodParameter argument,
      @Nullable ModelAndViewContainer container,
      NativeWebRequest webRequest,
      @Nullable WebDataBinderFactory binderFactory) {
    HttpServletRequest request = (HttpServletRequest) webRequest.getNativeRequest();
    RequestBody annotation = argument.getParameterAnnotation(RequestBody.class);
    boolean absent =
        request.getContentLengthLong() <= 0 && request.getHeader("Transfer-Encoding") == null;
    Object body;
    try {
      body =
          absent && annotation != null && !annotation.required()
              ? mapper.readValue("{}", argument.getParameterType())
              : mapper.readValue(RequestBodyLimiter.getBody(request), argument.getParameterType());
    } catch (JacksonException e) {
      throw translateException(e);
    }
    if (body == null || (body instanceof JsonNode tree && !tree.isObject())) {
      throw InvalidRequestException.forBadInput(NOT_AN_OBJECT);
    }
    return body;
  }

  private static InvalidRequestException translateException(JacksonException exception) {
    String cause = exception.getOriginalMessage();
    return switch (exception) {
      case StreamConstraintsException e -> InvalidRequestException.forTooLarge("body: " + cause);
      case JacksonIOException e ->
          InvalidRequestException.forBadInput("body: could not be read: " + cause);
      case UnrecognizedPropertyException e ->
          createUnknownFieldError(e.getPropertyName(), e.getKnownPropertyIds());
      case MismatchedInputException e
          when e.getTargetType() != null && Map.class.isAssignableFrom(e.getTargetType()) ->
          InvalidRequestException.forBadInput(formatPath(e) + ": must be an object");
      case InvalidFormatException e when !e.getPath().isEmpty() ->
          InvalidRequestException.forBadInput(
              formatPath(e) + ": has an invalid value, '" + e.getValue() + "'");
      case MismatchedInputException e ->
          InvalidRequestException.forBadInput(
              e.getPath().isEmpty() ? NOT_AN_OBJECT : formatPath(e) + ": has an invalid value");
      default -> InvalidRequestException.forBadInput("body: is not JSON: " + cause);
    };
  }

  private static String formatPath(JacksonException exception) {
    return exception.getPath().stream()
        .map(JacksonException.Reference::getPropertyName)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }
}
