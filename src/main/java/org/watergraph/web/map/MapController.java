package org.watergraph.web.map;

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
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.web.request.ParameterValues;

/** Sends the most detailed content of a viewport that fits in a megabyte. */
@RestController
@Tag(name = "The map")
class MapController {
  private static final int MAX_RESPONSE_BYTES = 1_000_000;

  private final GraphStore store;

  record ViewportParameters(
      @Schema(description = "west,south,east,north; by default, the whole extent.")
          @Nullable String bbox) {}

  MapController(GraphStore store) {
    this.store = store;
  }

  @GetMapping("/api/graph")
  @Operation(summary = "What a map needs for a viewport: everything, or an overview")
  @ApiResponse(
      responseCode = "200",
      content =
          @Content(
              mediaType = "application/json",
              schema = @Schema(implementation = ViewportResponse.class)))
  void getViewport(@ParameterObject ViewportParameters parameters, HttpServletResponse response)
      throws IOException {
    String bbox = parameters.bbox();
    BoundingBox requestedBox = bbox == null ? null : ParameterValues.parseBox("bbox", bbox);
    byte[] json =
        store.executeQuery(
            view ->
                renderViewport(view, requestedBox == null ? getFullExtent(view) : requestedBox));
    response.setContentType("application/json");
    response.setContentLength(json.length);
    response.getOutputStream().write(json);
  }

  private static BoundingBox getFullExtent(GraphView view) {
    BoundingBox extent = view.getSummary().extent();
    return extent.isEmpty() ? BoundingBox.WORLD : extent;
  }

  private static byte[] renderViewport(GraphView view, BoundingBox box) {
    double pixelDegrees = Math.max(box.getWidth(), box.getHeight()) / 1500;
    ViewportContent fullContent = ViewportContent.findFullContent(view, box);
    byte[] json =
        (fullContent != null ? fullContent : ViewportContent.createOverview(view, box, 1))
            .toJson(pixelDegrees);
    for (int thinning = fullContent != null ? 1 : 2;
        json.length >= MAX_RESPONSE_BYTES;
        thinning *= 2) {
      json = ViewportContent.createOverview(view, box, thinning).toJson(pixelDegrees * thinning);
    }
    return json;
  }
}
