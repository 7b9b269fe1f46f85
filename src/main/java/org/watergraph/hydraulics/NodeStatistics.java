package org.watergraph.hydraulics;

import java.util.Arrays;

/** Extremes and totals over an interval, for the nodes of one component or of a whole model. */
final class NodeStatistics {
  private static final double EMPTY_TOLERANCE_M = 0.001;

  final double[] lowestPressureM;
  final double[] firstLowTimeH;
  final double[] emptyTimeH;
  final boolean[] waterRequested;
  double unservedM3;

  NodeStatistics(int nodeCount) {
    lowestPressureM = new double[nodeCount];
    firstLowTimeH = new double[nodeCount];
    emptyTimeH = new double[nodeCount];
    waterRequested = new boolean[nodeCount];
    Arrays.fill(lowestPressureM, Double.POSITIVE_INFINITY);
    Arrays.fill(firstLowTimeH, Double.NaN);
    Arrays.fill(emptyTimeH, Double.NaN);
  }

  /** Records a solved state, and returns its total undelivered demand in L/s. */
  double recordState(CompiledComponent component, HydraulicState state, double minPressureM) {
    double timeH = state.timeS / 3600.0;
    double deficitLps = 0;
    for (int node = 0; node < lowestPressureM.length; node++) {
      double pressure = state.supplied[node] ? state.headM[node] - component.elevationM[node] : 0;
      double lowest = lowestPressureM[node];
      lowestPressureM[node] = Math.max(0, Math.min(lowest, pressure));
      if (pressure < minPressureM && lowest >= minPressureM) {
        firstLowTimeH[node] = timeH;
      }
      double requested = state.requestedLps[node];
      waterRequested[node] |= requested > 0;
      deficitLps +=
          Math.max(requested, 0) * (state.supplied[node] ? 1 - state.demandFraction[node] : 1);
    }
    for (int outlet = 0; outlet < component.outlets.length; outlet++) {
      waterRequested[component.outlets[outlet].node()] |= state.outletFlowLps[outlet] > 0;
    }
    for (TankStorage tank : component.tanks) {
      if (Double.isNaN(emptyTimeH[tank.node])
          && state.headM[tank.node] <= tank.minHeadM + EMPTY_TOLERANCE_M) {
        emptyTimeH[tank.node] = timeH;
      }
    }
    return deficitLps;
  }

  /** Copies a component's statistics into these, which are the whole model's. */
  void addComponent(CompiledComponent component, NodeStatistics source) {
    for (int node = 0; node < component.nodeCount; node++) {
      int index = component.modelNodeIndexes[node];
      lowestPressureM[index] = source.lowestPressureM[node];
      firstLowTimeH[index] = source.firstLowTimeH[node];
      emptyTimeH[index] = source.emptyTimeH[node];
      waterRequested[index] = source.waterRequested[node];
    }
    unservedM3 += source.unservedM3;
  }
}
