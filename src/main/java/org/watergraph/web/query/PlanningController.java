package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.PlanningService;
import org.watergraph.service.PlanningService.SegmentOrder;
import org.watergraph.service.ReachService;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.PlanningSchemas.ReachResponse;
import org.watergraph.web.response.PlanningSchemas.SegmentsResponse;
import org.watergraph.web.response.PlanningSchemas.ValveSitesResponse;
import org.watergraph.web.response.PlanningSchemas.ValvesResponse;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ReachMapper;
import org.watergraph.web.response.ResultMapper;
import org.watergraph.web.response.SegmentsMapper;
import org.watergraph.web.response.ValveSitesMapper;
import org.watergraph.web.response.ValvesMapper;

@RestController
@Tag(name = "Planning")
class PlanningController {
  record SegmentParameters(@Schema(defaultValue = "customers") SegmentOrder order) {}

  record SiteParameters(
      @Schema(
              description = "The number of sites to propose.",
              defaultValue = "" + PlanningService.DEFAULT_SITE_COUNT,
              minimum = "0",
              maximum = "" + PlanningService.MAX_SITE_COUNT)
          int count) {}

  record StartParameters(
      @Schema(description = "A contaminated asset, such as TK-1.") List<String> id,
      @Schema(description = "A contaminated pipe, such as L-17.") List<String> pipe) {}

  private final PlanningService planning;
  private final ReachService reachService;
  private final QueryResponseWriter writer;

  PlanningController(
      PlanningService planning, ReachService reachService, QueryResponseWriter writer) {
    this.planning = planning;
    this.reachService = reachService;
    this.writer = writer;
  }

  @GetMapping("/api/segments")
  @Operation(summary = "Every segment, by the customers that its repair puts out, or by risk")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = SegmentsResponse.class)))
  void getSegments(
      @ParameterObject SegmentParameters parameters,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    ResultMapper mapper = new SegmentsMapper(planning.rankSegments(parameters.order()), options);
    writer.writeResponse("segments", new QueryResponse(mapper, options), response);
  }

  @GetMapping("/api/valves")
  @Operation(summary = "Every open valve, by the customers that it adds when it is stuck")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = ValvesResponse.class)))
  void getValves(@ParameterObject ResponseOptions options, HttpServletResponse response)
      throws IOException {
    // A download has no notices, so an empty last_operated must mean that there is no record.
    ResultMapper mapper =
        new ValvesMapper(planning.rankValves(options.isDownload()), options.getMaxCount());
    writer.writeResponse(
        "valve-exercising-programme", new QueryResponse(mapper, options), response);
  }

  @GetMapping("/api/valve-sites")
  @Operation(summary = "Where new valves most reduce the customers that a repair puts out")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = ValveSitesResponse.class)))
  void getValveSites(
      @ParameterObject SiteParameters parameters,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    ResultMapper mapper = new ValveSitesMapper(planning.planSites(parameters.count()));
    writer.writeResponse("valve-sites", new QueryResponse(mapper, options), response);
  }

  @GetMapping("/api/reach")
  @Operation(summary = "Who could receive contaminated water, and the valves that contain it")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = ReachResponse.class)))
  void getReach(
      @ParameterObject StartParameters starts,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    QueryResponse result =
        reachService.traceReach(
            ElementId.fromIds(starts.id(), starts.pipe()),
            reach -> new QueryResponse(new ReachMapper(reach), options));
    writer.writeResponse("reach", result, response);
  }
}
