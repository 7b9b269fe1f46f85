package org.watergraph.web.map;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The OpenAPI schema of the JSON that {@link ViewportContent} streams. */
record ViewportResponse(
    @Schema(allowableValues = {"full", "overview"}) String detail,
    long count,
    long version,
    List<ViewportAsset> assets,
    List<ViewportPipe> pipes,
    List<ViewportCell> cells) {

  record ViewportAsset(
      String id,
      String type,
      double lng,
      double lat,
      @Nullable Double health,
      @Nullable Boolean closed) {}

  record ViewportPipe(
      String id,
      @Schema(description = "[[lng, lat], ...], simplified to about a pixel.")
          List<List<Double>> line,
      @Nullable Double diameterMm,
      @Nullable Boolean twoWay,
      @Nullable Boolean closed) {}

  record ViewportCell(
      @Schema(description = "west, south, east, north") List<Double> bounds, long count) {}
}
