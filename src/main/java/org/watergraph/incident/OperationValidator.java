package org.watergraph.incident;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/** Checks one operation against the network and the log, and makes its log entry. */
public final class OperationValidator {
  /** A phone's clock may run slightly ahead of the server's. */
  private static final Duration MAX_CLOCK_SKEW = Duration.ofSeconds(30);

  private final GraphView view;
  private final OperationLog log;
  private final List<Incident> unfinished;
  private final Instant now;

  /** {@code registryView} must have the registry's statuses, with no field state applied. */
  public OperationValidator(
      GraphView registryView, OperationLog log, List<Incident> unfinished, Instant now) {
    this.view = registryView;
    this.log = log;
    this.unfinished = unfinished;
    this.now = now;
  }

  /**
   * Returns the entry for {@code operation}, or throws {@link InvalidRequestException}.
   *
   * @param incidentLog every entry of {@code incident} so far, including void ones
   */
  public LogEntry createEntry(
      Incident incident,
      List<LogEntry> incidentLog,
      Operation operation,
      Author author,
      long sequence) {
    Instant at = Objects.requireNonNullElse(operation.at(), now);
    if (at.isAfter(now.plus(MAX_CLOCK_SKEW))) {
      throw InvalidRequestException.forBadInput(
          "at: " + at + " is in the future; it is now " + now);
    }
    LogEntry voided =
        operation.action() == Action.VOID ? findVoidedEntry(incidentLog, operation) : null;
    ElementId element = voided == null ? operation.element() : voided.element();
    if (element == null) {
      throw InvalidRequestException.forBadInput("id: is required");
    }
    boolean normallyClosed =
        voided == null ? isNormallyClosed(element, incidentLog) : voided.normallyClosed();
    Action action =
        operation.action() == Action.STUCK ? classifyStuck(incident, element) : operation.action();
    if (action == Action.OPEN
        && !operation.force()
        && log.getFieldState().positions().getOrDefault(element, normallyClosed)) {
      requireNoFlooding(incident, element);
    }
    return new LogEntry(
        sequence,
        incident.id(),
        incidentLog.size() + 1,
        at.isAfter(now) ? now : at.truncatedTo(ChronoUnit.MILLIS),
        author,
        element,
        action,
        normallyClosed,
        voided == null ? 0 : voided.number(),
        operation.note(),
        operation.key());
  }

  private static LogEntry findVoidedEntry(List<LogEntry> incidentLog, Operation operation) {
    Integer number = operation.voidedNumber();
    if (number == null || number < 1 || number > incidentLog.size()) {
      throw InvalidRequestException.forBadInput(
          "entry: must be the entry number of one of this incident's %d log entries, not %s"
              .formatted(incidentLog.size(), number));
    }
    LogEntry entry = incidentLog.get(number - 1);
    if (entry.action() == Action.VOID
        || incidentLog.stream().anyMatch(other -> other.voidedNumber() == number)) {
      throw InvalidRequestException.forBadInput(
          "entry: " + number + " is void already, or voids another entry");
    }
    return entry;
  }

  /** An element that an import has removed can still be put back by the crew that operated it. */
  private boolean isNormallyClosed(ElementId id, List<LogEntry> incidentLog) {
    if (ElementId.findElements(view, List.of(id)).isEmpty()) {
      for (LogEntry entry : incidentLog.reversed()) {
        if (entry.element().equals(id)) {
          return entry.normallyClosed();
        }
      }
    }
    return ElementId.requireElements(view, List.of(id)).stream()
        .anyMatch(part -> part.isClosed(view));
  }

  /** A valve is stuck in the direction in which the plan next needs to move it. */
  private Action classifyStuck(Incident incident, ElementId element) {
    Optional<Step> next =
        new IncidentPlanner(view, log)
            .updateIncident(incident).steps().stream()
                .filter(step -> step.element().equals(element))
                .filter(
                    step -> step.state() == Step.State.PENDING || step.state() == Step.State.STUCK)
                .min(Comparator.comparing(Step::phase));
    if (next.isPresent() && next.get().phase().getAction() == Action.OPEN) {
      return Action.STUCK_SHUT;
    }
    int asset = element.kind() == Element.Kind.ASSET ? view.findAsset(element.id()) : Topology.NONE;
    if (next.isEmpty() && (asset == Topology.NONE || view.getRole(asset) != AssetRole.VALVE)) {
      throw InvalidRequestException.forBadInput(
          "id: '" + element.id() + "' is not a Valve, so it cannot be stuck");
    }
    return Action.STUCK;
  }

  private void requireNoFlooding(Incident incident, ElementId element) {
    List<Incident> flooded =
        new InterferenceDetector(view, log, now)
            .findFloodedIncidents(incident.id(), element, unfinished);
    if (!flooded.isEmpty()) {
      throw new FloodingException(element, flooded);
    }
  }
}
