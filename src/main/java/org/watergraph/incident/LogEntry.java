package org.watergraph.incident;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.watergraph.trace.ElementId;

/**
 * One operation in the append-only log of an incident.
 *
 * @param sequence the order of arrival, across all incidents
 * @param number the order of arrival within the incident, from 1
 * @param normallyClosed the element's registry status when the entry was logged
 * @param voidedNumber the entry that a {@link Action#VOID} entry cancels, otherwise 0
 * @param key the client's idempotency key
 */
public record LogEntry(
    long sequence,
    long incidentId,
    int number,
    Instant at,
    Author author,
    ElementId element,
    Action action,
    boolean normallyClosed,
    int voidedNumber,
    @Nullable String note,
    @Nullable String key) {
  static final Comparator<LogEntry> APPLICATION_ORDER =
      Comparator.comparing(LogEntry::at).thenComparingLong(LogEntry::sequence);
}
