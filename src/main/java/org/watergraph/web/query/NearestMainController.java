package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.geo.Coordinate;
import org.watergraph.geo.Earth;
import org.watergraph.service.NearestMainService;

@RestController
@Tag(name = "Regions")
class NearestMainController {
  record LocationParameters(
      @Schema(minimum = "-360", maximum = "360", example = "-66.15") double lng,
      @Schema(minimum = "-90", maximum = "90", example = "18.41") double lat) {}

  private final NearestMainService service;

  NearestMainController(NearestMainService service) {
    this.service = service;
  }

  @GetMapping("/api/nearest")
  @Operation(summary = "The main nearest to a point")
  NearestMainService.NearestMain getNearestMain(@ParameterObject LocationParameters location) {
    return service.findNearestMain(
        new Coordinate(Earth.normalizeLng(location.lng()), location.lat()));
  }
}
