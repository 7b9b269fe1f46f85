package org.watergraph.hydraulics;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.watergraph.hydraulics.headloss.DarcyWeisbach;
import org.watergraph.hydraulics.headloss.HazenWilliams;
import org.watergraph.hydraulics.headloss.HeadLoss;
import org.watergraph.hydraulics.headloss.HeadLossFunction;
import org.watergraph.hydraulics.headloss.QuadraticLoss;
import org.watergraph.hydraulics.linear.LaplacianSystem;
import org.watergraph.hydraulics.model.Link;

/**
 * Solves heads and flows at one instant by the global gradient algorithm (Todini and Pilati, 1988),
 * starting from the previous solution. The unknowns are head corrections, so rounding in the heads
 * does not disturb the mass balance. It stops on each link's residual, not only on a network-wide
 * sum, which would hide a local error in a large network.
 *
 * <p>On a mesh, {@link ChordStepControl} lets most iterations reuse the last factorization.
 */
final class SteadySolver {
  private static final int MAX_ITERATIONS = 400;

  /** Until this iteration, modes are also revised before the equations have converged. */
  private static final int MAX_EAGER_ITERATION = 10;

  private static final double RELATIVE_HEAD_ROUNDING = 1e-13;
  private static final double MIN_TOTAL_FLOW_LPS = 100;

  /** A diagonal term that holds a head constant. Times the correction, it is the net inflow. */
  private static final double FIXED_HEAD_CONDUCTANCE = 1e40;

  /** Keeps the system regular where only a regulating valve or an inflow supplies a zone. */
  private static final double MIN_CONDUCTANCE = 1e-7;

  /**
   * In L/s per m: how an isolated inflow is curtailed above {@link
   * CompiledComponent#maxInflowHeadM}.
   */
  private static final double CURTAILMENT_CONDUCTANCE = 1e3;

  private static final int NO_LINK = -1;

  /** Limits on each link's head residual, and on the flow error that they imply in total. */
  private record Tolerance(double headM, double relativeFlow) {
    static final Tolerance WITHOUT_STORAGE = new Tolerance(0.005, 1e-3);

    /** Errors accumulate in tank levels, and so shift the times of events. */
    static final Tolerance WITH_STORAGE = new Tolerance(0.001, 1e-5);
  }

  private final Tolerance tolerance;
  private final CompiledComponent component;
  private final HydraulicState state;
  private final Runnable cancellationCheck;
  private final LaplacianSystem system;
  private final SupplyReachability connectivity;
  private final ModeSelector modeSelector;
  private final NodeOutflows outflows;
  private final IntArrayList regulatingLinks = new IntArrayList();

  /** Whether a link follows its head-loss function. */
  private final boolean[] conducting;

  /** Each link's linearization at its current flow, which remains valid for the next time step. */
  private final double[] lossM;

  private final double[] conductances;

  /** The conductances in the matrix; the same array as {@link #conductances} except on a mesh. */
  private final double[] matrixConductances;

  private final ChordStepControl chord;
  private int worstLink;
  private int worstNode;

  SteadySolver(
      CompiledComponent component,
      HydraulicState state,
      double minPressureM,
      Runnable cancellationCheck) {
    this.component = component;
    this.state = state;
    this.cancellationCheck = cancellationCheck;
    tolerance = component.tanks.length == 0 ? Tolerance.WITHOUT_STORAGE : Tolerance.WITH_STORAGE;
    system = new LaplacianSystem(component.pattern);
    connectivity = new SupplyReachability(component, state);
    modeSelector = new ModeSelector(component, state, connectivity);
    outflows = new NodeOutflows(component, state, minPressureM);
    conducting = new boolean[component.linkCount];
    lossM = new double[component.linkCount];
    conductances = new double[component.linkCount];
    chord = new ChordStepControl(component, state, conductances, lossM);
    matrixConductances = chord.matrixConductances;
  }

  /** Solves the state at its time, with the pressure controls that the solution triggers. */
  void solveState(SimpleControls controls) {
    connectivity.updateConstraints();
    modeSelector.beginStep();
    if (state.timeS == 0 && component.pattern.isFactorizationDominant()) {
      estimateInitialFlows();
    }
    for (int iteration = 1; iteration <= MAX_ITERATIONS; iteration++) {
      cancellationCheck.run();
      if (state.topologyChanged) {
        updateTopology();
      }

      if (runIteration()) {
        if (!modeSelector.updateModes(false, true) && !controls.applyPressureControls()) {
          for (int node : component.fixedHeadNodes) {
            state.netInflowLps[node] = getNetInflowLps(node);
          }
          modeSelector.endStep();
          return;
        }
        worstLink = modeSelector.getLastChangedLink();
      } else if (iteration <= MAX_EAGER_ITERATION || iteration % 20 == 0) {
        modeSelector.updateModes(iteration % 2 == 1, false);
      }
    }
    throw createFailure();
  }

