package org.watergraph.service;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.watergraph.graph.GraphStore;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentInterruptions;
import org.watergraph.incident.Interruption;
import org.watergraph.incident.InterruptionCalculator;
import org.watergraph.incident.InterruptionReport;
import org.watergraph.service.FieldStateService.Snapshot;

/** Reports who had no water and for how long. Finished incidents are read as they were stored. */
public final class InterruptionService {
  /** Bounds every instant that an operation can have. */
  public static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");

  public static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

  private final GraphStore registryStore;
  private final FieldStateService fieldStates;
  private final Clock clock;

  /** A report, with the incidents that caused its interruptions. */
  public record IncidentsReport(InterruptionReport report, List<IncidentInterruptions> incidents) {}

  /** {@code registryStore} must have the registry's statuses, with no field state applied. */
  public InterruptionService(GraphStore registryStore, FieldStateService fieldStates, Clock clock) {
    this.registryStore = registryStore;
    this.fieldStates = fieldStates;
    this.clock = clock;
  }

  public IncidentsReport reportIncident(long id) {
    Snapshot snapshot = fieldStates.refreshSnapshot();
    Incident incident = fieldStates.requireIncident(snapshot, id);
    List<Interruption> interruptions =
        incident.closure() == null
            ? computeInterruptions(snapshot, id)
            : fieldStates.executeRead(repository -> repository.findInterruptions(id), List.of());
    return new IncidentsReport(
        InterruptionReport.summarizePeriod(interruptions, EARLIEST, LATEST),
        List.of(new IncidentInterruptions(incident, interruptions)));
  }

  public IncidentsReport reportPeriod(Instant from, Instant to) {
    Snapshot snapshot = fieldStates.refreshSnapshot();
    // Read after the snapshot, so that an incident that finishes meanwhile is in at least one of
    // them.
    Map<Long, IncidentInterruptions> incidents = new TreeMap<>();
    fieldStates
        .executeRead(
            repository -> repository.findInterruptions(from, to), List.<IncidentInterruptions>of())
        .forEach(stored -> incidents.put(stored.id(), stored));
    for (Incident incident : snapshot.unfinished()) {
      if (incident.started()) {
        incidents.computeIfAbsent(
            incident.id(),
            id -> new IncidentInterruptions(incident, computeInterruptions(snapshot, id)));
      }
    }
    List<Interruption> all = new ArrayList<>();
    incidents.values().forEach(incident -> all.addAll(incident.interruptions()));
    return new IncidentsReport(
        InterruptionReport.summarizePeriod(all, from, to),
        incidents.values().stream()
            .filter(
                incident ->
                    incident.interruptions().stream()
                        .anyMatch(each -> InterruptionReport.overlapsPeriod(each, from, to)))
            .toList());
  }

  private List<Interruption> computeInterruptions(Snapshot snapshot, long id) {
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    return registryStore.executeQuery(
        view -> InterruptionCalculator.computeInterruptions(view, snapshot.log(), id, now));
  }
}
