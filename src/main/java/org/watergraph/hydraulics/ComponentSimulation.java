package org.watergraph.hydraulics;

import java.util.function.Consumer;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.TimeOptions;

/** The time loop of one run of one component. It advances the state that it is given. */
final class ComponentSimulation {
  private final CompiledComponent component;
  private final HydraulicState state;
  private final double minPressureM;
  private final SteadySolver solver;
  private final SimpleControls controls;
  private final RuleEvaluator rules;
  private final TimeOptions times;
  private final long hydraulicStepS;
  private final long reportStepS;
  private final long ruleStepS;
  private long demandPeriod = -1;

  ComponentSimulation(
      CompiledComponent component,
      HydraulicState state,
      double minPressureM,
      Runnable cancellationCheck) {
    this.component = component;
    this.state = state;
    this.minPressureM = minPressureM;
    solver = new SteadySolver(component, state, minPressureM, cancellationCheck);
    controls = new SimpleControls(component, state);
    rules = new RuleEvaluator(component, state);
    times = component.index.model.times();
    hydraulicStepS =
        Math.min(times.hydraulicStepS(), Math.min(times.patternStepS(), times.reportStepS()));
    reportStepS =
        HourlySeries.HOUR_S % times.reportStepS() == 0 ? times.reportStepS() : HourlySeries.HOUR_S;
    ruleStepS =
        Math.clamp(
            times.ruleStepS() == 0 ? hydraulicStepS / 10 : times.ruleStepS(), 1, hydraulicStepS);
  }

  /** Advances to {@code endS}, and leaves the state there unsolved. */
  void runUntil(long endS) {
    while (state.timeS < endS) {
      solveStep();
      advanceTime(endS);
    }
  }

  /** Advances to {@code endS}, and passes each solved state to {@code observer}. */
  NodeStatistics recordUntil(long endS, Consumer<HydraulicState> observer) {
    var statistics = new NodeStatistics(component.nodeCount);
    while (state.timeS < endS) {
      solveStep();
      observer.accept(state);
      double deficitLps = statistics.recordState(component, state, minPressureM);
      statistics.unservedM3 += deficitLps * (double) advanceTime(endS) / 1000;
    }
    return statistics;
  }

  void solveStep() {
    applyPatterns(component.index.getPatternPeriod(state.timeS));
    controls.applyScheduledControls();
    solver.solveState(controls);
  }

  private void applyPatterns(long period) {
    ModelIndex index = component.index;
    if (period != demandPeriod) {
      component.demands.computeDemands(period, state.requestedLps);
      demandPeriod = period;
    }
    for (int node : component.fixedHeadNodes) {
      if (component.nodes[node] instanceof Node.Reservoir reservoir) {
        state.headM[node] =
            reservoir.headM()
                * index.getMultiplier(index.findPattern(reservoir.patternId()), period);
      }
    }
    for (int link : component.switchingLinks) {
      if (component.links[link] instanceof Link.Pump pump && pump.speedPatternId() != null) {
        state.applyAction(
            link,
            new LinkAction(
                pump.id(),
                null,
                index.getMultiplier(index.findPattern(pump.speedPatternId()), period)));
      }
    }
  }

  /** Integrates tank levels up to the next event, and returns the length of the step. */
  private long advanceTime(long endS) {
    long startS = state.timeS;
    long stepEndS = startS + computeStepS(endS);
    if (component.rules.isEmpty()) {
      advanceTanks(stepEndS - startS);
      return stepEndS - startS;
    }
    long intervalS;
    do {
      intervalS = Math.min(ruleStepS - state.timeS % ruleStepS, stepEndS - state.timeS);
      advanceTanks(intervalS);
    } while (!rules.applyRules(intervalS) && state.timeS < stepEndS);
    return state.timeS - startS;
  }

  private void advanceTanks(long stepS) {
    for (TankStorage tank : component.tanks) {
      tank.advanceLevel(state, stepS);
    }
    state.timeS += stepS;
  }

  private long computeStepS(long endS) {
    // As in EPANET, the pattern start is not subtracted from the end of the pattern period.
    long periodEndS = (component.index.getPatternPeriod(state.timeS) + 1) * times.patternStepS();
    long stepS =
        Math.min(
            Math.min(endS, periodEndS) - state.timeS,
            Math.min(hydraulicStepS, reportStepS - state.timeS % reportStepS));
    for (TankStorage tank : component.tanks) {
      long delayS =
          Math.round(
              tank.getTimeToHeadS(
                  state, state.netInflowLps[tank.node] > 0 ? tank.maxHeadM : tank.minHeadM));
      if (delayS > 0) {
        stepS = Math.min(stepS, delayS);
      }
    }
    return controls.limitStep(stepS);
  }
}
