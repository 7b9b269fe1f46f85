package org.watergraph.incident;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.watergraph.incident.Step.Phase;
import org.watergraph.incident.Step.State;
import org.watergraph.trace.ElementId;

/**
 * Updates an incident's steps from its current plan and its log. Existing steps keep their numbers;
 * a step that the plan no longer needs is dropped, and new steps get the next numbers.
 */
final class StepSequencer {
  private record StepKey(ElementId element, Phase phase) {}

  private final List<ElementId> valvesToClose;
  private final List<ElementId> backFeeds;
  private final List<LogEntry> ownEntries;
  private final FieldState fieldState;

  /**
   * Creates a sequencer for one incident.
   *
   * @param valvesToClose in the order in which to number them
   * @param ownEntries the incident's effective entries
   */
  StepSequencer(
      List<ElementId> valvesToClose,
      List<ElementId> backFeeds,
      List<LogEntry> ownEntries,
      FieldState fieldState) {
    this.valvesToClose = valvesToClose;
    this.backFeeds = backFeeds;
    this.ownEntries = ownEntries;
    this.fieldState = fieldState;
  }

  List<Step> updateSteps(List<Step> existing) {
    Map<ElementId, List<LogEntry>> entriesByElement =
        ownEntries.stream()
            .collect(
                Collectors.groupingBy(LogEntry::element, LinkedHashMap::new, Collectors.toList()));
    Set<StepKey> required = listRequiredSteps(entriesByElement);
    Set<StepKey> keys = new LinkedHashSet<>();
    existing.forEach(step -> keys.add(new StepKey(step.element(), step.phase())));
    keys.addAll(required);
    List<Step> steps = new ArrayList<>();
    for (StepKey key : keys) {
      List<LogEntry> entries = entriesByElement.getOrDefault(key.element, List.of());
      State state = resolveState(key, required.contains(key), entries);
      steps.add(new Step(steps.size() + 1, key.element, key.phase, state));
    }
    return steps;
  }

  /** Whatever the crew has moved must be moved back, whether or not the plan asked for it. */
  private Set<StepKey> listRequiredSteps(Map<ElementId, List<LogEntry>> entriesByElement) {
    List<ElementId> closed = new ArrayList<>(valvesToClose);
    List<ElementId> opened = new ArrayList<>();
    entriesByElement.forEach(
        (element, entries) ->
            entries.stream()
                .filter(entry -> entry.action().setsPosition())
                .findFirst()
                .filter(first -> (first.action() == Action.CLOSE) != first.normallyClosed())
                .ifPresent(first -> (first.normallyClosed() ? opened : closed).add(element)));
    Set<StepKey> required = new LinkedHashSet<>();
    valvesToClose.forEach(valve -> required.add(new StepKey(valve, Phase.ISOLATE)));
    backFeeds.forEach(tie -> required.add(new StepKey(tie, Phase.OPEN_BACK_FEED)));
    closed.stream()
        .distinct()
        .toList()
        .reversed()
        .forEach(valve -> required.add(new StepKey(valve, Phase.REOPEN)));
    opened.forEach(tie -> required.add(new StepKey(tie, Phase.CLOSE_BACK_FEED)));
    return required;
  }

  private State resolveState(StepKey key, boolean required, List<LogEntry> entries) {
    Action action = key.phase.getAction();
    List<Action> moves =
        entries.stream().map(LogEntry::action).filter(Action::setsPosition).toList();
    boolean stuck =
        (action == Action.CLOSE ? fieldState.stuck() : fieldState.stuckShut())
            .contains(key.element);
    if (key.phase == Phase.ISOLATE || key.phase == Phase.OPEN_BACK_FEED) {
      // Another crew may have moved the valve either way, so its position decides until this crew
      // has moved it back.
      boolean inPosition =
          Boolean.valueOf(action == Action.CLOSE).equals(fieldState.positions().get(key.element));
      if (stuck) {
        return State.STUCK;
      } else if (inPosition || (moves.contains(action) && moves.getLast() != action)) {
        return State.DONE;
      }
    } else if (stuck && !moves.isEmpty()) {
      return State.STUCK;
    } else if (!moves.isEmpty() && moves.getLast() == action) {
      return State.DONE;
    }
    return required ? State.PENDING : State.DROPPED;
  }
}
