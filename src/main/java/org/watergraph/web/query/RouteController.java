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
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.RouteService;
import org.watergraph.service.RouteService.RouteRequest;
import org.watergraph.trace.ShortestPathSearch;
import org.watergraph.web.request.IdsRequest;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.DistanceMapper;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.DistanceResponse;
import org.watergraph.web.response.ResponseSchemas.PathResponse;
import org.watergraph.web.response.RouteMapper;

@RestController
@Tag(name = "Planning")
class RouteController {
  record EndParameters(
      @Schema(description = "The first asset.", example = "TP-1") String from,
      @Schema(description = "The last asset.", example = "SC-2") String to) {}

  record MetricParameters(
      @Schema(defaultValue = "length") ShortestPathSearch.Weight weight,
      @Schema(description = "Follows only directions of possible flow.", defaultValue = "true")
          boolean directed) {

    RouteService.Metric toMetric() {
      return new RouteService.Metric(weight, directed);
    }
  }

  record TieParameter(
      @Schema(description = "Returns every tied path.", defaultValue = "false") boolean all) {}

  private final RouteService service;
  private final QueryResponseWriter writer;

  RouteController(RouteService service, QueryResponseWriter writer) {
    this.service = service;
    this.writer = writer;
  }

  @GetMapping("/api/path")
  @Operation(summary = "The shortest path between two assets")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = PathResponse.class)))
  void getPath(
      @ParameterObject EndParameters ends,
      @ParameterObject MetricParameters metric,
      @ParameterObject TieParameter ties,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    QueryResponse result =
        service.findRoutes(
            new RouteRequest(ends.from(), ends.to(), metric.toMetric(), ties.all()),
            routes -> new QueryResponse(new RouteMapper(routes), options));
    writer.writeResponse("path", result, response);
  }

  @PostMapping("/api/distances")
  @Operation(summary = "The shortest distance between each pair of some assets")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = DistanceResponse.class)))
  void getDistances(
      @RequestBody IdsRequest body,
      @ParameterObject MetricParameters metric,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    QueryResponse result =
        service.computeDistances(
            body.requireIds(),
            metric.toMetric(),
            distances -> new QueryResponse(new DistanceMapper(distances), options));
    writer.writeResponse("distances", result, response);
  }
}
