package org.watergraph.web.records;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.LocationService;
import org.watergraph.web.request.IdListDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

@RestController
@Tag(name = "Incidents")
class LocationsController {
  @Schema(example = "{\"ids\": [\"V-3\"], \"pipes\": [\"L-17\"]}")
  record LocationsBody(
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> ids,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> pipes) {}

  record LocationsResponse(List<LocationService.ElementLocation> locations) {}

  private final LocationService service;

  LocationsController(LocationService service) {
    this.service = service;
  }

  @PostMapping("/api/locations")
  @Operation(summary = "The name, address, diameter and position of assets and pipes")
  LocationsResponse findLocations(@RequestBody LocationsBody body) {
    return new LocationsResponse(
        service.findLocations(
            requireNonNullElse(body.ids(), List.of()),
            requireNonNullElse(body.pipes(), List.of())));
  }
}
