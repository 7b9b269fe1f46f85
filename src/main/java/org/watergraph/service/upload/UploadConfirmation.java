package org.watergraph.service.upload;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.ImportService.Mode;

/**
 * A user's approval of an upload's report.
 *
 * @param mode {@code replace}, {@code merge} or {@code refresh}
 * @param revision the revision of the report that the user saw; null for the latest
 */
@Schema(requiredProperties = "mode")
public record UploadConfirmation(
    @Schema(allowableValues = {"replace", "merge", "refresh"}) @Nullable String mode,
    @Nullable Integer revision) {
  Mode toMode() {
    return switch (String.valueOf(mode)) {
      case "replace" -> Mode.REPLACE;
      case "merge" -> Mode.MERGE;
      case "refresh" -> Mode.REFRESH;
      default ->
          throw InvalidRequestException.forBadInput("mode must be replace, merge or refresh");
    };
  }
}
