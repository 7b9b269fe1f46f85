package org.watergraph.service;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.replication.Replica;
import org.watergraph.trace.ElementId;

/**
 * The graph as it is in the field: a store with the logged valve positions applied to every view.
 */
public final class FieldStateGraphStore implements GraphStore {
  private final GraphStore registryStore;
  private final FieldStateService fieldStates;
  private volatile @Nullable DerivedSnapshot cached;

  private record DerivedSnapshot(
      GraphSnapshot base, StatusOverrides overrides, GraphSnapshot result) {}

  public FieldStateGraphStore(GraphStore registryStore, FieldStateService fieldStates) {
    this.registryStore = registryStore;
    this.fieldStates = fieldStates;
  }

  /** Returns the store with the registry's statuses alone. */
  public GraphStore getRegistryStore() {
    return registryStore;
  }

  @Override
  public String getName() {
    return registryStore.getName();
  }

  @Override
  public boolean isReady() {
    return registryStore.isReady() && fieldStates.isLoaded();
  }

  @Override
  public <T> T executeQuery(Function<GraphView, T> query) {
    return executeQuery(fieldStates.getSnapshot().overrides(), query);
  }

  <T> T executeQuery(StatusOverrides overrides, Function<GraphView, T> query) {
    return registryStore.executeQuery(
        view ->
            query.apply(
                view instanceof GraphSnapshot base
                    ? deriveSnapshot(base, overrides)
                    : view.withStatuses(expandSplitPipes(view, overrides))));
  }

  @Override
  public GraphSnapshot getSnapshot() {
    return deriveSnapshot(registryStore.getSnapshot(), fieldStates.getSnapshot().overrides());
  }

  @Override
  public List<Replica> getReplicas() {
    return registryStore.getReplicas();
  }

  @SuppressWarnings("ReferenceEquality") // equals() would read every override on every query
  private GraphSnapshot deriveSnapshot(GraphSnapshot base, StatusOverrides overrides) {
    DerivedSnapshot derived = cached;
    if (derived == null || derived.base != base || derived.overrides != overrides) {
      derived =
          new DerivedSnapshot(
              base, overrides, base.withStatuses(expandSplitPipes(base, overrides)));
      cached = derived;
    }
    return derived.result;
  }

  /** A pipe that an import has split keeps its field state, in all its parts. */
  private static StatusOverrides expandSplitPipes(GraphView view, StatusOverrides overrides) {
    Map<String, Boolean> pipes = new HashMap<>(overrides.pipes());
    overrides
        .pipes()
        .forEach(
            (id, closed) ->
                ElementId.findElements(view, List.of(ElementId.ofPipe(id)))
                    .forEach(part -> pipes.putIfAbsent(part.getId(view), closed)));
    return new StatusOverrides(overrides.assets(), pipes);
  }
}
