package org.watergraph.web.request;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;

/** The parameters that every graph query accepts. */
public record ResponseOptions(
    @Schema(description = "Truncates each list. Counts still describe all of it.", minimum = "0")
        @Nullable Integer limit,
    @Schema(defaultValue = "json") Format format,
    @Schema(description = "Whether a download has the registry's names.", defaultValue = "true")
        boolean names,
    @Schema(description = "all, or west,south,east,north: adds a map drawing of bounded size.")
        @Nullable String draw,
    @Schema(
            description = "customers: only the affected customers, with their contact details.",
            defaultValue = "all")
        Rows rows,
    @Schema(description = "With rows=customers: keeps only those affected for this reason.")
        List<String> reason) {

  public enum Rows {
    ALL,
    CUSTOMERS
  }

  public enum Format {
    JSON,
    CSV,
    GEOJSON
  }

  public ResponseOptions {
    // Rejects an invalid value before the query runs.
    parseViewport(draw);
    if (rows == Rows.CUSTOMERS && (format == Format.GEOJSON || draw != null)) {
      throw InvalidRequestException.forBadInput(
          "rows: customers cannot be combined with format=geojson or draw");
    }
    if (rows != Rows.CUSTOMERS && !reason.isEmpty()) {
      throw InvalidRequestException.forBadInput("reason: requires rows=customers");
    }
  }

  public int getMaxCount() {
    return limit == null ? Integer.MAX_VALUE : limit;
  }

  public boolean isDownload() {
    return format != Format.JSON;
  }

  /** Returns the viewport of the drawing, or null if none is requested. */
  public @Nullable BoundingBox getViewport() {
    return parseViewport(draw);
  }

  private static @Nullable BoundingBox parseViewport(@Nullable String draw) {
    if (draw == null) {
      return null;
    }
    return draw.equals("all") ? BoundingBox.WORLD : ParameterValues.parseBox("draw", draw);
  }
}
