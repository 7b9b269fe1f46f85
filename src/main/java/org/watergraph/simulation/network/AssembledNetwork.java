package org.watergraph.simulation.network;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a registry, prepared for simulation.
 *
 * @param tanks by id, in order of id
 * @param mapping the hydraulic model; null unless {@code missing} is empty
 * @param estimated the values that were assumed
 * @param startClockTimeS the time of day at time 0
 */
public record AssembledNetwork(
    NetworkIndex network,
    Map<String, TankDescription> tanks,
    @Nullable ModelMapping mapping,
    List<DataGap> missing,
    List<DataGap> estimated,
    long startClockTimeS) {

  public boolean hasDemand() {
    return !network.selectAssets(asset -> network.getDemandLps(asset) > 0).isEmpty();
  }
}
