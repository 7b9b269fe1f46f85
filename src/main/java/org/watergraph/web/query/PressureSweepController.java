package org.watergraph.web.query;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.service.PressureSweep;
import org.watergraph.service.PressureSweepService;
import org.watergraph.service.PressureSweepService.SweepStatus;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.web.request.LimitParameter;

@RestController
@Tag(name = "Planning")
class PressureSweepController {
  private static final String PATH = "/api/pressure-sweep";

  @Schema(example = "{\"start_h\": 8, \"duration_h\": 6}")
  record SweepBody(
      @Nullable Double startH, @Nullable Double durationH, @Nullable Double minPressureM) {
    SimulationSettings toSettings() {
      return new SimulationSettings(
          requireNonNullElse(startH, 0.0),
          requireNonNullElse(durationH, SimulationSettings.DEFAULT_DURATION_H),
          requireNonNullElse(minPressureM, SimulationSettings.DEFAULT_MIN_PRESSURE_M),
          Map.of(),
          false,
          false,
          null);
    }
  }

  record SweepResponse(
      String state,
      int doneCount,
      int count,
      @Nullable SweepBody settings,
      List<PressureSweep.Row> ranking) {}

  private final PressureSweepService service;

  PressureSweepController(PressureSweepService service) {
    this.service = service;
  }

  @PostMapping(PATH)
  @Operation(summary = "Starts simulating the repair of every segment, in the background")
  SweepResponse startSweep(@RequestBody SweepBody body) {
    return toResponse(service.startSweep(body.toSettings()), 0);
  }

  @GetMapping(PATH)
  @Operation(summary = "The sweep's progress, and then the segments by customers out or low")
  SweepResponse getSweep(@ParameterObject LimitParameter limit) {
    return toResponse(service.findStatus(), limit.getMaxCount());
  }

  @DeleteMapping(PATH)
  @Operation(summary = "Cancels the running sweep")
  SweepResponse cancelSweep() {
    service.cancelSweep();
    return toResponse(service.findStatus(), 0);
  }

  private static SweepResponse toResponse(@Nullable SweepStatus status, int maxRowCount) {
    if (status == null) {
      return new SweepResponse("none", 0, 0, null, List.of());
    }
    SimulationSettings settings = status.settings();
    PressureSweep.Progress progress = status.progress();
    return new SweepResponse(
        progress.state().name().toLowerCase(Locale.ROOT),
        progress.doneCount(),
        progress.count(),
        new SweepBody(settings.startH(), settings.durationH(), settings.minPressureM()),
        progress.ranking().stream().limit(maxRowCount).toList());
  }
}
