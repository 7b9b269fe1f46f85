package org.watergraph.web.gremlin;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.watergraph.gremlin.Diagnostic;
import org.watergraph.gremlin.GremlinResult;

/** The result of a script, at one {@code version} of the graph. */
record ScriptResponse(
    long version,
    @Schema(description = "The number of values, whatever the limit.") int count,
    List<?> result,
    @Schema(description = "Unknown properties and labels. Absent if there are none.")
        List<Diagnostic> warnings) {
  static ScriptResponse fromResult(GremlinResult result, int limit, List<Diagnostic> warnings) {
    return new ScriptResponse(
        result.version(),
        result.values().size(),
        result.values().stream().limit(limit).toList(),
        warnings);
  }
}
