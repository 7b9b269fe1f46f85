package org.watergraph.simulation;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.trace.Failure;

/**
 * How the network differs from the registry during a simulation's interval. The baseline has none
 * of it. The failed assets and pipes carry nothing, whatever their {@code statuses}.
 */
public record Disruption(
    Set<String> failedAssetIds, Set<String> failedPipeIds, StatusOverrides statuses) {
  static final Disruption NONE = new Disruption(Set.of(), Set.of(), StatusOverrides.NONE);

  public static Disruption fromFailure(GraphView view, Failure failure, StatusOverrides statuses) {
    return new Disruption(
        failure.getAssets().intStream().mapToObj(view::getAssetId).collect(Collectors.toSet()),
        failure.getPipes().intStream().mapToObj(view::getPipeId).collect(Collectors.toSet()),
        statuses);
  }

  /** Adds field state, over which this disruption's own statuses take precedence. */
  public Disruption withFieldState(StatusOverrides fieldState) {
    return new Disruption(
        failedAssetIds,
        failedPipeIds,
        new StatusOverrides(
            mergeStatuses(fieldState.assets(), statuses.assets()),
            mergeStatuses(fieldState.pipes(), statuses.pipes())));
  }

  private static Map<String, Boolean> mergeStatuses(
      Map<String, Boolean> defaults, Map<String, Boolean> overrides) {
    Map<String, Boolean> merged = new HashMap<>(defaults);
    merged.putAll(overrides);
    return merged;
  }
}
