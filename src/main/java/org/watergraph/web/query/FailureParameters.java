package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.watergraph.trace.ElementId;

/** The assets and pipes that fail together. */
record FailureParameters(
    @Schema(description = "A failed asset, such as P-1.") List<String> id,
    @Schema(description = "A failed pipe, such as L-17.") List<String> pipe) {

  List<ElementId> toElementIds() {
    return ElementId.fromIds(id, pipe);
  }
}
