package org.watergraph.service;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.watergraph.graph.TestNetwork;
import org.watergraph.incident.Action;
import org.watergraph.incident.Author;
import org.watergraph.incident.Incident;
import org.watergraph.incident.Operation;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.store.memory.MemoryStore;
import org.watergraph.trace.ElementId;

/** The incident services on a network in memory, a real database and a clock that tests move. */
final class IncidentFixture implements AutoCloseable {
  static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final Author CREW = new Author("crew", true);

  final MemoryStore store = new MemoryStore(5);
  final FieldStateService fieldStates;
  final IncidentService incidents;
  final InterruptionService reports;
  volatile Instant now = START.plus(Duration.ofDays(2));

  IncidentFixture(String url, TestNetwork network) {
    store.seedGraph(network);
    InstantSource time = () -> now;
    Clock clock = time.withZone(ZoneOffset.UTC);
    fieldStates = new FieldStateService(new OperationsDatabase(url, null, null));
    incidents = new IncidentService(store, fieldStates, clock);
    reports = new InterruptionService(store, fieldStates, clock);
  }

  long createIncident(String brokenAsset, String... backFeeds) {
    return createIncident(brokenAsset, null, null, backFeeds);
  }

  long createIncident(String brokenAsset, Instant start, Instant end, String... backFeeds) {
    List<ElementId> broken = List.of(ElementId.ofAsset(brokenAsset));
    List<ElementId> ties = Stream.of(backFeeds).map(ElementId::ofAsset).toList();
    return incidents
        .createIncident(
            new Incident.Definition(
                "Break at " + brokenAsset, broken, List.of(), ties, start, end, now, CREW))
        .incident()
        .id();
  }

  IncidentService.IncidentDetails logOperation(long id, Action action, String valve) {
    return logOperation(
        id, new Operation(action, ElementId.ofAsset(valve), null, null, null, null, false));
  }

  IncidentService.IncidentDetails logForced(long id, Action action, ElementId element, int minute) {
    return logOperation(
        id, new Operation(action, element, toInstant(minute), null, null, null, true));
  }

  IncidentService.IncidentDetails voidEntry(long id, int number) {
    return logOperation(id, new Operation(Action.VOID, null, null, number, null, null, false));
  }

  IncidentService.IncidentDetails logOperation(long id, Operation operation) {
    return incidents.logOperation(id, operation, CREW);
  }

  IncidentService.IncidentDetails completeIncident(long id, String... leave) {
    return incidents.finishIncident(id, false, List.of(leave), CREW);
  }

  List<String> describeSteps(long id) {
    return incidents.getIncident(id).incident().steps().stream()
        .map(
            step ->
                step.number() + " " + step.phase() + " " + step.element().id() + " " + step.state())
        .toList();
  }

  static Instant toInstant(int minute) {
    return START.plus(Duration.ofMinutes(minute));
  }

  @Override
  public void close() {
    fieldStates.close();
  }
}
