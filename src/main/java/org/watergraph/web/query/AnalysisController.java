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
import org.watergraph.service.AnalysisService;
import org.watergraph.trace.Element;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.response.ComponentsMapper;
import org.watergraph.web.response.CriticalityMapper;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.ResponseSchemas.ComponentsResponse;
import org.watergraph.web.response.ResponseSchemas.CriticalityResponse;
import org.watergraph.web.response.ResultMapper;

@RestController
@Tag(name = "Planning")
class AnalysisController {
  record KindParameter(@Schema(defaultValue = "asset") Element.Kind kind) {}

  private final AnalysisService service;
  private final QueryResponseWriter writer;

  AnalysisController(AnalysisService service, QueryResponseWriter writer) {
    this.service = service;
    this.writer = writer;
  }

  @GetMapping("/api/criticality")
  @Operation(summary = "The single points of failure, by the number of assets that they cut off")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = CriticalityResponse.class)))
  void getCriticality(
      @ParameterObject KindParameter kind,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    ResultMapper mapper =
        new CriticalityMapper(service.getCriticality(kind.kind()), options.getMaxCount());
    writer.writeResponse("criticality", new QueryResponse(mapper, options), response);
  }

  @GetMapping("/api/components")
  @Operation(summary = "The connected components, and how many assets no source reaches")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = ComponentsResponse.class)))
  void getComponents(@ParameterObject ResponseOptions options, HttpServletResponse response)
      throws IOException {
    ResultMapper mapper = new ComponentsMapper(service.getComponents());
    writer.writeResponse("components", new QueryResponse(mapper, options), response);
  }
}
