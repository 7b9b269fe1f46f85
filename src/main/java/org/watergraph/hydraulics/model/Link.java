package org.watergraph.hydraulics.model;

import org.jspecify.annotations.Nullable;

/** A pipe, pump or valve. Flow is positive from {@code fromId} to {@code toId}. */
public sealed interface Link {
  String id();

  String fromId();

  String toId();

  /** The initial status. */
  LinkStatus status();

  default Link withIdAndStatus(String id, LinkStatus status) {
    return switch (this) {
      case Pipe pipe ->
          new Pipe(
              id,
              fromId(),
              toId(),
              status,
              pipe.lengthM,
              pipe.diameterMm,
              pipe.roughness,
              pipe.minorLoss,
              pipe.hasCheckValve,
              pipe.leakAreaMm2,
              pipe.leakExpansionMm2PerM);
      case Pump pump ->
          new Pump(
              id,
              fromId(),
              toId(),
              status,
              pump.headCurveId,
              pump.powerKw,
              pump.speed,
              pump.speedPatternId);
      case Valve valve ->
          new Valve(
              id,
              fromId(),
              toId(),
              status,
              valve.type,
              valve.diameterMm,
              valve.setting,
              valve.minorLoss,
              valve.curveId);
    };
  }

  /**
   * A pipe.
   *
   * @param roughness Hazen-Williams C, Darcy-Weisbach roughness in mm, or Manning's n
   * @param leakAreaMm2 the leak area per 100 m of pipe
   * @param leakExpansionMm2PerM the increase of that area per metre of pressure
   */
  record Pipe(
      String id,
      String fromId,
      String toId,
      LinkStatus status,
      double lengthM,
      double diameterMm,
      double roughness,
      double minorLoss,
      boolean hasCheckValve,
      double leakAreaMm2,
      double leakExpansionMm2PerM)
      implements Link {
    /** An open pipe with no minor loss, check valve or leakage. */
    public Pipe(
        String id,
        String fromId,
        String toId,
        double lengthM,
        double diameterMm,
        double roughness) {
      this(id, fromId, toId, LinkStatus.OPEN, lengthM, diameterMm, roughness, 0, false, 0, 0);
    }
  }

  /**
   * A pump.
   *
   * @param headCurveId null for a constant-power pump
   * @param powerKw 0 for a pump with a head curve
   * @param speed relative to the curve's speed
   * @param speedPatternId a pattern whose multipliers replace {@code speed}
   */
  record Pump(
      String id,
      String fromId,
      String toId,
      LinkStatus status,
      @Nullable String headCurveId,
      double powerKw,
      double speed,
      @Nullable String speedPatternId)
      implements Link {}

  /**
   * A valve.
   *
   * @param setting in the unit of its {@link ValveType}; applies while the status is ACTIVE
   * @param curveId the curve of a GPV or PCV
   */
  record Valve(
      String id,
      String fromId,
      String toId,
      LinkStatus status,
      ValveType type,
      double diameterMm,
      double setting,
      double minorLoss,
      @Nullable String curveId)
      implements Link {}
}
