package org.watergraph.service;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;
import org.watergraph.incident.Author;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentInterruptions;
import org.watergraph.incident.IncidentPlanner;
import org.watergraph.incident.InterferenceDetector;
import org.watergraph.incident.InterruptionCalculator;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.Operation;
import org.watergraph.incident.OperationLog;
import org.watergraph.incident.OperationValidator;
import org.watergraph.operations.IncidentRepository;
import org.watergraph.service.FieldStateService.Snapshot;
import org.watergraph.trace.ElementId;

/**
 * Creates incidents, logs their operations and ends them. Each write reads and validates under the
 * database's write lock, so concurrent operations all count, on any number of instances.
 */
public final class IncidentService {
  private final GraphStore registryStore;
  private final FieldStateService fieldStates;
  private final Clock clock;

  /**
   * An incident as it stands.
   *
   * @param unrestored whether each element that is not back in its earlier position is closed
   * @param version the version of the operations database
   */
  public record IncidentDetails(
      Incident incident,
      Incident.State state,
      List<InterferenceDetector.Conflict> conflicts,
      List<LogEntry> log,
      Map<ElementId, Boolean> unrestored,
      long version) {}

  /** {@code registryStore} must have the registry's statuses, with no field state applied. */
  public IncidentService(GraphStore registryStore, FieldStateService fieldStates, Clock clock) {
    this.registryStore = registryStore;
    this.fieldStates = fieldStates;
    this.clock = clock;
  }

  public Instant getCurrentTime() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  public IncidentDetails createIncident(Incident.Definition definition) {
    return getIncident(
        fieldStates.executeWrite(
            repository -> {
              long id = repository.getNextIncidentId();
              OperationLog log = repository.findLiveLog();
              repository.saveIncident(
                  registryStore.executeQuery(
                      view -> new IncidentPlanner(view, log).createIncident(id, definition)));
              return id;
            }));
  }

  /** Returns the unfinished incidents, then the finished ones, each newest first. */
  public List<Incident> listIncidents(Set<Incident.State> states) {
    Snapshot snapshot = fieldStates.refreshSnapshot();
    Instant now = getCurrentTime();
    Predicate<Incident> matches = incident -> states.contains(incident.getState(now));
    List<Incident> incidents =
        new ArrayList<>(
            registryStore.executeQuery(
                view ->
                    snapshot.unfinished().stream()
                        .filter(matches)
                        .map(new IncidentPlanner(view, snapshot.log())::updateIncident)
                        .toList()));
    if (states.contains(Incident.State.COMPLETED) || states.contains(Incident.State.CANCELLED)) {
      Set<Long> listedIds = incidents.stream().map(Incident::id).collect(Collectors.toSet());
      fieldStates
          .executeRead(repository -> repository.findIncidents(true), List.<Incident>of())
          .stream()
          .filter(incident -> matches.test(incident) && !listedIds.contains(incident.id()))
          .forEach(incidents::add);
    }
    return incidents;
  }

  public IncidentDetails getIncident(long id) {
    Snapshot snapshot = fieldStates.refreshSnapshot();
    Incident stored = fieldStates.requireIncident(snapshot, id);
    List<LogEntry> entries =
        fieldStates.executeRead(repository -> repository.findLog(id), List.of());
    Instant now = getCurrentTime();
    if (stored.closure() != null) {
      return new IncidentDetails(
          stored, stored.getState(now), List.of(), entries, Map.of(), snapshot.version());
    }
    Incident current = replanIncident(stored, snapshot.log());
    // A change to the network or by another crew added steps. Their numbers are stored before
    // anyone sees them.
    Incident numbered =
        current.steps().size() == stored.steps().size()
            ? current
            : fieldStates.executeWrite(
                repository -> saveReplanned(repository, requireIncident(repository, id)));
    return new IncidentDetails(
        numbered,
        numbered.getState(now),
        registryStore.executeQuery(
            view ->
                new InterferenceDetector(view, snapshot.log(), now)
                    .findConflicts(numbered, snapshot.unfinished())),
        entries,
        snapshot.log().findUnrestored(id),
        snapshot.version());
  }

  public IncidentDetails logOperation(long id, Operation operation, Author author) {
    fieldStates.executeWrite(
        repository -> {
          Incident incident = requireIncident(repository, id);
          List<LogEntry> entries = repository.findLog(id);
          String key = operation.key();
          if (key != null && entries.stream().anyMatch(entry -> key.equals(entry.key()))) {
            return incident;
          }
          requireUnfinished(incident);
          Snapshot snapshot = Snapshot.readSnapshot(repository);
          Instant now = getCurrentTime();
          repository.appendEntry(
              registryStore.executeQuery(
                  view ->
                      new OperationValidator(view, snapshot.log(), snapshot.unfinished(), now)
                          .createEntry(incident, entries, operation, author, snapshot.version())));
          return saveReplanned(repository, incident);
        });
    return getIncident(id);
  }

  /** Completes or cancels an incident, and stores its report so that it never changes again. */
  public IncidentDetails finishIncident(
      long id, boolean cancelled, List<String> leave, Author author) {
    fieldStates.executeWrite(
        repository -> {
          Incident incident = requireIncident(repository, id);
          requireUnfinished(incident);
          OperationLog log = repository.findLiveLog();
          List<String> left = requireRestored(log.findUnrestored(id), leave);
          Instant now = getCurrentTime();
          repository.saveInterruptions(
              new IncidentInterruptions(
                  incident,
                  registryStore.executeQuery(
                      view -> InterruptionCalculator.computeInterruptions(view, log, id, now))));
          repository.saveIncident(
              replanIncident(incident, log)
                  .withClosure(new Incident.Closure(cancelled, now, author, left)));
          return id;
        });
    return getIncident(id);
  }

  /** Returns the ids that are left, all of which must be in {@code leave}. */
  private static List<String> requireRestored(
      Map<ElementId, Boolean> unrestored, List<String> leave) {
    String forgotten =
        unrestored.entrySet().stream()
            .filter(entry -> !leave.contains(entry.getKey().id()))
            .map(
                entry ->
                    "'"
                        + entry.getKey().id()
                        + "' is still "
                        + (entry.getValue() ? "closed" : "open"))
            .collect(Collectors.joining(", "));
    if (!forgotten.isEmpty()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "leave: "
              + forgotten
              + ". Log that each is back in its earlier position, or list it in leave");
    }
    return unrestored.keySet().stream().map(ElementId::id).toList();
  }

  private Incident saveReplanned(IncidentRepository repository, Incident incident) {
    Incident updated = replanIncident(incident, repository.findLiveLog());
    repository.saveIncident(updated);
    return updated;
  }

  private Incident replanIncident(Incident incident, OperationLog log) {
    return registryStore.executeQuery(
        view -> new IncidentPlanner(view, log).updateIncident(incident));
  }

  private static Incident requireIncident(IncidentRepository repository, long id) {
    return repository
        .findIncident(id)
        .orElseThrow(() -> FieldStateService.createNotFoundException(id));
  }

  private void requireUnfinished(Incident incident) {
    if (incident.closure() != null) {
      String state = incident.getState(getCurrentTime()).name().toLowerCase(Locale.ROOT);
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "Incident " + incident.id() + " is " + state + ", and can no longer be changed");
    }
  }
}
