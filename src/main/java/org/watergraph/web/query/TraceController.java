package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.TraceService;
import org.watergraph.service.TraceService.CostSource;
import org.watergraph.service.TraceService.ImpactResult;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.ImpactResponse;
import org.watergraph.web.response.ResponseSchemas.UpstreamResponse;
import org.watergraph.web.response.TraceMapper;

@RestController
@Tag(name = "Traces")
class TraceController {
  record StartParameter(@Schema(description = "The start asset.", example = "TP-1") String id) {}

  record CostParameter(
      @Schema(description = "Where costs are summed.", defaultValue = "graph") CostSource costs) {}

  private final TraceService service;
  private final QueryResponseWriter writer;

  TraceController(TraceService service, QueryResponseWriter writer) {
    this.service = service;
    this.writer = writer;
  }

  @GetMapping("/api/impact")
  @Operation(summary = "All that is downstream, wave by wave, and its replacement value")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = ImpactResponse.class)))
  void getImpact(
      @ParameterObject StartParameter start,
      @ParameterObject CostParameter cost,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    ImpactResult<QueryResponse> impact =
        service.traceImpact(
            start.id(), cost.costs(), trace -> new QueryResponse(new TraceMapper(trace), options));
    writer.writeResponse(
        "impact",
        impact.trace().appendFields(fields -> TraceMapper.writeImpact(impact, fields)),
        response);
  }

  @GetMapping("/api/upstream")
  @Operation(summary = "All that is upstream, and the sources among it")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = UpstreamResponse.class)))
  void getUpstream(
      @ParameterObject StartParameter start,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    QueryResponse result =
        service.traceUpstream(
            start.id(), trace -> new QueryResponse(new TraceMapper(trace), options));
    writer.writeResponse("upstream", result, response);
  }
}
