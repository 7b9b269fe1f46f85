package org.watergraph.incident;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.Isolation;
import org.watergraph.trace.IsolationPlan;
import org.watergraph.trace.Outage;
import org.watergraph.trace.StatusOverlay;

/** Finds the ways in which concurrent incidents endanger each other. */
public final class InterferenceDetector {
  private final GraphView view;
  private final OperationLog log;
  private final IncidentPlanner planner;
  private final Instant now;

  /** The number of {@code customers} that two incidents put out together, and neither alone. */
  public record Conflict(long incident, String title, int customers) {}

  /** {@code registryView} must have the registry's statuses, with no field state applied. */
  public InterferenceDetector(GraphView registryView, OperationLog log, Instant now) {
    this.view = registryView;
    this.log = log;
    this.planner = new IncidentPlanner(registryView, log);
    this.now = now;
  }

  public List<Conflict> findConflicts(Incident incident, List<Incident> unfinished) {
    Shutdown own = unfinished.size() > 1 ? findShutdown(incident) : null;
    List<Conflict> conflicts = new ArrayList<>();
    for (Incident other : unfinished) {
      boolean concurrent =
          other.getState(now) == Incident.State.ACTIVE || other.overlapsWith(incident, now);
      Shutdown theirs =
          own != null && other.id() != incident.id() && concurrent ? findShutdown(other) : null;
      if (own != null && theirs != null) {
        Topology baseline =
            FieldState.applyPositions(
                view, log.getFieldStateWithout(Set.of(incident.id(), other.id())).positions());
        IntSet joint = findCustomersOut(baseline, List.of(own, theirs));
        joint.removeAll(findCustomersOut(baseline, List.of(own)));
        joint.removeAll(findCustomersOut(baseline, List.of(theirs)));
        if (!joint.isEmpty()) {
          conflicts.add(new Conflict(other.id(), other.definition().title(), joint.size()));
        }
      }
    }
    return conflicts;
  }

  /** Returns the active incidents, other than {@code incidentId}, that opening would flood. */
  public List<Incident> findFloodedIncidents(
      long incidentId, ElementId opened, List<Incident> unfinished) {
    Map<ElementId, Boolean> positions = log.getFieldState().positions();
    List<Incident> flooded = new ArrayList<>();
    for (Incident other : unfinished) {
      Shutdown shutdown =
          other.id() != incidentId && other.getState(now) == Incident.State.ACTIVE
              ? findShutdown(other)
              : null;
      if (shutdown != null) {
        // A zone that is not isolated yet is also checked as it will be when its valves are closed.
        Map<ElementId, Boolean> isolated = new HashMap<>(positions);
        for (int valve : shutdown.isolation.close()) {
          ElementId id = ElementId.ofAsset(view.getAssetId(valve));
          if (!id.equals(opened)) {
            isolated.put(id, true);
          }
        }
        if (admitsWater(shutdown.isolation, positions, opened)
            || admitsWater(shutdown.isolation, isolated, opened)) {
          flooded.add(other);
        }
      }
    }
    return flooded;
  }

  private boolean admitsWater(
      Isolation isolation, Map<ElementId, Boolean> before, ElementId opened) {
    Map<ElementId, Boolean> after = new HashMap<>(before);
    after.put(opened, false);
    return !isolation.isUnderPressure(FieldState.applyPositions(view, before))
        && isolation.isUnderPressure(FieldState.applyPositions(view, after));
  }

  private record Shutdown(Isolation isolation, List<Element> backFeeds) {}

  /** Returns null if the incident's broken elements are no longer in the network. */
  private @Nullable Shutdown findShutdown(Incident incident) {
    Deadline.checkCurrent();
    List<ElementId> broken = incident.definition().broken();
    if (broken.stream().anyMatch(id -> ElementId.findElements(view, List.of(id)).isEmpty())
        || !view.hasSupply()) {
      return null;
    }
    IsolationPlan plan = planner.planIsolation(incident.id(), incident.definition());
    List<Element> backFeeds =
        new ArrayList<>(
            ElementId.findElements(view, log.listBackFeeds(incident.id(), incident.definition())));
    backFeeds.removeAll(plan.unsafeToOpen());
    return new Shutdown(plan.isolation(), backFeeds);
  }

  private IntSet findCustomersOut(Topology baseline, List<Shutdown> shutdowns) {
    List<Element> opened = new ArrayList<>();
    List<Element> failed = new ArrayList<>();
    for (Shutdown shutdown : shutdowns) {
      opened.addAll(shutdown.backFeeds);
      failed.addAll(shutdown.isolation.shutdown().listElements());
    }
    Topology network = StatusOverlay.withStatuses(baseline, opened, List.of());
    Failure failure = Failure.fromElements(failed);
    IntList out =
        HandleLists.concatHandles(
            failure.getAssets(), Outage.computeOutage(network, failure).dry());
    return new IntOpenHashSet(HandleLists.filterHandles(out, view::isCustomer));
  }
}
