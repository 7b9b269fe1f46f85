package org.watergraph.web.request;

import java.util.List;
import org.watergraph.common.InvalidRequestException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;

/** Reads a bounded list of strings. Jackson's default would also accept numbers and nulls. */
public final class IdListDeserializer extends ValueDeserializer<List<String>> {
  @Override
  public List<String> deserialize(JsonParser parser, DeserializationContext context) {
    String field = parser.currentName();
    JsonNode list = context.readTree(parser);
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isString)) {
      throw InvalidRequestException.forBadInput(field + ": must be a list of strings");
    }
    return ParameterValues.checkIdCount(
        field, list.valueStream().map(JsonNode::stringValue).toList());
  }
}
