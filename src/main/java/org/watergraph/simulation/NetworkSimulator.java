package org.watergraph.simulation;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.hydraulics.HydraulicsException;
import org.watergraph.simulation.PressureReport.Method;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.ModelMapping;
import org.watergraph.simulation.network.TankDescription;

/** Simulates one version of a network, by the best method that its data allows. Thread-safe. */
public final class NetworkSimulator {
  private final AssembledNetwork assembled;
  private final Method method;
  private @Nullable HydraulicSimulator hydraulics;
  private @Nullable HydraulicsException modelFault;

  public NetworkSimulator(AssembledNetwork assembled) {
    this.assembled = assembled;
    ModelMapping mapping = assembled.mapping();
    if (mapping == null) {
      boolean hasVolume =
          assembled.tanks().values().stream().anyMatch(tank -> tank.volumeM3() != null);
      method = hasVolume && assembled.hasDemand() ? Method.VOLUME : Method.NONE;
      return;
    }
    method = Method.HYDRAULIC;
    try {
      hydraulics = new HydraulicSimulator(assembled, mapping);
    } catch (HydraulicsException e) {
      modelFault = e;
    }
  }

  public AssembledNetwork getNetwork() {
    return assembled;
  }

  public Method getMethod() {
    return method;
  }

  /** Returns the number of assets plus pipes. */
  public long getElementCount() {
    return (long) assembled.network().getAssetCount() + assembled.network().getPipeCount();
  }

  /** Throws {@link SimulationException} if the model is invalid. */
  public void checkModel() {
    if (modelFault != null) {
      throw new SimulationException(modelFault);
    }
  }

  /** Throws {@link SimulationException} if the model is invalid or does not converge. */
  public PressureReport simulateDisruption(Disruption disruption, SimulationSettings settings) {
    checkTankLevels(settings.tankLevelsM());
    return switch (method) {
      case HYDRAULIC ->
          runHydraulics(settings, simulator -> simulator.simulateDisruption(disruption, settings));
      case VOLUME -> StorageEstimator.estimateStorage(assembled, disruption, settings);
      case NONE ->
          new PressureReport(
              method, assembled.missing(), List.of(), null, null, null, null, null, null, null);
    };
  }

  /** Returns the hourly values with nothing failed, or null if there is no hydraulic model. */
  public @Nullable AssetSeries getBaselineSeries(SimulationSettings settings) {
    return method == Method.HYDRAULIC
        ? runHydraulics(settings, simulator -> simulator.getBaselineSeries(settings))
        : null;
  }

  private <T> T runHydraulics(SimulationSettings settings, Function<HydraulicSimulator, T> run) {
    checkModel();
    if (settings.needsSeries()) {
      SimulationLimits.checkSeriesSize(getElementCount(), settings.durationH());
    }
    try {
      return run.apply(Objects.requireNonNull(hydraulics));
    } catch (HydraulicsException e) {
      throw new SimulationException(e);
    }
  }

  private void checkTankLevels(Map<String, Double> levelsM) {
    levelsM.forEach(
        (id, levelM) -> {
          TankDescription tank = assembled.tanks().get(id);
          if (tank == null) {
            throw createLevelError("'%s' is not a tank".formatted(id));
          }
          Double maxLevelM = tank.maxLevelM();
          if (maxLevelM == null) {
            throw createLevelError("tank '%s' has no max_level_m".formatted(id));
          } else if (!(levelM >= tank.minLevelM() && levelM <= maxLevelM)) {
            throw createLevelError(
                "the level of '%s' must be from %s to %s, not %s"
                    .formatted(id, tank.minLevelM(), maxLevelM, levelM));
          }
        });
  }

  private static InvalidRequestException createLevelError(String reason) {
    return InvalidRequestException.forBadInput("tank_levels_m: " + reason);
  }
}
