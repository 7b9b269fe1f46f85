package org.watergraph.web.records;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.DateSchema;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.NumberSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.util.List;
import java.util.Objects;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.PipeAttribute;

/** Adds the attributes to the OpenAPI schemas of the record responses, which hold them in a map. */
@Component
class AttributeSchemaCustomizer implements OpenApiCustomizer {
  @Override
  public void customise(OpenAPI api) {
    addProperties(api, AssetResponse.class, AssetAttribute.ALL);
    addProperties(api, PipeResponse.class, PipeAttribute.ALL);
  }

  private static void addProperties(
      OpenAPI api, Class<?> response, List<? extends Attribute> attributes) {
    Schema<?> schema =
        Objects.requireNonNull(api.getComponents().getSchemas().get(response.getSimpleName()));
    attributes.forEach(
        attribute -> schema.addProperty(attribute.getName(), createSchema(attribute)));
  }

  private static Schema<?> createSchema(Attribute attribute) {
    return switch (attribute.getType()) {
      case TEXT, STATUS, LINE -> new StringSchema();
      case INTEGER -> new IntegerSchema();
      case DOUBLE -> new NumberSchema().format("double");
      case BOOLEAN -> new BooleanSchema();
      case DATE -> new DateSchema();
    };
  }
}
