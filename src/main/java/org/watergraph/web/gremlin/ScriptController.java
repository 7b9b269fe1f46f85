package org.watergraph.web.gremlin;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.GremlinExecutor;
import org.watergraph.gremlin.GremlinQuery;
import org.watergraph.gremlin.SchemaChecker;
import org.watergraph.web.request.LimitParameter;

/** Runs Gremlin scripts over HTTP. */
@RestController
class ScriptController {
  private final GremlinExecutor gremlin;

  /** {@code gremlin} is an {@code Object}, because Jackson would coerce a number to a string. */
  @Schema(
      requiredProperties = "gremlin",
      example = "{\"gremlin\": \"g.V().groupCount().by('type')\"}")
  record ScriptRequest(
      @Schema(implementation = String.class) @Nullable Object gremlin,
      @Nullable Map<String, Object> bindings) {
    GremlinQuery.Script toQuery() {
      if (!(gremlin instanceof String script) || script.isBlank()) {
        throw InvalidRequestException.forBadInput(
            "gremlin: must be a script, such as g.V().limit(5)");
      }
      return new GremlinQuery.Script(script, Objects.requireNonNullElse(bindings, Map.of()));
    }
  }

  ScriptController(GremlinExecutor gremlin) {
    this.gremlin = gremlin;
  }

  @PostMapping("/api/gremlin")
  @Operation(summary = "Runs a read-only Gremlin script")
  @ApiResponse(
      responseCode = "200",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = ScriptResponse.class)))
  void executeScript(
      @RequestBody ScriptRequest body,
      @ParameterObject LimitParameter limit,
      HttpServletResponse response)
      throws IOException {
    GremlinQuery.Script script = body.toQuery();
    gremlin.executeQuery(
        script,
        gremlin.getLimits().timeout(),
        result -> {
          response.setContentType(MediaType.APPLICATION_JSON_VALUE);
          UntypedJsonWriter.writeResponse(
              ScriptResponse.fromResult(
                  result, limit.getMaxCount(), SchemaChecker.findUnknownNames(script.text())),
              response.getOutputStream());
        });
  }
}
