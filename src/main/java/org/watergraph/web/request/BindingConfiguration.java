package org.watergraph.web.request;

import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;

/** Installs the argument resolvers, and makes the OpenAPI document match their rules. */
@Configuration(proxyBeanMethods = false)
class BindingConfiguration {
  /** {@code WebMvcConfigurer} would add them after Spring's resolver for {@code @RequestBody}. */
  BindingConfiguration(RequestMappingHandlerAdapter adapter) {
    List<HandlerMethodArgumentResolver> resolvers =
        new ArrayList<>(List.of(new ParameterObjectResolver(), new JsonBodyResolver()));
    resolvers.addAll(Objects.requireNonNull(adapter.getArgumentResolvers()));
    adapter.setArgumentResolvers(resolvers);
  }

  @Bean
  static OperationCustomizer queryParameterCustomizer() {
    return (operation, handler) -> {
      ParameterObjectResolver.streamParameters(handler.getMethod())
          .forEach(
              declared ->
                  operation.getParameters().forEach(each -> describeParameter(each, declared)));
      return operation;
    };
  }

  private static void describeParameter(Parameter documented, QueryParameter declared) {
    if (QueryParameter.toSnakeCase(documented.getName()).equals(declared.getName())) {
      documented.name(declared.getName()).required(declared.isRequired());
      Schema<?> schema = documented.getSchema();
      if (schema.getEnum() != null) {
        lowerCaseEnum(schema);
      }
    }
  }

  @SuppressWarnings("unchecked") // The schema of a Java enum holds strings.
  private static void lowerCaseEnum(Schema<?> schema) {
    ((Schema<String>) schema).getEnum().replaceAll(name -> name.toLowerCase(Locale.ROOT));
  }
}
