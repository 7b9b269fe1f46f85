package org.watergraph.hydraulics;

import java.util.Arrays;
import org.watergraph.hydraulics.headloss.HeadLossFunction;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;

/**
 * All that changes during one run of a component. A copy resumes the run with identical results.
 */
final class HydraulicState {
  static final double ZERO_FLOW_LPS = 3e-5;

  long timeS;

  /** Whether a status or mode has changed since connectivity was last computed. */
  boolean topologyChanged = true;

  /** Meaningless at a node that is not supplied. */
  final double[] headM;

  final boolean[] supplied;
  final boolean[] failed;
  final double[] requestedLps;

  /** The share of a positive demand that is delivered; exactly 0 or 1 at those bounds. */
  final double[] demandFraction;

  /** At tanks and reservoirs only. */
  final double[] netInflowLps;

  final double[] outletFlowLps;

  final double[] flowLps;
  final LinkStatus[] statuses;
  final double[] settings;
  final LinkMode[] modes;
  final HeadLossFunction[] functions;

  /** Links that controls and rules cannot operate. */
  final boolean[] locked;

  /** Links that are neither closed, blocked nor cut off. */
  final boolean[] carrying;

  private final CompiledComponent component;

  /** The state at time 0, before it is solved. */
  HydraulicState(CompiledComponent component) {
    this.component = component;
    headM = component.elevationM.clone();
    supplied = new boolean[component.nodeCount];
    failed = new boolean[component.nodeCount];
    requestedLps = new double[component.nodeCount];
    demandFraction = new double[component.nodeCount];
    netInflowLps = new double[component.nodeCount];
    outletFlowLps = new double[component.outlets.length];
    flowLps = new double[component.linkCount];
    statuses = new LinkStatus[component.linkCount];
    settings = new double[component.linkCount];
    modes = new LinkMode[component.linkCount];
    functions = new HeadLossFunction[component.linkCount];
    locked = new boolean[component.linkCount];
    carrying = new boolean[component.linkCount];
    Arrays.fill(demandFraction, 1);
    for (int node : component.fixedHeadNodes) {
      if (component.nodes[node] instanceof Node.Tank tank) {
        headM[node] += tank.initialLevelM();
      }
    }
    for (int link = 0; link < component.linkCount; link++) {
      setStatus(link, component.links[link].status(), getInitialSetting(link));
    }
  }

  HydraulicState(HydraulicState source) {
    component = source.component;
    timeS = source.timeS;
    headM = source.headM.clone();
    supplied = source.supplied.clone();
    failed = source.failed.clone();
    requestedLps = source.requestedLps.clone();
    demandFraction = source.demandFraction.clone();
    netInflowLps = source.netInflowLps.clone();
    outletFlowLps = source.outletFlowLps.clone();
    flowLps = source.flowLps.clone();
    statuses = source.statuses.clone();
    settings = source.settings.clone();
    modes = source.modes.clone();
    functions = source.functions.clone();
    locked = source.locked.clone();
    carrying = source.carrying.clone();
  }

  /** Whether a link is closed by its status or by the hydraulics. */
  boolean isClosed(int link) {
    return statuses[link] == LinkStatus.CLOSED
        || modes[link] == LinkMode.BLOCKED
        || modes[link] == LinkMode.TRIPPED;
  }

  /** A node's pressure, which is 0 while it is cut off. */
  double getPressureM(int node) {
    return supplied[node] || !(component.nodes[node] instanceof Node.Junction)
        ? headM[node] - component.elevationM[node]
        : 0;
  }

  /** Whether {@link #applyAction} would change the link. */
  boolean isChangedBy(int link, LinkAction action) {
    LinkStatus status = resolveStatus(link, action);
    return !locked[link]
        && (status != statuses[link]
            || modes[link] == LinkMode.TRIPPED
            || (status != LinkStatus.CLOSED && resolveSetting(link, action) != settings[link]));
  }

  /** Operates a link unless it is locked, and returns whether that changed it. */
  boolean applyAction(int link, LinkAction action) {
    boolean changed = isChangedBy(link, action);
    if (changed) {
      setStatus(link, resolveStatus(link, action), resolveSetting(link, action));
    }
    return changed;
  }

  void failNode(int node) {
    failed[node] = true;
    for (int i = component.incidenceStarts[node]; i < component.incidenceStarts[node + 1]; i++) {
      lockClosed(component.incidentLinks[i]);
    }
  }

  void lockClosed(int link) {
    setStatus(link, LinkStatus.CLOSED, settings[link]);
    locked[link] = true;
  }

  /** Opens a closed link: a pump runs and a control valve regulates, at the model's setting. */
  void lockOpen(int link) {
    if (statuses[link] == LinkStatus.CLOSED || modes[link] == LinkMode.TRIPPED) {
      Link definition = component.links[link];
      LinkStatus reopened = component.isRegulator(link) ? LinkStatus.ACTIVE : LinkStatus.OPEN;
      double setting = getInitialSetting(link);
      setStatus(
          link,
          definition.status() == LinkStatus.CLOSED ? reopened : definition.status(),
          definition instanceof Link.Pump && setting == 0 ? 1 : setting);
    }
    locked[link] = true;
  }

  private LinkStatus resolveStatus(int link, LinkAction action) {
    boolean isValve = component.links[link] instanceof Link.Valve;
    if (action.status() != null) {
      return action.status() == LinkStatus.ACTIVE && !isValve ? LinkStatus.OPEN : action.status();
    } else if (isValve) {
      return LinkStatus.ACTIVE;
    }
    return resolveSetting(link, action) > 0 ? LinkStatus.OPEN : LinkStatus.CLOSED;
  }

  private double resolveSetting(int link, LinkAction action) {
    if (action.setting() != null) {
      return action.setting();
    }
    return component.links[link] instanceof Link.Pump && action.status() != LinkStatus.CLOSED
        ? 1
        : settings[link];
  }

  private double getInitialSetting(int link) {
    return switch (component.links[link]) {
      case Link.Pipe pipe -> 0;
      case Link.Pump pump -> pump.speed();
      case Link.Valve valve -> valve.setting();
    };
  }

  private void setStatus(int link, LinkStatus status, double setting) {
    boolean stopped = component.links[link] instanceof Link.Pump && setting <= 0;
    statuses[link] = stopped ? LinkStatus.CLOSED : status;
    settings[link] = setting;
    modes[link] =
        status == LinkStatus.ACTIVE && component.isRegulator(link)
            ? LinkMode.REGULATING
            : LinkMode.CONDUCTING;
    functions[link] = component.createFunction(link, status, stopped ? 1 : setting);
    topologyChanged = true;
  }
}
