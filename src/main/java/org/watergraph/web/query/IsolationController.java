package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.IsolationService;
import org.watergraph.service.IsolationService.IsolationRequest;
import org.watergraph.service.IsolationService.IsolationResult;
import org.watergraph.service.SimulationService;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.ValveSite.SiteId;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.IsolationMapper;
import org.watergraph.web.response.PressureMapper;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.IsolationResponse;

@RestController
@Tag(name = "Failures")
class IsolationController {
  record OverrideParameters(
      @Schema(description = "A valve that is stuck open, even if it is recorded as closed.")
          List<String> skip,
      @Schema(description = "A closed asset to treat as open.") List<String> open,
      @Schema(description = "A closed pipe to treat as open.") List<String> openPipe,
      @Schema(
              description = "An incident whose isolation to return, in place of all the above.",
              minimum = "1")
          @Nullable Integer incident) {}

  private final IsolationService service;
  private final SimulationService simulations;
  private final QueryResponseWriter writer;

  IsolationController(
      IsolationService service, SimulationService simulations, QueryResponseWriter writer) {
    this.service = service;
    this.simulations = simulations;
    this.writer = writer;
  }

  @GetMapping("/api/isolate")
  @Operation(summary = "The valves to close, the work zone, who goes dry, and back-feeds")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = IsolationResponse.class)))
  void getIsolation(
      @ParameterObject FailureParameters failure,
      @ParameterObject OverrideParameters overrides,
      @ParameterObject SimulationParameters simulation,
      @ParameterObject NewValveParameters newValves,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    IsolationRequest request =
        new IsolationRequest(
            failure.toElementIds(),
            overrides.skip(),
            ElementId.fromIds(overrides.open(), overrides.openPipe()));
    Integer incident = overrides.incident();
    if (incident != null
        && !request.equals(new IsolationRequest(List.of(), List.of(), List.of()))) {
      throw InvalidRequestException.forBadInput(
          "incident: cannot be combined with id, pipe, skip, open or open_pipe");
    }
    List<SiteId> sites = newValves.toSiteIds();
    if (incident != null && !sites.isEmpty()) {
      throw InvalidRequestException.forBadInput("add_valve: cannot be combined with incident");
    }
    SimulationSettings settings = simulation.toOptionalSettings();
    QueryResponse result =
        settings == null
            ? executeIsolation(
                request,
                sites,
                incident,
                isolation -> new QueryResponse(new IsolationMapper(isolation), options))
            : simulations.simulateIsolation(
                mapper -> executeIsolation(request, sites, incident, mapper),
                request.stuckValves(),
                settings,
                (isolation, outcome) ->
                    new QueryResponse(
                        new PressureMapper(
                            new IsolationMapper(isolation), isolation.listAllAssetsOut(), outcome),
                        options));
    writer.writeResponse("isolation", result, response);
  }

  private <T> T executeIsolation(
      IsolationRequest request,
      List<SiteId> sites,
      @Nullable Integer incident,
      Function<IsolationResult, T> mapper) {
    return incident == null
        ? service.isolateFailure(request, sites, mapper)
        : service.isolateIncident(incident, mapper);
  }
}
