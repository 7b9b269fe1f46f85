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
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.OutageService;
import org.watergraph.service.OutageService.OutageResult;
import org.watergraph.service.OutageService.StormRequest;
import org.watergraph.service.SimulationService;
import org.watergraph.service.SimulationService.FailureQuery;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.IdListDeserializer;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.request.ShapeReader;
import org.watergraph.web.response.OutageMapper;
import org.watergraph.web.response.PressureMapper;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.OutageResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;

@RestController
@Tag(name = "Failures")
class OutageController {
  record OrderParameter(
      @Schema(description = "Adds the order of repairs.", defaultValue = "false") boolean order) {}

  @Schema(
      example =
          "{\"shape\": {\"polygon\": [[-66.3, 18.3], [-66.0, 18.3], [-66.2, 18.5]]}, \"types\": [\"Pump\"]}")
  record StormBody(
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> ids,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> pipes,
      @Schema(implementation = ShapeReader.PlainPolygon.class) @Nullable JsonNode shape,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> types,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> exceptTypes,
      @Nullable Double startH,
      @Nullable Double durationH,
      @Nullable Double minPressureM,
      @Nullable Map<String, @Nullable Double> tankLevelsM,
      @Nullable Boolean chart,
      @Nullable String pressureMap)
      implements SimulationFields {

    StormRequest toRequest() {
      return new StormRequest(
          ElementId.fromIds(
              requireNonNullElse(ids, List.of()), requireNonNullElse(pipes, List.of())),
          shape == null || shape.isNull() ? null : ShapeReader.readShape("shape", shape),
          requireNonNullElse(types, List.of()),
          requireNonNullElse(exceptTypes, List.of()));
    }
  }

  private final OutageService service;
  private final SimulationService simulations;
  private final QueryResponseWriter writer;

  OutageController(
      OutageService service, SimulationService simulations, QueryResponseWriter writer) {
    this.service = service;
    this.simulations = simulations;
    this.writer = writer;
  }

  @GetMapping("/api/outage")
  @Operation(summary = "Who goes dry, and who is left on tank storage")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = OutageResponse.class)))
  void getOutage(
      @ParameterObject FailureParameters failure,
      @ParameterObject SimulationParameters simulation,
      @ParameterObject OrderParameter order,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    List<ElementId> failed = failure.toElementIds();
    SimulationSettings settings = simulation.toOptionalSettings();
    QueryResponse result =
        settings == null
            ? service.computeOutage(
                failed,
                order.order(),
                outage -> new QueryResponse(new OutageMapper(outage, null), options))
            : simulateOutage(
                mapper -> service.computeOutage(failed, order.order(), mapper),
                null,
                settings,
                options);
    writer.writeResponse("outage", result, response);
  }

  @PostMapping("/api/outage")
  @Operation(summary = "The outage of a storm: the assets of some types fail inside a shape")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = OutageResponse.class)))
  void getStormOutage(
      @RequestBody StormBody body,
      @ParameterObject OrderParameter order,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    StormRequest storm = body.toRequest();
    String description = storm.formatDescription();
    SimulationSettings settings = body.toOptionalSettings();
    QueryResponse result =
        settings == null
            ? service.computeStormOutage(
                storm,
                order.order(),
                outage -> new QueryResponse(new OutageMapper(outage, description), options))
            : simulateOutage(
                mapper -> service.computeStormOutage(storm, order.order(), mapper),
                description,
                settings,
                options);
    writer.writeResponse("outage", result, response);
  }

  private QueryResponse simulateOutage(
      FailureQuery<OutageResult, QueryResponse> query,
      @Nullable String storm,
      SimulationSettings settings,
      ResponseOptions options) {
    return simulations.simulateOutage(
        query,
        settings,
        (outage, outcome) ->
            new QueryResponse(
                new PressureMapper(
                    new OutageMapper(outage, storm), outage.loss().listAssetsOut(), outcome),
                options));
  }
}
