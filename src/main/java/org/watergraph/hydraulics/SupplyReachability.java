package org.watergraph.hydraulics;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.headloss.EpanetConstants;
import org.watergraph.hydraulics.headloss.PumpCurve;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.ValveType;

/**
 * Finds the nodes that water can reach and the links that carry it. The rest is left out of the
 * equations, so a district that is cut off cannot make them singular.
 */
final class SupplyReachability {
  private static final double INITIAL_VELOCITY_M_PER_S = 0.3;

  /** Junctions with an inflow that no tank or reservoir reaches. */
  final IntArrayList isolatedInflowNodes = new IntArrayList();

  final IntArrayList cutOffNodes = new IntArrayList();

  private final CompiledComponent component;
  private final HydraulicState state;
  private final boolean[] forwardForbidden;
  private final boolean[] reverseForbidden;
  private final int[] queue;
  private final boolean[] hasInflow;
  private int queueSize;

  SupplyReachability(CompiledComponent component, HydraulicState state) {
    this.component = component;
    this.state = state;
    forwardForbidden = new boolean[component.linkCount];
    reverseForbidden = new boolean[component.linkCount];
    queue = new int[component.nodeCount];
    hasInflow = new boolean[component.inflowNodes.length];
  }

  boolean isForwardAllowed(int link) {
    return !forwardForbidden[link];
  }

  boolean isReverseAllowed(int link) {
    return !reverseForbidden[link];
  }

  /** Takes in the current statuses, tank levels and inflows, and flags any change of topology. */
  void updateConstraints() {
    for (int link : component.switchingLinks) {
      TankStorage fromTank = component.findTank(component.from[link]);
      TankStorage toTank = component.findTank(component.to[link]);
      boolean forward = isTransferForbidden(fromTank, toTank);
      boolean reverse = isOneWay(link) || isTransferForbidden(toTank, fromTank);
      state.topologyChanged |=
          forward != forwardForbidden[link] || reverse != reverseForbidden[link];
      forwardForbidden[link] = forward;
      reverseForbidden[link] = reverse;
    }
    for (int i = 0; i < hasInflow.length; i++) {
      boolean inflow = state.requestedLps[component.inflowNodes[i]] < 0;
      state.topologyChanged |= inflow != hasInflow[i];
      hasInflow[i] = inflow;
    }
  }

  /** Recomputes which nodes are supplied and which links carry flow. */
  void updateReachability() {
    Arrays.fill(state.supplied, false);
    queueSize = 0;
    for (int node : component.fixedHeadNodes) {
      enqueueNode(node);
    }
    traverseFrom(0);
    int reachedCount = queueSize;
    isolatedInflowNodes.clear();
    for (int node : component.inflowNodes) {
      if (state.requestedLps[node] < 0 && !state.supplied[node] && !state.failed[node]) {
        isolatedInflowNodes.add(node);
        enqueueNode(node);
      }
    }
    traverseFrom(reachedCount);
    cutOffNodes.clear();
    for (int node = 0; node < component.nodeCount; node++) {
      if (!state.supplied[node]) {
        cutOffNodes.add(node);
        state.demandFraction[node] = 1;
      }
    }
    for (int link = 0; link < component.linkCount; link++) {
      int from = component.from[link];
      int to = component.to[link];
      boolean carrying =
          !state.isClosed(link)
              && state.supplied[from]
              && state.supplied[to]
              && from != to
              && !(forwardForbidden[link] && reverseForbidden[link]);
      if (carrying != state.carrying[link]) {
        state.carrying[link] = carrying;
        state.flowLps[link] = carrying ? getInitialFlowLps(link) : 0;
      }
    }
    state.topologyChanged = false;
  }

  private void traverseFrom(int queueStart) {
    for (int position = queueStart; position < queueSize; position++) {
      int node = queue[position];
      for (int i = component.incidenceStarts[node]; i < component.incidenceStarts[node + 1]; i++) {
        int link = component.incidentLinks[i];
        int neighbor = component.from[link] + component.to[link] - node;
        if (!state.supplied[neighbor]
            && !state.isClosed(link)
            && !(neighbor == component.to[link] ? forwardForbidden : reverseForbidden)[link]) {
          enqueueNode(neighbor);
        }
      }
    }
  }

  private void enqueueNode(int node) {
    state.supplied[node] = true;
    queue[queueSize++] = node;
  }

  private boolean isTransferForbidden(
      @Nullable TankStorage source, @Nullable TankStorage destination) {
    return (source != null && source.isEmpty(state))
        || (destination != null && destination.isInflowRefused(state));
  }

  private boolean isOneWay(int link) {
    return switch (component.links[link]) {
      case Link.Pipe pipe -> pipe.hasCheckValve();
      case Link.Pump pump -> true;
      case Link.Valve valve ->
          state.statuses[link] == LinkStatus.ACTIVE
              && (valve.type() == ValveType.PRV || valve.type() == ValveType.PSV);
    };
  }

  private double getInitialFlowLps(int link) {
    double velocity = forwardForbidden[link] ? -INITIAL_VELOCITY_M_PER_S : INITIAL_VELOCITY_M_PER_S;
    return switch (component.links[link]) {
      case Link.Pipe pipe -> velocity * EpanetConstants.getUnitVelocityFlow(pipe.diameterMm());
      case Link.Pump pump -> ((PumpCurve) state.functions[link]).getDesignFlowLps();
      case Link.Valve valve ->
          state.modes[link] == LinkMode.REGULATING
              ? 0
              : velocity * EpanetConstants.getUnitVelocityFlow(valve.diameterMm());
    };
  }
}