  /**
   * A step from zero pipe flows leaves no circulation, which would take many factorizations to
   * remove.
   */
  private void estimateInitialFlows() {
    updateTopology();
    Arrays.fill(state.flowLps, component.deviceCount, component.linkCount, 0);
    Arrays.fill(lossM, component.deviceCount, component.linkCount, 0);
    runIteration();
    chord.discardConductances();
  }

  private void updateTopology() {
    connectivity.updateConstraints();
    connectivity.updateReachability();
    regulatingLinks.clear();
    chord.discardConductances();
    var headLoss = new HeadLoss();
    for (int link = 0; link < component.linkCount; link++) {
      boolean wasConducting = conducting[link];
      conducting[link] = state.carrying[link] && state.modes[link] == LinkMode.CONDUCTING;
      if (conducting[link]) {
        if (!wasConducting || link < component.deviceCount) {
          linearizeLink(link, headLoss);
        }
      } else if (state.carrying[link]) {
        conductances[link] = MIN_CONDUCTANCE;
        regulatingLinks.add(link);
      } else {
        conductances[link] = 0;
      }
    }
  }

  /** Takes one Newton step, and returns whether all residuals are then within tolerance. */
  private boolean runIteration() {
    imposeSettings();
    outflows.assembleRows(system);
    assembleBoundaries();
    solveLinearSystem();
    worstNode = outflows.applyCorrections(system);
    correctFlows();
    balanceRegulators();
    for (int i = 0; i < connectivity.isolatedInflowNodes.size(); i++) {
      int node = connectivity.isolatedInflowNodes.getInt(i);
      double excessM = state.headM[node] - component.maxInflowHeadM;
      if ((excessM > 0) != (excessM > system.getSolution(node))) {
        worstNode = node;
      }
    }
    return worstLink == NO_LINK && worstNode == NodeOutflows.NO_NODE;
  }

  private void imposeSettings() {
    for (int i = 0; i < regulatingLinks.size(); i++) {
      int link = regulatingLinks.getInt(i);
      int node = getRegulatedNode(link);
      if (node == NodeOutflows.NO_NODE) {
        state.flowLps[link] = state.settings[link];
      } else {
        state.headM[node] = component.elevationM[node] + state.settings[link];
      }
    }
  }

  private void assembleBoundaries() {
    for (int node : component.fixedHeadNodes) {
      system.addToDiagonal(node, FIXED_HEAD_CONDUCTANCE);
    }
    for (int i = 0; i < connectivity.cutOffNodes.size(); i++) {
      system.setRow(connectivity.cutOffNodes.getInt(i), 1, 0);
    }
    for (int i = 0; i < regulatingLinks.size(); i++) {
      int link = regulatingLinks.getInt(i);
      lossM[link] = state.headM[component.from[link]] - state.headM[component.to[link]];
      if (getRegulatedNode(link) != NodeOutflows.NO_NODE) {
        system.addToDiagonal(getRegulatedNode(link), FIXED_HEAD_CONDUCTANCE);
      }
    }
    for (int i = 0; i < connectivity.isolatedInflowNodes.size(); i++) {
      int node = connectivity.isolatedInflowNodes.getInt(i);
      double excessM = state.headM[node] - component.maxInflowHeadM;
      double conductance = excessM > 0 ? CURTAILMENT_CONDUCTANCE : MIN_CONDUCTANCE;
      system.addToDiagonal(node, conductance);
      system.addToRightHandSide(node, -conductance * excessM);
    }
  }

  private void solveLinearSystem() {
    if (!component.pattern.isFactorizationDominant()) {
      assembleLinks(true);
      system.solveInPlace();
    } else if (system.isKeptFactorValid() && chord.isChordStepAllowed()) {
      assembleLinks(false);
      system.solveWithKeptFactor();
    } else {
      chord.refreshConductances();
      assembleLinks(true);
      system.solveAndKeepFactor();
    }
  }

