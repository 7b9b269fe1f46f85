package org.watergraph.web.query;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.SimulationService;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.IdListDeserializer;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.PressureMapper;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.SimulationResponse;
import tools.jackson.databind.annotation.JsonDeserialize;

@RestController
@Tag(name = "Pressure")
class SimulationController {
  @Schema(example = "{\"pipes\": [\"L-3\"], \"duration_h\": 12}")
  record SimulationBody(
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> ids,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> pipes,
      @Nullable Double startH,
      @Nullable Double durationH,
      @Nullable Double minPressureM,
      @Nullable Map<String, @Nullable Double> tankLevelsM,
      @Nullable Boolean chart,
      @Nullable String pressureMap,
      @Nullable Boolean series)
      implements SimulationFields {}

  private final SimulationService service;
  private final QueryResponseWriter writer;

  SimulationController(SimulationService service, QueryResponseWriter writer) {
    this.service = service;
    this.writer = writer;
  }

  @PostMapping("/api/simulate")
  @Operation(summary = "Pressures and tank levels while some assets and pipes carry nothing")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = SimulationResponse.class)))
  void simulateFailure(
      @RequestBody SimulationBody body,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    QueryResponse result =
        service.simulateFailure(
            ElementId.fromIds(
                requireNonNullElse(body.ids(), List.of()),
                requireNonNullElse(body.pipes(), List.of())),
            body.toSettings(requireNonNullElse(body.series(), false)),
            (view, outcome) -> new QueryResponse(new PressureMapper(view, outcome), options));
    writer.writeResponse("simulation", result, response);
  }
}
