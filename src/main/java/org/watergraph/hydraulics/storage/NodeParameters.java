package org.watergraph.hydraulics.storage;

import org.jspecify.annotations.Nullable;

/** The values of a junction, reservoir or tank that are not attributes of its asset. */
public record NodeParameters(
    double emitterCoefficient,
    @Nullable String headPatternId,
    double minVolumeM3,
    @Nullable String volumeCurveId,
    boolean canOverflow) {
  /** Applies to an asset that has no row. */
  public static final NodeParameters DEFAULT = new NodeParameters(0, null, 0, null, false);
}
