package org.watergraph.web.request;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The {@code limit} of an endpoint that returns one list. */
public record LimitParameter(
    @Schema(description = "The maximum length of the list.", minimum = "0")
        @Nullable Integer limit) {

  public int getMaxCount() {
    return limit == null ? Integer.MAX_VALUE : limit;
  }
}
