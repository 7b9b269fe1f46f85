package org.watergraph.hydraulics;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;

/** Evaluates a component's rules against the state of one run. */
final class RuleEvaluator {
  private static final double TOLERANCE = 1e-3;

  private final CompiledComponent component;
  private final HydraulicState state;

  private record Candidate(LinkAction action, double priority) {}

  RuleEvaluator(CompiledComponent component, HydraulicState state) {
    this.component = component;
    this.state = state;
  }

  /** Applies the rules after an interval of {@code elapsedS}, and returns whether any acted. */
  boolean applyRules(long elapsedS) {
    Map<String, Candidate> candidates = new LinkedHashMap<>();
    for (Rule rule : component.rules) {
      for (LinkAction action :
          isSatisfied(rule, elapsedS) ? rule.thenActions() : rule.elseActions()) {
        candidates.merge(
            action.linkId(),
            new Candidate(action, rule.priority()),
            (first, second) -> second.priority > first.priority ? second : first);
      }
    }
    boolean acted = false;
    for (Candidate candidate : candidates.values()) {
      acted |= applyAction(candidate.action);
    }
    return acted;
  }

  /** As in EPANET, OPEN acts only on a link that is shut, and CLOSED only on one that is not. */
  private boolean applyAction(LinkAction action) {
    int link = component.getLink(action.linkId());
    if (action.status() == null || action.status() == LinkStatus.ACTIVE) {
      return state.applyAction(link, action);
    } else if (state.locked[link]
        || state.isClosed(link) == (action.status() == LinkStatus.CLOSED)) {
      return false;
    }
    state.applyAction(link, action);
    return true;
  }

  private boolean isSatisfied(Rule rule, long elapsedS) {
    boolean satisfied = true;
    for (Premise premise : rule.premises()) {
      if (premise.conjunction() == Premise.Conjunction.OR) {
        satisfied = satisfied || isSatisfied(premise, elapsedS);
      } else if (satisfied) {
        satisfied = isSatisfied(premise, elapsedS);
      } else {
        return false;
      }
    }
    return satisfied;
  }

  private boolean isSatisfied(Premise premise, long elapsedS) {
    String id = premise.elementId();
    return switch (premise.variable()) {
      case TIME ->
          compareTime(premise, state.timeS, state.timeS - (long) premise.value(), elapsedS);
      case CLOCK_TIME -> {
        long clockS =
            (state.timeS + component.index.model.times().startClockTimeS()) % SimpleControls.DAY_S;
        yield compareTime(
            premise,
            clockS,
            Math.floorMod(clockS - (long) premise.value(), SimpleControls.DAY_S),
            elapsedS);
      }
      case STATUS ->
          (getStatus(component.getLink(id)) == premise.status())
              == (premise.relation() == Premise.Relation.EQUAL);
      case SYSTEM_DEMAND ->
          compareValue(
              premise, Arrays.stream(state.requestedLps).filter(demand -> demand > 0).sum());
      case DEMAND -> compareValue(premise, getOutflowLps(component.getNode(id)));
      case HEAD ->
          compareValue(
              premise,
              state.getPressureM(component.getNode(id))
                  + component.elevationM[component.getNode(id)]);
      case LEVEL, PRESSURE -> compareValue(premise, state.getPressureM(component.getNode(id)));
      case FILL_TIME -> compareValue(premise, getTimeToLimitS(component.getNode(id), true));
      case DRAIN_TIME -> compareValue(premise, getTimeToLimitS(component.getNode(id), false));
      case FLOW -> compareValue(premise, Math.abs(state.flowLps[component.getLink(id)]));
      case SETTING -> compareValue(premise, getSetting(component.getLink(id)));
    };
  }

  /** A time is equal to the premise's if that fell within the interval that has just elapsed. */
  private static boolean compareTime(Premise premise, long timeS, long sinceValueS, long elapsedS) {
    long valueS = (long) premise.value();
    boolean crossed = sinceValueS >= 0 && sinceValueS < elapsedS;
    return switch (premise.relation()) {
      case EQUAL -> crossed;
      case NOT_EQUAL -> !crossed;
      case LESS -> timeS < valueS;
      case LESS_OR_EQUAL -> timeS <= valueS;
      case GREATER -> timeS > valueS;
      case GREATER_OR_EQUAL -> timeS >= valueS;
    };
  }

  /**
   * NaN satisfies no relation. Within the tolerance, EPANET accepts the strict inequalities and
   * rejects the others, and models rely on it: LEVEL ABOVE the maximum holds for a full tank.
   */
  private static boolean compareValue(Premise premise, double value) {
    double difference = value - premise.value();
    return switch (premise.relation()) {
      case EQUAL -> Math.abs(difference) <= TOLERANCE;
      case NOT_EQUAL -> Math.abs(difference) > TOLERANCE;
      case LESS -> difference <= TOLERANCE;
      case LESS_OR_EQUAL -> difference <= -TOLERANCE;
      case GREATER -> difference >= -TOLERANCE;
      case GREATER_OR_EQUAL -> difference >= TOLERANCE;
    };
  }

  private LinkStatus getStatus(int link) {
    if (state.isClosed(link)) {
      return LinkStatus.CLOSED;
    }
    return component.isRegulator(link) && state.modes[link] == LinkMode.CONDUCTING
        ? LinkStatus.OPEN
        : state.statuses[link];
  }

  private double getSetting(int link) {
    if (component.links[link] instanceof Link.Pump) {
      return state.statuses[link] == LinkStatus.CLOSED ? 0 : state.settings[link];
    }
    return state.statuses[link] == LinkStatus.ACTIVE ? state.settings[link] : Double.NaN;
  }

  private double getOutflowLps(int node) {
    if (!(component.nodes[node] instanceof Node.Junction)) {
      return state.netInflowLps[node];
    }
    double outflow =
        state.supplied[node] ? state.requestedLps[node] * state.demandFraction[node] : 0;
    for (int outlet = 0; outlet < component.outlets.length; outlet++) {
      outflow += component.outlets[outlet].node() == node ? state.outletFlowLps[outlet] : 0;
    }
    return outflow;
  }

  private double getTimeToLimitS(int node, boolean filling) {
    TankStorage tank = component.findTank(node);
    if (tank == null
        || (filling ? 1 : -1) * state.netInflowLps[node] < HydraulicState.ZERO_FLOW_LPS) {
      return Double.NaN;
    }
    return tank.getTimeToHeadS(state, filling ? tank.maxHeadM : tank.minHeadM);
  }
}
