package org.watergraph.hydraulics;

import java.util.Arrays;
import org.watergraph.hydraulics.headloss.HeadLoss;
import org.watergraph.hydraulics.headloss.PumpCurve;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.ValveType;

/**
 * Decides from the current heads and flows whether each switching link conducts, regulates or
 * blocks.
 */
final class ModeSelector {
  static final double HEAD_TOLERANCE_M = 1.5e-4;
  private static final double FLOW_TOLERANCE_LPS = 0.003;

  /** A link that has no consistent mode, such as a pump at the end of its curve, stays blocked. */
  private static final int MAX_REOPEN_COUNT = 5;

  private final CompiledComponent component;
  private final HydraulicState state;
  private final SupplyReachability connectivity;
  private final HeadLoss openLoss = new HeadLoss();
  private final int[] reopenCounts;
  private int lastChangedLink;

  ModeSelector(CompiledComponent component, HydraulicState state, SupplyReachability connectivity) {
    this.component = component;
    this.state = state;
    this.connectivity = connectivity;
    reopenCounts = new int[component.switchingLinks.length];
  }

  /** Unblocks the links that a tank no longer restricts. */
  void beginStep() {
    Arrays.fill(reopenCounts, 0);
    for (int link : component.switchingLinks) {
      if (state.modes[link] == LinkMode.BLOCKED
          && connectivity.isForwardAllowed(link)
          && connectivity.isReverseAllowed(link)) {
        state.modes[link] = LinkMode.CONDUCTING;
        state.topologyChanged = true;
      }
    }
  }

  /** Trips the constant-power pumps that the solved state leaves without flow. */
  void endStep() {
    for (int link : component.switchingLinks) {
      if (state.statuses[link] != LinkStatus.CLOSED
          && state.modes[link] != LinkMode.TRIPPED
          && isStalled(link)) {
        state.modes[link] = LinkMode.TRIPPED;
        state.topologyChanged = true;
      }
    }
  }

  int getLastChangedLink() {
    return lastChangedLink;
  }

  /**
   * Updates modes, and returns whether any changed.
   *
   * @param converged whether the heads and flows solve the equations of the current modes
   */
  boolean updateModes(boolean regulatorsOnly, boolean converged) {
    boolean changed = false;
    for (int i = 0; i < reopenCounts.length; i++) {
      int link = component.switchingLinks[i];
      boolean blocked = state.modes[link] == LinkMode.BLOCKED;
      if ((blocked ? reopenCounts[i] >= MAX_REOPEN_COUNT : !state.carrying[link])
          || (regulatorsOnly && !component.isRegulator(link))) {
        continue;
      }
      LinkMode mode = blocked ? selectForBlocked(link) : selectForCarrying(link);
      if (converged && !blocked && isStalled(link)) {
        mode = LinkMode.BLOCKED;
        reopenCounts[i] = MAX_REOPEN_COUNT;
      }
      if (mode != state.modes[link]) {
        reopenCounts[i] += blocked && converged ? 1 : 0;
        state.modes[link] = mode;
        state.topologyChanged = true;
        lastChangedLink = link;
        changed = true;
      }
    }
    return changed;
  }

  /** A constant-power pump with no outlet would have an unbounded head. */
  private boolean isStalled(int link) {
    return state.functions[link] instanceof PumpCurve.ConstantPower pump
        && pump.isStalledAt(state.flowLps[link]);
  }

  private LinkMode selectForCarrying(int link) {
    double flow = state.flowLps[link];
    double fromHead = state.headM[component.from[link]];
    double toHead = state.headM[component.to[link]];
    if ((flow < -FLOW_TOLERANCE_LPS && !connectivity.isReverseAllowed(link))
        || (flow > FLOW_TOLERANCE_LPS && !connectivity.isForwardAllowed(link))
        || (state.functions[link] instanceof PumpCurve pump
            && flow > FLOW_TOLERANCE_LPS
            && toHead - fromHead > pump.getShutoffHeadM() + HEAD_TOLERANCE_M)) {
      return LinkMode.BLOCKED;
    } else if (state.statuses[link] != LinkStatus.ACTIVE || !component.isRegulator(link)) {
      return LinkMode.CONDUCTING;
    } else if (state.modes[link] == LinkMode.REGULATING) {
      // A valve cannot lose less head than it does when fully open.
      state.functions[link].evaluateAt(flow, openLoss);
      return fromHead - toHead < openLoss.getLossM() - HEAD_TOLERANCE_M
          ? LinkMode.CONDUCTING
          : LinkMode.REGULATING;
    }
    boolean exceedsSetting =
        switch (((Link.Valve) component.links[link]).type()) {
          case PRV -> toHead > getTargetHeadM(link, component.to) + HEAD_TOLERANCE_M;
          case PSV -> fromHead < getTargetHeadM(link, component.from) - HEAD_TOLERANCE_M;
          default -> flow > state.settings[link] + HydraulicState.ZERO_FLOW_LPS;
        };
    return exceedsSetting ? LinkMode.REGULATING : LinkMode.CONDUCTING;
  }

  private LinkMode selectForBlocked(int link) {
    double fromHead = getAvailableHeadM(component.from[link]);
    double toHead = getAvailableHeadM(component.to[link]);
    double gain = state.functions[link] instanceof PumpCurve pump ? pump.getShutoffHeadM() : 0;
    if (!(connectivity.isForwardAllowed(link) && fromHead + gain > toHead + HEAD_TOLERANCE_M)
        && !(connectivity.isReverseAllowed(link) && toHead > fromHead + HEAD_TOLERANCE_M)) {
      return LinkMode.BLOCKED;
    } else if (state.statuses[link] == LinkStatus.ACTIVE
        && component.links[link] instanceof Link.Valve valve) {
      if (valve.type() == ValveType.PRV) {
        double target = getTargetHeadM(link, component.to);
        return selectPressureMode(target - toHead, fromHead > target);
      } else if (valve.type() == ValveType.PSV) {
        double target = getTargetHeadM(link, component.from);
        return selectPressureMode(fromHead - target, toHead < target);
      }
    }
    return LinkMode.CONDUCTING;
  }

  private static LinkMode selectPressureMode(double marginM, boolean needsThrottling) {
    if (marginM <= HEAD_TOLERANCE_M) {
      return LinkMode.BLOCKED;
    }
    return needsThrottling ? LinkMode.REGULATING : LinkMode.CONDUCTING;
  }

  /** A node that is cut off accepts water from any supplied neighbor. */
  private double getAvailableHeadM(int node) {
    return state.supplied[node] ? state.headM[node] : Double.NEGATIVE_INFINITY;
  }

  private double getTargetHeadM(int link, int[] endNodes) {
    return component.elevationM[endNodes[link]] + state.settings[link];
  }
}
