package org.watergraph.hydraulics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;

/**
 * A model prepared for simulation: validated, divided into independent components and ordered for
 * elimination. Thread-safe; keep one for each version of a network, since it caches the baseline.
 *
 * <p>Each {@code cancellationCheck} runs at least once per iteration, and cancels by throwing.
 */
public final class HydraulicSolver {
  private final ModelIndex index;
  private final ModelPartition partition;
  private final List<CompiledComponent> components = new ArrayList<>();
  private final List<BaselineCache> baselines = new ArrayList<>();

  /**
   * Prepares a model.
   *
   * @param closedLinkIds links that are closed from time 0 whatever a control says, in the baseline
   *     too
   * @throws HydraulicsException if the model is invalid
   */
  public HydraulicSolver(
      HydraulicModel model, Set<String> closedLinkIds, Runnable cancellationCheck) {
    index = new ModelIndex(model);
    ModelValidator.validateModel(index);
    partition = new ModelPartition(index);
    var localIndexes = new CompiledComponent.LocalIndexes(model);
    Map<Integer, List<String>> closedLinks = groupLinks(closedLinkIds);
    for (ModelPartition.Part part : partition.parts) {
      var component = new CompiledComponent(index, part, localIndexes, cancellationCheck);
      baselines.add(
          new BaselineCache(component, closedLinks.getOrDefault(components.size(), List.of())));
      components.add(component);
    }
  }

  public HydraulicModel getModel() {
    return index.model;
  }

  /** A node's index in the model and in results, or -1. */
  public int findNodeIndex(String id) {
    return index.findNode(id);
  }

  /** A link's index in the model and in results, or -1. */
  public int findLinkIndex(String id) {
    return index.findLink(id);
  }

  /**
   * Returns each link's flow in L/s at time 0, with every connected demand met in full.
   *
   * @throws HydraulicsException if the equations do not converge
   */
  public double[] computeInitialFlows(Runnable cancellationCheck) {
    return computeInitialFlows(cancellationCheck, link -> {});
  }

  /** Also passes {@code onClosedLink} the index of each link whose status is then CLOSED. */
  public double[] computeInitialFlows(Runnable cancellationCheck, IntConsumer onClosedLink) {
    double[] flowLps = new double[index.model.links().size()];
    for (int i = 0; i < components.size(); i++) {
      CompiledComponent component = components.get(i);
      HydraulicState state = baselines.get(i).createInitialState();
      new ComponentSimulation(component, state, NodeOutflows.DEMAND_DRIVEN, cancellationCheck)
          .solveStep();
      for (int link = 0; link < component.linkCount; link++) {
        flowLps[component.modelLinkIndexes[link]] = state.flowLps[link];
        if (state.statuses[link] == LinkStatus.CLOSED) {
          onClosedLink.accept(component.modelLinkIndexes[link]);
        }
      }
    }
    return flowLps;
  }

  /**
   * Simulates a scenario. Components that it does not alter take their results from the baseline.
   *
   * @throws IllegalArgumentException if an id is unknown, or a tank level is out of range
   * @throws HydraulicsException if a time step does not converge
   */
  public SimulationResult simulateScenario(Scenario scenario, Runnable cancellationCheck) {
    Map<Integer, List<String>> failedNodes =
        scenario.failedNodeIds().stream().collect(Collectors.groupingBy(this::getComponentIndex));
    Map<Integer, List<String>> closedLinks = groupLinks(scenario.closedLinkIds());
    Map<Integer, List<String>> openLinks = groupLinks(scenario.openLinkIds());
    Map<Integer, Map<String, Double>> tankLevels = groupTankLevels(scenario.tankLevelsM());
    var statistics = new NodeStatistics(index.model.nodes().size());
    var baselineStatistics = new NodeStatistics(index.model.nodes().size());
    var series = new HourlySeries(index.model, scenario);
    for (int i = 0; i < components.size(); i++) {
      CompiledComponent component = components.get(i);
      BaselineCache baseline = baselines.get(i);
      Map<String, Double> levels = tankLevels.getOrDefault(i, Map.of());
      Consumer<HydraulicState> observer = state -> series.recordState(component, state);
      boolean altered =
          failedNodes.containsKey(i) || closedLinks.containsKey(i) || openLinks.containsKey(i);
      NodeStatistics outcome =
          scenario.recordSeries() && !altered
              ? baseline.simulateInterval(scenario, levels, observer, cancellationCheck)
              : baseline.getStatistics(scenario, levels, cancellationCheck);
      baselineStatistics.addComponent(component, outcome);
      if (altered) {
        HydraulicState state = baseline.createStartState(scenario, levels, cancellationCheck);
        openLinks.getOrDefault(i, List.of()).forEach(id -> state.lockOpen(component.getLink(id)));
        closedLinks
            .getOrDefault(i, List.of())
            .forEach(id -> state.lockClosed(component.getLink(id)));
        failedNodes.getOrDefault(i, List.of()).forEach(id -> state.failNode(component.getNode(id)));
        outcome =
            new ComponentSimulation(component, state, scenario.minPressureM(), cancellationCheck)
                .recordUntil(scenario.getEndS(), observer);
      }
      statistics.addComponent(component, outcome);
    }
    return new SimulationResult(scenario.minPressureM(), statistics, baselineStatistics, series);
  }

  private Map<Integer, Map<String, Double>> groupTankLevels(Map<String, Double> levelsM) {
    Map<Integer, Map<String, Double>> groups = new HashMap<>();
    levelsM.forEach(
        (id, levelM) -> {
          int component = getComponentIndex(id);
          if (!(index.model.nodes().get(index.findNode(id)) instanceof Node.Tank tank)) {
            throw new IllegalArgumentException("Node \"%s\" is not a tank".formatted(id));
          } else if (!(levelM >= tank.minLevelM() && levelM <= tank.maxLevelM())) {
            throw new IllegalArgumentException(
                "The level of tank \"%s\" must be from %s to %s m, not %s"
                    .formatted(id, tank.minLevelM(), tank.maxLevelM(), levelM));
          }
          groups.computeIfAbsent(component, key -> new HashMap<>()).put(id, levelM);
        });
    return groups;
  }

  private Map<Integer, List<String>> groupLinks(Set<String> linkIds) {
    return linkIds.stream()
        .collect(
            Collectors.groupingBy(
                id ->
                    getComponentIndex(
                        index
                            .model
                            .links()
                            .get(requireIndex("link", id, index.findLink(id)))
                            .fromId())));
  }

  private int getComponentIndex(String nodeId) {
    return partition.getPartIndex(requireIndex("node", nodeId, index.findNode(nodeId)));
  }

  private static int requireIndex(String elementType, String id, int foundIndex) {
    if (foundIndex == ModelIndex.ABSENT) {
      throw new IllegalArgumentException(
          "The hydraulic model has no %s \"%s\"".formatted(elementType, id));
    }
    return foundIndex;
  }
}
