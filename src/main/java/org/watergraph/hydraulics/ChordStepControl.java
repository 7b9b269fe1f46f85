package org.watergraph.hydraulics;

import java.util.Arrays;

/**
 * Decides when an iteration on a mesh may be a chord step, which keeps the conductances and the
 * factorization of an earlier one. Such a step satisfies the mass balance exactly, and converges if
 * no kept conductance is much greater than the current one.
 */
final class ChordStepControl {
  /** Near zero flow a conductance is unbounded, and would overshoot once the flow has grown. */
  private static final double MAX_CONDUCTANCE_GROWTH = 2;

  /** The predicted overshoot of a chord step, as a share of the flow error that it corrects. */
  private static final double MAX_OVERSHOOT_RATIO = 0.9;

  /**
   * An iteration that leaves a larger share of the head residual is followed by a factorization.
   */
  private static final double MAX_RESIDUAL_RATIO = 0.7;

  /** Unless factorization is dominant, this is the array of current conductances. */
  final double[] matrixConductances;

  private final CompiledComponent component;
  private final HydraulicState state;
  private final double[] conductances;
  private final double[] lossM;
  private double previousResidualM;
  private boolean converging;

  /** The solver keeps {@code conductances} and {@code lossM} current for each link. */
  ChordStepControl(
      CompiledComponent component, HydraulicState state, double[] conductances, double[] lossM) {
    this.component = component;
    this.state = state;
    this.conductances = conductances;
    this.lossM = lossM;
    matrixConductances =
        component.pattern.isFactorizationDominant()
            ? new double[conductances.length]
            : conductances;
  }

  /** After a change of topology, the next iteration is a full Newton step. */
  void discardConductances() {
    converging = false;
    if (component.pattern.isFactorizationDominant()) {
      Arrays.fill(matrixConductances, Double.POSITIVE_INFINITY);
    }
  }

  /** Updates the matrix's conductances for a new factorization. */
  void refreshConductances() {
    for (int link = 0; link < conductances.length; link++) {
      matrixConductances[link] =
          Math.min(conductances[link], MAX_CONDUCTANCE_GROWTH * matrixConductances[link]);
    }
  }

  /** Records an iteration's largest head residual, or 0 if it converged. */
  void recordResidual(double residualM) {
    converging = previousResidualM == 0 || residualM <= MAX_RESIDUAL_RATIO * previousResidualM;
    previousResidualM = residualM;
  }

  boolean isChordStepAllowed() {
    if (!converging) {
      return false;
    }
    double flowErrorLps = 0;
    double overshootLps = 0;
    for (int link = 0; link < conductances.length; link++) {
      double residualM =
          Math.abs(
              state.headM[component.from[link]] - state.headM[component.to[link]] - lossM[link]);
      flowErrorLps += residualM * conductances[link];
      overshootLps += residualM * Math.max(0, matrixConductances[link] - conductances[link]);
    }
    return overshootLps <= MAX_OVERSHOOT_RATIO * flowErrorLps;
  }
}
