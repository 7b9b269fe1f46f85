package org.watergraph.incident;

import java.util.List;

/** An incident's interruptions, with all that a report says about the incident itself. */
public record IncidentInterruptions(
    long id, String title, boolean planned, List<Interruption> interruptions) {
  public IncidentInterruptions(Incident incident, List<Interruption> interruptions) {
    this(
        incident.id(),
        incident.definition().title(),
        incident.definition().start() != null,
        interruptions);
  }
}
