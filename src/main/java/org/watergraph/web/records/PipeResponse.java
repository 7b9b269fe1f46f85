package org.watergraph.web.records;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.watergraph.geo.Line;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.service.RecordService;

/** A pipe's record in the API. A missing length is computed from the geometry, as in a path. */
@JsonPropertyOrder("attributes")
record PipeResponse(
    @JsonAnyGetter @Schema(hidden = true) Map<String, Object> attributes,
    Map<String, String> specs,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> problems) {

  static PipeResponse fromDetails(RecordService.PipeDetails details) {
    PipeRecord record = details.record();
    Line geometry = details.geometry();
    PipeRecord.Builder values = record.toBuilder();
    if (record.pipe().lengthM() == null && geometry != null) {
      values.set(PipeAttribute.LENGTH_M, geometry.getLengthM());
    }
    return new PipeResponse(
        values.mapScalars(PipeAttribute.ALL), record.specs(), details.problems());
  }
}
