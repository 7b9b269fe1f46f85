package org.watergraph.hydraulics;

import org.watergraph.hydraulics.headloss.EpanetConstants;
import org.watergraph.hydraulics.linear.LaplacianSystem;

/**
 * Linearizes and updates the flows that leave at junctions: demands, emitters and leaks.
 *
 * <p>A demand is full, zero, or between, where pressure = minimum pressure * fraction squared.
 * Newton's method runs on that form, which has a finite slope at zero, with an active set for the
 * bounds.
 */
final class NodeOutflows {
  /** A minimum pressure that makes demand independent of pressure. */
  static final double DEMAND_DRIVEN = Double.NEGATIVE_INFINITY;

  static final int NO_NODE = -1;

  private static final double PRESSURE_TOLERANCE_M = 0.002;
  private static final double MIN_PRESSURE_RANGE_M = 0.03;

  /** A longer step lets a district alternate between no demand and full demand. */
  private static final double MAX_FRACTION_STEP = 0.5;

  private static final double MIN_FRACTION = 1e-4;
  private static final double MIN_OUTLET_PRESSURE_M = 1e-6;

  /**
   * The slope of a full demand in L/s per m, as in EPANET. It is negligible as a flow, but over
   * hours it decides the second in which a tank empties.
   */
  private static final double FULL_DEMAND_CONDUCTANCE =
      1e-9 * EpanetConstants.CUBIC_FOOT_L / EpanetConstants.FOOT_M;

  private final CompiledComponent component;
  private final HydraulicState state;
  private final double fullPressureM;
  private final double[] outletConductances;
  private double maxResidualM;
  private int worstNode;

  NodeOutflows(CompiledComponent component, HydraulicState state, double minPressureM) {
    this.component = component;
    this.state = state;
    fullPressureM =
        minPressureM == DEMAND_DRIVEN
            ? DEMAND_DRIVEN
            : Math.max(minPressureM, MIN_PRESSURE_RANGE_M);
    outletConductances = new double[component.outlets.length];
  }

  boolean isPressureDriven() {
    return fullPressureM != DEMAND_DRIVEN;
  }

  /** Sets every row of the system to its node's outflow and the derivative of that by head. */
  void assembleRows(LaplacianSystem system) {
    for (int node = 0; node < component.nodeCount; node++) {
      double requested = state.requestedLps[node];
      double fraction = state.demandFraction[node];
      if (fraction == 1 || requested <= 0) {
        double conductance = requested > 0 && isPressureDriven() ? FULL_DEMAND_CONDUCTANCE : 0;
        system.setRow(
            node,
            conductance,
            -requested - conductance * (getPressureM(node) - Math.max(fullPressureM, 0)));
      } else if (fraction == 0) {
        system.setRow(node, 0, 0);
      } else {
        system.setRow(
            node,
            requested / (2 * fullPressureM * fraction),
            -requested * extrapolateFraction(fraction, getPressureM(node)));
      }
    }
    for (int i = 0; i < outletConductances.length; i++) {
      PressureOutlet outlet = component.outlets[i];
      double flow = state.supplied[outlet.node()] ? state.outletFlowLps[i] : 0;
      double pressure = outlet.getPressureM(flow);
      outletConductances[i] =
          outlet.exponent() * Math.abs(flow) / Math.max(Math.abs(pressure), MIN_OUTLET_PRESSURE_M);
      state.outletFlowLps[i] =
          flow + outletConductances[i] * (getPressureM(outlet.node()) - pressure);
      system.addToDiagonal(outlet.node(), outletConductances[i]);
      system.addToRightHandSide(outlet.node(), -state.outletFlowLps[i]);
    }
  }

  /**
   * Applies the head corrections; returns the node of largest residual, or NO_NODE if converged.
   */
  int applyCorrections(LaplacianSystem system) {
    maxResidualM = PRESSURE_TOLERANCE_M;
    worstNode = NO_NODE;
    for (int node = 0; node < component.nodeCount; node++) {
      state.headM[node] += system.getSolution(node);
      if (getPressureM(node) < fullPressureM || state.demandFraction[node] != 1) {
        updateDemand(node);
      }
    }
    for (int i = 0; i < outletConductances.length; i++) {
      if (state.supplied[component.outlets[i].node()]) {
        updateOutlet(i, system.getSolution(component.outlets[i].node()));
      }
    }
    return worstNode;
  }

  private void updateDemand(int node) {
    double pressure = getPressureM(node);
    double fraction = state.demandFraction[node];
    if (state.requestedLps[node] <= 0 || !state.supplied[node]) {
      state.demandFraction[node] = 1;
    } else if (fraction == 0 || fraction == 1) {
      double violationM = fraction == 0 ? pressure : fullPressureM - pressure;
      if (violationM > PRESSURE_TOLERANCE_M) {
        state.demandFraction[node] =
            limitStep(fraction, Math.sqrt(Math.max(pressure, 0) / fullPressureM));
        recordResidual(node, violationM);
      }
    } else {
      double extrapolated = extrapolateFraction(fraction, pressure);
      if (Math.abs(extrapolated) < MIN_FRACTION) {
        // The supply is a trickle. With no demand at all, pressure would recover and reopen it.
        state.demandFraction[node] = Math.max(fraction / 4, MIN_FRACTION);
        recordResidual(node, fraction > MIN_FRACTION ? fullPressureM : 0);
        return;
      }
      double next = limitStep(fraction, extrapolated);
      state.demandFraction[node] = next < MIN_FRACTION ? 0 : Math.min(next, 1);
      // A fraction that was limited no longer satisfies the mass balance.
      recordResidual(
          node,
          state.demandFraction[node] == extrapolated
              ? Math.abs(pressure - fullPressureM * next * next)
              : fullPressureM);
    }
  }

  private void updateOutlet(int i, double headCorrectionM) {
    PressureOutlet outlet = component.outlets[i];
    double pressure = getPressureM(outlet.node());
    double flow = state.outletFlowLps[i] + outletConductances[i] * headCorrectionM;
    double exact = outlet.getFlowLps(pressure);
    boolean forbidden = flow < 0 && !outlet.allowsBackflow();
    state.outletFlowLps[i] = flow;
    if (forbidden || Math.abs(flow - exact) > 1e-4 * Math.abs(exact) + 1e-6) {
      double residualM =
          forbidden ? Double.MAX_VALUE : Math.abs(pressure - outlet.getPressureM(flow));
      recordResidual(outlet.node(), residualM);
      // Newton's method converges on the convex form: in pressure if the exponent exceeds 1.
      if (residualM > PRESSURE_TOLERANCE_M && (forbidden || flow == 0 || outlet.exponent() > 1)) {
        state.outletFlowLps[i] = exact;
      }
    }
  }

  private double extrapolateFraction(double fraction, double pressureM) {
    return fraction / 2 + pressureM / (2 * fullPressureM * fraction);
  }

  private static double limitStep(double fraction, double target) {
    return Math.clamp(target, fraction - MAX_FRACTION_STEP, fraction + MAX_FRACTION_STEP);
  }

  private void recordResidual(int node, double residualM) {
    if (residualM > maxResidualM) {
      maxResidualM = residualM;
      worstNode = node;
    }
  }

  private double getPressureM(int node) {
    return state.headM[node] - component.elevationM[node];
  }
}
