package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Shape;
import org.watergraph.service.RegionService;
import org.watergraph.web.request.ResponseOptions;
import org.watergraph.web.request.ShapeReader;
import org.watergraph.web.response.QueryResponse;
import org.watergraph.web.response.QueryResponseWriter;
import org.watergraph.web.response.RegionMapper;
import org.watergraph.web.response.ResponseSchemas.RegionResponse;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Regions")
class RegionController {
  record CircleParameters(
      @Schema(description = "The centre's longitude.", example = "-66.10") double lng,
      @Schema(description = "Its latitude.", example = "18.39", minimum = "-90", maximum = "90")
          double lat,
      @Schema(description = "The radius in metres.", minimum = "0") @Nullable Double radiusM,
      @Schema(description = "Or the radius in degrees of 111,195 m.", minimum = "0")
          @Nullable Double radiusDeg) {

    Circle toCircle() {
      if (radiusM != null && radiusDeg == null) {
        return new Circle(lng, lat, radiusM);
      }
      if (radiusM == null && radiusDeg != null) {
        return new Circle(lng, lat, radiusDeg * Earth.METRES_PER_DEGREE);
      }
      throw InvalidRequestException.forBadInput("radius_m, radius_deg: give exactly one of them");
    }
  }

  record ExplainParameter(
      @Schema(description = "Adds the covering cells to a JSON response.", defaultValue = "false")
          boolean explain) {}

  private final RegionService service;
  private final QueryResponseWriter writer;

  RegionController(RegionService service, QueryResponseWriter writer) {
    this.service = service;
    this.writer = writer;
  }

  @GetMapping("/api/circle")
  @Operation(summary = "The assets within a distance of a location")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = RegionResponse.class)))
  void searchCircle(
      @ParameterObject CircleParameters circle,
      @ParameterObject ExplainParameter explain,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    writer.writeResponse("circle", searchRegion(circle.toCircle(), explain, options), response);
  }

  @PostMapping("/api/polygon")
  @Operation(summary = "The assets in a GeoJSON polygon or a plain ring")
  @ApiResponse(
      responseCode = "200",
      content = @Content(schema = @Schema(implementation = RegionResponse.class)))
  void searchPolygon(
      @RequestBody @Schema(implementation = ShapeReader.PlainPolygon.class) JsonNode body,
      @ParameterObject ExplainParameter explain,
      @ParameterObject ResponseOptions options,
      HttpServletResponse response)
      throws IOException {
    Shape shape = ShapeReader.readShape("polygon", body);
    writer.writeResponse("polygon", searchRegion(shape, explain, options), response);
  }

  private QueryResponse searchRegion(
      Shape shape, ExplainParameter explain, ResponseOptions options) {
    // A download is read as the list of assets in the shape, so it has no dropped candidates.
    return service.searchRegion(
        shape,
        explain.explain() && !options.isDownload(),
        region -> new QueryResponse(new RegionMapper(region), options));
  }
}
