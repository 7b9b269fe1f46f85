package org.watergraph.web.records;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.FieldPositionService;
import org.watergraph.service.RecordService;
import org.watergraph.service.SearchService;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.IdsRequest;
import org.watergraph.web.request.LimitParameter;
import org.watergraph.web.response.ResponseSchemas.SearchResponse;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

@RestController
@Tag(name = "Records", description = "Read from the registry; 503 while it is unavailable.")
class RecordsController {
  record AssetParameters(@Schema(example = "TP-1") String id) {}

  record PipeParameters(@Schema(example = "L-1") String id) {}

  record SearchParameters(@Schema(example = "hospital") String q) {}

  record NamesResponse(Map<String, String> names) {}

  private final RecordService recordService;
  private final SearchService searchService;
  private final FieldPositionService fieldPositions;
  private final JsonMapper jsonMapper;

  RecordsController(
      RecordService recordService,
      SearchService searchService,
      FieldPositionService fieldPositions,
      JsonMapper jsonMapper) {
    this.fieldPositions = fieldPositions;
    this.recordService = recordService;
    this.searchService = searchService;
    this.jsonMapper = jsonMapper;
  }

  @GetMapping("/api/asset")
  @Operation(summary = "An asset's complete record, with its history")
  AssetResponse getAsset(@ParameterObject AssetParameters parameters) {
    return AssetResponse.fromDetails(
        recordService.getAsset(parameters.id()),
        fieldPositions.listOperations(ElementId.ofAsset(parameters.id())));
  }

  @GetMapping("/api/pipe")
  @Operation(summary = "A pipe's complete record")
  PipeResponse getPipe(@ParameterObject PipeParameters parameters) {
    return PipeResponse.fromDetails(recordService.getPipe(parameters.id()));
  }

  @GetMapping("/api/search")
  @Operation(
      summary = "Assets and pipes by id, name, address, account or GIS id, or a pasted location")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = SearchResponse.class)))
  void searchRecords(
      @ParameterObject SearchParameters parameters,
      @ParameterObject LimitParameter limit,
      HttpServletResponse response)
      throws IOException {
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    JsonGenerator json = jsonMapper.createGenerator(response.getOutputStream());
    json.writeStartObject().writeArrayPropertyStart("results");
    SearchService.MatchCount total =
        searchService.searchRecords(parameters.q(), limit.getMaxCount(), json::writePOJO);
    // Closed only on success, so that a truncated response is never valid JSON.
    json.writeEndArray().writeNumberProperty("count", total.count());
    json.writeBooleanProperty("more", total.more()).writeEndObject().close();
  }

  @PostMapping("/api/names")
  @Operation(summary = "The names of those assets that have one")
  NamesResponse getNames(@RequestBody IdsRequest body) {
    return new NamesResponse(recordService.findNames(Element.Kind.ASSET, body.requireIds()));
  }
}
