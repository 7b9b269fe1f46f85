package org.watergraph.incident;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.watergraph.trace.ElementId;

/**
 * The effective entries of all incidents, in the order in which they apply. Immutable. It must have
 * every entry of each element that it has any entry of.
 */
public final class OperationLog {
  private final List<LogEntry> entries;

  private record EntryId(long incidentId, int number) {}

  private OperationLog(List<LogEntry> entries) {
    this.entries = entries;
  }

  /** Sorts {@code entries}, and removes the void ones together with those that they cancel. */
  public static OperationLog fromEntries(Collection<LogEntry> entries) {
    Set<EntryId> voided =
        entries.stream()
            .filter(entry -> entry.action() == Action.VOID)
            .map(entry -> new EntryId(entry.incidentId(), entry.voidedNumber()))
            .collect(Collectors.toSet());
    return new OperationLog(
        entries.stream()
            .filter(entry -> entry.action() != Action.VOID)
            .filter(entry -> !voided.contains(new EntryId(entry.incidentId(), entry.number())))
            .sorted(LogEntry.APPLICATION_ORDER)
            .toList());
  }

  public List<LogEntry> getEntries() {
    return entries;
  }

  List<LogEntry> findEntries(long incidentId) {
    return entries.stream().filter(entry -> entry.incidentId() == incidentId).toList();
  }

  /** Returns the requested back-feeds, and every closed element that the crew opened. */
  public List<ElementId> listBackFeeds(long id, Incident.Definition definition) {
    Stream<ElementId> opened =
        findEntries(id).stream()
            .filter(entry -> entry.action() == Action.OPEN && entry.normallyClosed())
            .map(LogEntry::element);
    return Stream.concat(definition.backFeeds().stream(), opened).distinct().toList();
  }

  public FieldState getFieldState() {
    return FieldState.replayEntries(entries, entry -> true);
  }

  /** Returns the field state as if these incidents had closed and opened nothing. */
  public FieldState getFieldStateWithout(Set<Long> incidentIds) {
    return FieldState.replayEntries(entries, entry -> !incidentIds.contains(entry.incidentId()));
  }

  /**
   * Returns the elements that an incident operated and that are not back in the position they had
   * before its first operation on them, each with whether it is closed now.
   */
  public Map<ElementId, Boolean> findUnrestored(long incidentId) {
    Map<ElementId, Boolean> current = new HashMap<>();
    Map<ElementId, Boolean> offNormal = new HashMap<>();
    Map<ElementId, Boolean> earlier = new LinkedHashMap<>();
    for (LogEntry entry : entries) {
      if (entry.action().setsPosition()) {
        if (entry.incidentId() == incidentId) {
          earlier.putIfAbsent(
              entry.element(), offNormal.getOrDefault(entry.element(), entry.normallyClosed()));
        }
        current.put(entry.element(), entry.action() == Action.CLOSE);
        FieldState.applyPosition(entry, offNormal);
      }
    }
    earlier.entrySet().removeIf(before -> before.getValue().equals(current.get(before.getKey())));
    earlier.replaceAll((element, wasClosed) -> !wasClosed);
    return earlier;
  }
}