  private void assembleLinks(boolean includeWeights) {
    if (includeWeights) {
      system.clearWeights();
    }
    for (int link = 0; link < component.linkCount; link++) {
      int from = component.from[link];
      int to = component.to[link];
      double flow =
          state.flowLps[link]
              + matrixConductances[link] * (state.headM[from] - state.headM[to] - lossM[link]);
      state.flowLps[link] = flow;
      if (includeWeights) {
        system.addWeight(component.matrixEntries[link], matrixConductances[link]);
      }
      system.addToRightHandSide(from, -flow);
      system.addToRightHandSide(to, flow);
    }
  }

  private void correctFlows() {
    var headLoss = new HeadLoss();
    double maxResidualM = 0;
    int maxResidualLink = NO_LINK;
    double flowErrorLps = 0;
    double totalFlowLps = MIN_TOTAL_FLOW_LPS;
    for (int link = 0; link < component.linkCount; link++) {
      if (!conducting[link]) {
        continue;
      }
      int from = component.from[link];
      int to = component.to[link];
      double conductance = conductances[link];
      double flow =
          state.flowLps[link]
              + matrixConductances[link] * (system.getSolution(from) - system.getSolution(to));
      state.flowLps[link] = flow;
      linearizeLink(link, headLoss);
      double residualM =
          Math.abs(state.headM[from] - state.headM[to] - lossM[link])
              - RELATIVE_HEAD_ROUNDING * (Math.abs(state.headM[from]) + Math.abs(lossM[link]));
      flowErrorLps += Math.max(residualM, 0) * conductance;
      totalFlowLps += Math.abs(flow);
      if (!(residualM <= maxResidualM)) {
        maxResidualM = residualM;
        maxResidualLink = link;
        if (Double.isNaN(residualM)) {
          throw HydraulicsException.createNotConverged(
              "link", component.links[link].id(), state.timeS);
        }
      }
    }
    boolean converged =
        maxResidualM <= tolerance.headM && flowErrorLps <= tolerance.relativeFlow * totalFlowLps;
    worstLink = converged ? NO_LINK : maxResidualLink;
    chord.recordResidual(converged ? 0 : maxResidualM);
  }

  private void linearizeLink(int link, HeadLoss headLoss) {
    HeadLossFunction function = state.functions[link];
    // Testing for the common types lets the compiler inline them.
    if (function instanceof HazenWilliams pipe) {
      pipe.evaluateAt(state.flowLps[link], headLoss);
    } else if (function instanceof DarcyWeisbach pipe) {
      pipe.evaluateAt(state.flowLps[link], headLoss);
    } else if (function instanceof QuadraticLoss valve) {
      valve.evaluateAt(state.flowLps[link], headLoss);
    } else {
      function.evaluateAt(state.flowLps[link], headLoss);
    }
    lossM[link] = headLoss.getLossM();
    conductances[link] = 1 / headLoss.getGradient();
  }

  /** Gives each pressure valve the flow that balances the node whose head it holds. */
  private void balanceRegulators() {
    for (int i = 0; i < regulatingLinks.size(); i++) {
      int link = regulatingLinks.getInt(i);
      int node = getRegulatedNode(link);
      double imbalanceLps =
          MIN_CONDUCTANCE
              * (system.getSolution(component.from[link]) - system.getSolution(component.to[link]));
      if (node != NodeOutflows.NO_NODE) {
        imbalanceLps +=
            node == component.from[link] ? getNetInflowLps(node) : -getNetInflowLps(node);
      }
      state.flowLps[link] += imbalanceLps;
      // Under demand-driven analysis, a zone can draw more than its flow control valve allows.
      boolean binding = node != NodeOutflows.NO_NODE || outflows.isPressureDriven();
      if (binding
          && Math.abs(imbalanceLps)
              > HydraulicState.ZERO_FLOW_LPS + 1e-5 * Math.abs(state.flowLps[link])) {
        worstLink = link;
      }
    }
  }

  private double getNetInflowLps(int fixedHeadNode) {
    return FIXED_HEAD_CONDUCTANCE * system.getSolution(fixedHeadNode);
  }

  private int getRegulatedNode(int link) {
    return switch (((Link.Valve) component.links[link]).type()) {
      case PRV -> component.to[link];
      case PSV -> component.from[link];
      default -> NodeOutflows.NO_NODE;
    };
  }

  private HydraulicsException createFailure() {
    return worstLink == NO_LINK
        ? HydraulicsException.createNotConverged(
            "node", component.nodes[worstNode].id(), state.timeS)
        : HydraulicsException.createNotConverged(
            "link", component.links[worstLink].id(), state.timeS);
  }
}
