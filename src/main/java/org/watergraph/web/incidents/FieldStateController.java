package org.watergraph.web.incidents;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.FieldPositionService;
import org.watergraph.web.request.LimitParameter;

@RestController
@Tag(name = "Incidents")
class FieldStateController {
  record FieldStateResponse(int count, List<FieldPositionService.FieldPosition> valves) {}

  private final FieldPositionService service;

  FieldStateController(FieldPositionService service) {
    this.service = service;
  }

  @GetMapping("/api/field-state")
  @Operation(summary = "Every valve and pipe whose logged state differs from the registry")
  FieldStateResponse listFieldState(@ParameterObject LimitParameter limit) {
    List<FieldPositionService.FieldPosition> positions = service.listPositions();
    return new FieldStateResponse(
        positions.size(), positions.stream().limit(limit.getMaxCount()).toList());
  }
}
