package org.watergraph.incident;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.Topology;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.FieldConditions;
import org.watergraph.trace.StatusOverlay;

/**
 * What crews have logged, where it differs from the registry.
 *
 * @param positions whether each element that is off its registry status is closed
 * @param stuck the valves that do not close
 * @param stuckShut the elements that do not open
 * @param lastEntries the most recent entry of each element that has any field state
 */
public record FieldState(
    Map<ElementId, Boolean> positions,
    Set<ElementId> stuck,
    Set<ElementId> stuckShut,
    Map<ElementId, LogEntry> lastEntries) {
  public static final FieldState EMPTY = new FieldState(Map.of(), Set.of(), Set.of(), Map.of());

  /** An entry that fails {@code changesPosition} still proves that its valve is not stuck. */
  static FieldState replayEntries(List<LogEntry> entries, Predicate<LogEntry> changesPosition) {
    Map<ElementId, Boolean> positions = new LinkedHashMap<>();
    Map<ElementId, LogEntry> lastEntries = new LinkedHashMap<>();
    for (LogEntry entry : entries) {
      lastEntries.put(entry.element(), entry);
      if (entry.action().setsPosition() && changesPosition.test(entry)) {
        applyPosition(entry, positions);
      }
    }
    lastEntries
        .values()
        .removeIf(
            entry -> entry.action().setsPosition() && !positions.containsKey(entry.element()));
    return new FieldState(
        positions,
        selectElements(lastEntries, Action.STUCK),
        selectElements(lastEntries, Action.STUCK_SHUT),
        lastEntries);
  }

  /** An operation that returns an element to its registry status ends its field state. */
  static void applyPosition(LogEntry entry, Map<ElementId, Boolean> positions) {
    boolean closed = entry.action() == Action.CLOSE;
    if (closed == entry.normallyClosed()) {
      positions.remove(entry.element());
    } else {
      positions.put(entry.element(), closed);
    }
  }

  private static Set<ElementId> selectElements(Map<ElementId, LogEntry> entries, Action action) {
    return entries.values().stream()
        .filter(entry -> entry.action() == action)
        .map(LogEntry::element)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Returns the positions in the form that a store applies to every query. */
  public StatusOverrides toOverrides() {
    Map<String, Boolean> assets = new HashMap<>();
    Map<String, Boolean> pipes = new HashMap<>();
    positions.forEach(
        (element, closed) ->
            (element.kind() == Element.Kind.ASSET ? assets : pipes).put(element.id(), closed));
    return new StatusOverrides(assets, pipes);
  }

  /** Returns the conditions of an isolation. Elements that {@code view} lacks are omitted. */
  public FieldConditions toConditions(GraphView view) {
    List<ElementId> closed =
        positions.entrySet().stream().filter(Map.Entry::getValue).map(Map.Entry::getKey).toList();
    return new FieldConditions(
        ElementId.findElements(view, List.copyOf(stuck)),
        ElementId.findElements(view, List.copyOf(stuckShut)),
        ElementId.findElements(view, closed));
  }

  /** Returns {@code registryView} with {@code positions} applied. */
  static Topology applyPositions(GraphView registryView, Map<ElementId, Boolean> positions) {
    Map<Boolean, List<ElementId>> byPosition =
        positions.keySet().stream()
            .collect(Collectors.partitioningBy(element -> positions.getOrDefault(element, false)));
    return StatusOverlay.withStatuses(
        registryView,
        ElementId.findElements(registryView, byPosition.getOrDefault(false, List.of())),
        ElementId.findElements(registryView, byPosition.getOrDefault(true, List.of())));
  }
}
