package org.watergraph.incident;

import java.util.List;
import java.util.stream.Collectors;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.trace.ElementId;

/** Opening an element would let water into the work zone of another active incident. */
public final class FloodingException extends InvalidRequestException {
  private final List<Long> incidentIds;

  FloodingException(ElementId element, List<Incident> flooded) {
    super(
        Kind.CONFLICT,
        "id: opening '%s' would let water into the work zone of %s. If it has been opened all the same, log it with force: true"
            .formatted(
                element.id(),
                flooded.stream()
                    .map(
                        other -> "incident " + other.id() + " (" + other.definition().title() + ")")
                    .collect(Collectors.joining(" and "))));
    incidentIds = flooded.stream().map(Incident::id).toList();
  }

  public List<Long> getIncidentIds() {
    return incidentIds;
  }
}
