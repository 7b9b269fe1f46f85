package org.watergraph.web.response;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Makes the OpenAPI document's schemas match the JSON that the server reads and writes. */
@Configuration(proxyBeanMethods = false)
class SchemaConfiguration {
  /** Swagger introspects with Jackson 2, so it does not see the application's naming strategy. */
  @Bean
  ModelResolver snakeCaseModelResolver() {
    return new ModelResolver(
            Json31.mapper().copy().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE))
        .openapi31(true);
  }

  @Bean
  OperationCustomizer problemResponseCustomizer() {
    Content problem =
        new Content()
            .addMediaType("application/problem+json", new MediaType().schema(new ObjectSchema()));
    return (operation, handler) -> {
      operation
          .getResponses()
          .addApiResponse(
              "default", new ApiResponse().description("An RFC 9457 problem").content(problem));
      return operation;
    };
  }
}
