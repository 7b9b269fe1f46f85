package org.watergraph.hydraulics.model;

/**
 * Analysis options. The file's demand model is kept for export; a scenario has its own.
 *
 * @param relativeViscosity kinematic viscosity relative to water at 20 degrees Celsius
 * @param emitterBackflow whether an emitter admits water at negative pressure
 * @param accuracy the convergence limit of total flow change over total flow
 * @param checkFrequency trials between status checks of pumps, check valves and tank links
 * @param maxCheck the trial after which those statuses are checked only at convergence
 */
public record HydraulicOptions(
    HeadLossFormula headLossFormula,
    double specificGravity,
    double relativeViscosity,
    double demandMultiplier,
    double emitterExponent,
    boolean emitterBackflow,
    int maxTrials,
    double accuracy,
    int checkFrequency,
    int maxCheck,
    double dampLimit,
    boolean pressureDriven,
    double minimumPressureM,
    double requiredPressureM,
    double pressureExponent) {
  public static final HydraulicOptions DEFAULT = createDefault(HeadLossFormula.HAZEN_WILLIAMS);

  /** The friction formula of all pipes. */
  public enum HeadLossFormula {
    HAZEN_WILLIAMS,
    DARCY_WEISBACH,
    CHEZY_MANNING
  }

  /** EPANET's defaults with the given formula. */
  public static HydraulicOptions createDefault(HeadLossFormula formula) {
    return new HydraulicOptions(
        formula, 1, 1, 1, 0.5, true, 200, 0.001, 2, 10, 0, false, 0, 0.1, 0.5);
  }
}
