package org.watergraph.simulation;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.watergraph.hydraulics.Scenario;
import org.watergraph.simulation.network.ModelMapping;
import org.watergraph.simulation.network.NetworkIndex;

/** Translates a disruption of assets and pipes into one of the model's nodes and links. */
final class ScenarioBuilder {
  private final ModelMapping mapping;
  private final NetworkIndex network;
  private final Disruption disruption;

  ScenarioBuilder(ModelMapping mapping, Disruption disruption) {
    this.mapping = mapping;
    this.network = mapping.getNetwork();
    this.disruption = disruption;
  }

  /** Ignores an id that has left the registry, since it carries nothing already. */
  Scenario buildScenario(SimulationSettings settings) {
    var statuses = new EffectiveStatuses(network, disruption);
    Set<String> closedLinkIds =
        mapping.findClosedLinkIds(
            mergeIds(disruption.failedAssetIds(), disruption.statuses().assets().keySet()),
            mergeIds(disruption.failedPipeIds(), disruption.statuses().pipes().keySet()),
            statuses::isAssetBlocked,
            statuses::isPipeBlocked);
    Set<String> openLinkIds = new HashSet<>(mapping.getClosedLinkIds());
    openLinkIds.removeAll(closedLinkIds);
    closedLinkIds.removeAll(mapping.getClosedLinkIds());
    Set<String> failedNodeIds =
        disruption.failedAssetIds().stream()
            .filter(id -> network.findAsset(id) != NetworkIndex.ABSENT)
            .filter(id -> mapping.hasOwnNode(network.findAsset(id)))
            .collect(Collectors.toSet());
    return settings.toScenario(failedNodeIds, closedLinkIds, openLinkIds);
  }

  private static Set<String> mergeIds(Set<String> first, Set<String> second) {
    Set<String> merged = new HashSet<>(first);
    merged.addAll(second);
    return merged;
  }
}
