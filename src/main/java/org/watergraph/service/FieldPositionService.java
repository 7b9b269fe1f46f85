package org.watergraph.service;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.incident.FieldState;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.OperationLog;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/** Lists the elements whose logged state differs from the registry. */
public final class FieldPositionService {
  private final GraphStore registryStore;
  private final FieldStateService fieldStates;

  /**
   * The field state of one element.
   *
   * @param state {@code closed}, {@code open} or {@code stuck}
   * @param closed its effective position; null if it is no longer in the network
   */
  public record FieldPosition(
      String id,
      String kind,
      String state,
      @Nullable Boolean closed,
      String user,
      boolean selfDeclared,
      Instant at,
      long incident,
      boolean missing,
      @Nullable Double lng,
      @Nullable Double lat) {}

  /** {@code registryStore} must have the registry's statuses, with no field state applied. */
  public FieldPositionService(GraphStore registryStore, FieldStateService fieldStates) {
    this.registryStore = registryStore;
    this.fieldStates = fieldStates;
  }

  /** Returns the oldest first, since those are the most likely to be forgotten. */
  public List<FieldPosition> listPositions() {
    FieldState state = fieldStates.refreshSnapshot().fieldState();
    return registryStore.executeQuery(
        view ->
            state.lastEntries().values().stream()
                .sorted(Comparator.comparing(LogEntry::at))
                .flatMap(entry -> describePosition(view, state, entry).stream())
                .toList());
  }

  /** Returns the effective entries of one element in all incidents, oldest first. */
  public List<LogEntry> listOperations(ElementId element) {
    return OperationLog.fromEntries(
            fieldStates.executeRead(repository -> repository.findEntries(element), List.of()))
        .getEntries();
  }

  private static Optional<FieldPosition> describePosition(
      GraphView view, FieldState state, LogEntry entry) {
    ElementId id = entry.element();
    Element element = ElementId.findElements(view, List.of(id)).stream().findFirst().orElse(null);
    boolean stuck = state.stuck().contains(id) || state.stuckShut().contains(id);
    boolean closed =
        state
            .positions()
            .getOrDefault(id, element == null ? entry.normallyClosed() : element.isClosed(view));
    if (!stuck && element != null && closed == element.isClosed(view)) {
      return Optional.empty();
    }
    int anchor = element == null ? Topology.NONE : element.getAnchorAsset(view);
    return Optional.of(
        new FieldPosition(
            id.id(),
            id.kind().getExternalName(),
            stuck ? "stuck" : closed ? "closed" : "open",
            element == null ? null : closed,
            entry.author().name(),
            entry.author().selfDeclared(),
            entry.at(),
            entry.incidentId(),
            element == null,
            element == null ? null : view.getLng(anchor),
            element == null ? null : view.getLat(anchor)));
  }
}
