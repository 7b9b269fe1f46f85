package org.watergraph.hydraulics.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A junction, reservoir or tank. Node ids are unique among nodes. */
public sealed interface Node {
  String id();

  /** The datum of the node's pressure. */
  double elevationM();

  /**
   * A node of unknown head.
   *
   * @param emitterCoefficient the emitter's flow in L/s at a pressure of 1 m; 0 for no emitter
   */
  record Junction(String id, double elevationM, List<Demand> demands, double emitterCoefficient)
      implements Node {
    public Junction {
      demands = List.copyOf(demands);
    }

    /** A junction with one constant demand and no emitter. */
    public Junction(String id, double elevationM, double demandLps) {
      this(
          id,
          elevationM,
          demandLps == 0 ? List.of() : List.of(new Demand(demandLps, null, null)),
          0);
    }
  }

  /** An unlimited source, whose head is {@code headM} times the multiplier of its pattern. */
  record Reservoir(String id, double headM, @Nullable String patternId) implements Node {
    @Override
    public double elevationM() {
      return headM;
    }
  }

  /**
   * A storage node. Levels are measured from {@code elevationM}.
   *
   * @param volumeCurveId replaces the cylinder of {@code diameterM}
   * @param canOverflow whether a full tank spills its inflow instead of closing its inlets
   */
  record Tank(
      String id,
      double elevationM,
      double initialLevelM,
      double minLevelM,
      double maxLevelM,
      double diameterM,
      double minVolumeM3,
      @Nullable String volumeCurveId,
      boolean canOverflow)
      implements Node {}
}
