package org.watergraph.web.query;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;
import org.watergraph.service.SimulationService;
import org.watergraph.simulation.AssetSeries;
import org.watergraph.simulation.NetworkSimulator;
import org.watergraph.simulation.PressureReport.Method;
import org.watergraph.simulation.SimulationException;
import org.watergraph.simulation.SimulationLimits;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.DataGap;
import org.watergraph.simulation.network.NetworkIndex;
import org.watergraph.simulation.network.TankDescription;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.LimitParameter;

/** Describes the hydraulic model, and its behaviour with nothing failed. */
@RestController
@Tag(name = "Pressure")
class ModelController {
  record StartParameter(
      @Schema(description = "Adds each tank's normal level at this hour.", minimum = "0")
          @Nullable Integer startH) {}

  record NormalParameters(
      @Schema(example = "TK-1") String id,
      @Schema(defaultValue = "0") double startH,
      @Schema(defaultValue = "24") double durationH) {}

  record TankEntry(@JsonUnwrapped TankDescription tank, @Nullable Double startLevelM) {}

  record ModelLimits(int maxStartH, int maxDurationH) {}

  record ModelResponse(
      long version,
      String method,
      long startClockS,
      List<DataGap> missing,
      List<DataGap> estimated,
      int tankCount,
      List<TankEntry> tanks,
      ModelLimits limits,
      SimulationException.@Nullable Description error) {}

  record NormalResponse(
      long version,
      String id,
      String method,
      @Nullable List<DataGap> missing,
      @Nullable List<Long> timesH,
      @ArraySchema(schema = @Schema(types = {"number", "null"}))
          @Nullable List<@Nullable Double> pressureM,
      @Nullable Double minLevelM,
      @Nullable Double maxLevelM) {}

  private final SimulationService service;
  private final GraphStore store;

  ModelController(SimulationService service, GraphStore store) {
    this.service = service;
    this.store = store;
  }

  @GetMapping("/api/model")
  @Operation(summary = "The method of simulation, the data that it lacks, and the tanks")
  ModelResponse getModel(
      @ParameterObject StartParameter start, @ParameterObject LimitParameter limit) {
    long version = getVersion();
    SimulationSettings hour =
        SimulationSettings.forSeries(requireNonNullElse(start.startH(), 0), 1);
    try {
      return start.startH() == null
          ? describeModel(version, service.getSimulator(), null, limit)
          : service.readSimulator(simulator -> describeModel(version, simulator, hour, limit));
    } catch (InvalidRequestException e) {
      return new ModelResponse(
          version,
          Method.NONE.getExternalName(),
          0,
          List.of(),
          List.of(),
          0,
          List.of(),
          new ModelLimits(SimulationLimits.MAX_START_H, SimulationLimits.MAX_DURATION_H),
          SimulationException.Description.fromException(e));
    }
  }

  @GetMapping("/api/normal")
  @Operation(summary = "An asset's pressure, or a tank's level, by the hour with nothing failed")
  NormalResponse getNormalSeries(@ParameterObject NormalParameters parameters) {
    long version = getVersion();
    var settings = SimulationSettings.forSeries(parameters.startH(), parameters.durationH());
    return service.readSimulator(
        simulator -> {
          AssembledNetwork model = simulator.getNetwork();
          int asset = model.network().findAsset(parameters.id());
          if (asset == NetworkIndex.ABSENT) {
            throw ElementId.ofAsset(parameters.id()).createNotFoundError("id");
          }
          AssetSeries series = simulator.getBaselineSeries(settings);
          TankDescription tank = series == null ? null : model.tanks().get(parameters.id());
          return new NormalResponse(
              version,
              parameters.id(),
              simulator.getMethod().getExternalName(),
              series == null ? model.missing() : null,
              series == null ? null : series.listTimesH(),
              series == null ? null : series.listPressuresM(asset),
              tank == null ? null : tank.minLevelM(),
              tank == null ? null : tank.maxLevelM());
        });
  }

  private long getVersion() {
    return store.executeQuery(view -> view.getSummary().version());
  }

  private static ModelResponse describeModel(
      long version,
      NetworkSimulator simulator,
      @Nullable SimulationSettings hour,
      LimitParameter limit) {
    AssembledNetwork model = simulator.getNetwork();
    AssetSeries series = null;
    SimulationException.Description error = null;
    try {
      simulator.checkModel();
      series = hour == null ? null : simulator.getBaselineSeries(hour);
    } catch (SimulationException e) {
      error = SimulationException.Description.fromException(e);
    }
    AssetSeries startSeries = series;
    return new ModelResponse(
        version,
        simulator.getMethod().getExternalName(),
        model.startClockTimeS(),
        model.missing(),
        model.estimated(),
        model.tanks().size(),
        model.tanks().values().stream()
            .limit(limit.getMaxCount())
            .map(tank -> new TankEntry(tank, findStartLevelM(tank, startSeries)))
            .toList(),
        new ModelLimits(
            SimulationLimits.MAX_START_H,
            SimulationLimits.getMaxSeriesDurationH(simulator.getElementCount())),
        error);
  }

  /** Stays within the tank's range after rounding, so that a request can send it back. */
  private static @Nullable Double findStartLevelM(
      TankDescription tank, @Nullable AssetSeries series) {
    if (series == null || tank.maxLevelM() == null) {
      return null;
    }
    Double levelM = series.listPressuresM(series.getNetwork().findAsset(tank.id())).getFirst();
    return levelM == null ? null : Math.clamp(levelM, tank.minLevelM(), tank.maxLevelM());
  }
}
