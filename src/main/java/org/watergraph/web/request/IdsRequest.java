package org.watergraph.web.request;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A body that lists asset ids. */
@Schema(requiredProperties = "ids", example = "{\"ids\": [\"TP-1\", \"J-1\", \"SC-2\"]}")
public record IdsRequest(
    @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> ids) {

  public List<String> requireIds() {
    if (ids == null) {
      throw InvalidRequestException.forBadInput("ids: is required");
    }
    return ids;
  }
}
