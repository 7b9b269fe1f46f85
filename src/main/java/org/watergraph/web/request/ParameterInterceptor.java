package org.watergraph.web.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.multipart.MultipartHttpServletRequest;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.watergraph.common.InvalidRequestException;

/**
 * Rejects any query parameter or form part that an endpoint does not declare, since a misspelt one
 * would silently change the query. The declarations are those of the OpenAPI document.
 */
@Component
class ParameterInterceptor implements HandlerInterceptor, WebMvcConfigurer {
  private final Map<Method, List<String>> declaredNames = new ConcurrentHashMap<>();

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this).addPathPatterns("/api/**");
  }

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (handler instanceof HandlerMethod endpoint) {
      List<String> declared =
          declaredNames.computeIfAbsent(
              endpoint.getMethod(), ParameterInterceptor::listDeclaredNames);
      for (String name : listRequestNames(request)) {
        if (!declared.contains(name)) {
          throw InvalidRequestException.forBadInput(
              "%s: is not a parameter here; %s"
                  .formatted(
                      name,
                      declared.isEmpty()
                          ? "there are none"
                          : "they are " + String.join(", ", declared)));
        }
      }
    }
    return true;
  }

  /** Not from {@code getParameterNames}, which would consume a JSON body that is sent as a form. */
  private static List<String> listRequestNames(HttpServletRequest request) {
    List<String> names = new ArrayList<>();
    for (String pair : StringUtils.tokenizeToStringArray(request.getQueryString(), "&")) {
      String encodedName = pair.split("=", 2)[0];
      try {
        names.add(URLDecoder.decode(encodedName, UTF_8));
      } catch (IllegalArgumentException e) {
        throw InvalidRequestException.forBadInput(encodedName + ": is not valid percent-encoding");
      }
    }
    if (request instanceof MultipartHttpServletRequest form) {
      names.addAll(form.getMultiFileMap().keySet());
      names.addAll(Collections.list(form.getParameterNames()));
    }
    return names;
  }

  private static List<String> listDeclaredNames(Method method) {
    List<String> names = new ArrayList<>();
    ParameterObjectResolver.streamParameters(method).forEach(each -> names.add(each.getName()));
    for (var argument : method.getParameters()) {
      for (MergedAnnotation<?> annotation : MergedAnnotations.from(argument)) {
        if (annotation.getType() == RequestParam.class
            || annotation.getType() == RequestPart.class) {
          String name = annotation.getString("name");
          names.add(name.isEmpty() ? argument.getName() : name);
        }
      }
    }
    return names;
  }
}
