package org.watergraph.web.request;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/**
 * Binds the query string to a {@link ParameterObject} record, one {@link QueryParameter} for each
 * component. Spring's data binder would split ids at commas and join a repeated scalar.
 */
final class ParameterObjectResolver implements HandlerMethodArgumentResolver {
  private record Binding(Constructor<?> constructor, List<QueryParameter> parameters) {}

  private final Map<Class<?>, Binding> bindings = new ConcurrentHashMap<>();

  /** Returns the parameters of all the {@link ParameterObject} arguments of {@code handler}. */
  static Stream<QueryParameter> streamParameters(Method handler) {
    return Arrays.stream(handler.getParameters())
        .filter(argument -> argument.isAnnotationPresent(ParameterObject.class))
        .flatMap(argument -> createBinding(argument.getType()).parameters().stream());
  }

  @Override
  public boolean supportsParameter(MethodParameter argument) {
    return argument.hasParameterAnnotation(ParameterObject.class);
  }

  @Override
  public Object resolveArgument(
      MethodParameter argument,
      @Nullable ModelAndViewContainer container,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binderFactory)
      throws Exception {
    Binding binding =
        bindings.computeIfAbsent(
            argument.getParameterType(), ParameterObjectResolver::createBinding);
    @Nullable Object[] values = new Object[binding.parameters().size()];
    for (int i = 0; i < values.length; i++) {
      QueryParameter parameter = binding.parameters().get(i);
      values[i] = parameter.convertValues(request.getParameterValues(parameter.getName()));
    }
    try {
      return binding.constructor().newInstance(values);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException validationError ? validationError : e;
    }
  }

  private static Binding createBinding(Class<?> recordType) {
    Constructor<?> constructor = BeanUtils.getResolvableConstructor(recordType);
    ReflectionUtils.makeAccessible(constructor);
    return new Binding(
        constructor,
        Arrays.stream(recordType.getRecordComponents()).map(QueryParameter::new).toList());
  }
}
