package org.watergraph.simulation.network;

import org.jspecify.annotations.Nullable;

/**
 * What the registry has, or implies, about a tank's contents.
 *
 * @param levelM the level at time 0
 * @param volumeM3 the volume at {@code maxLevelM}
 */
public record TankDescription(
    String id,
    double lng,
    double lat,
    @Nullable Double levelM,
    double minLevelM,
    @Nullable Double maxLevelM,
    @Nullable Double volumeM3) {

  /** Returns the volume above the minimum level, or NaN. A tank with no levels counts as full. */
  public double getUsableVolumeM3(@Nullable Double currentLevelM) {
    if (volumeM3 == null) {
      return Double.NaN;
    }
    return currentLevelM == null || maxLevelM == null || maxLevelM <= 0
        ? volumeM3
        : volumeM3 * Math.max(0, currentLevelM - minLevelM) / maxLevelM;
  }
}
