package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import org.watergraph.graph.GraphView;
import org.watergraph.incident.FieldState;
import org.watergraph.incident.Incident;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.IsolationPlan;
import org.watergraph.trace.NoSupplyException;
import org.watergraph.trace.SiteOrder;
import org.watergraph.trace.ValveOverlayView;
import org.watergraph.trace.ValveSite.SiteId;

/** Finds the valves to close for a break, and who loses supply while they are closed. */
@Service
public final class IsolationService {
  /**
   * The ids of an isolation query.
   *
   * @param stuckValves valves that pass water, whatever their recorded status
   * @param openings closed assets and pipes to treat as open, where that is safe
   */
  public record IsolationRequest(
      List<ElementId> broken, List<String> stuckValves, List<ElementId> openings) {}

  public record IsolationResult(Failure broken, IsolationPlan plan, SupplyLoss loss) {
    /** Returns the valves to close, in the order in which an incident would number them. */
    public IntList listValvesBySite() {
      GraphView view = loss.view();
      return SiteOrder.orderValves(
          view, broken.listElements().getFirst().getAnchorAsset(view), plan.isolation().close());
    }

    /** Returns all the assets without water during the repair, including those already dry. */
    public IntList listAllAssetsOut() {
      return HandleLists.concatHandles(loss.listAssetsOut(), plan.existingOutage().dry());
    }
  }

  private final FieldStateGraphStore store;
  private final FieldStateService fieldStates;
  private final ReplicationService replication;

  IsolationService(
      FieldStateGraphStore store, FieldStateService fieldStates, ReplicationService replication) {
    this.fieldStates = fieldStates;
    this.store = store;
    this.replication = replication;
  }

  /** Isolates a failure on the network as it would be with a valve at each of {@code sites}. */
  public <T> T isolateFailure(
      IsolationRequest request, List<SiteId> sites, Function<IsolationResult, T> mapper) {
    FieldStateService.Snapshot snapshot = fieldStates.getSnapshot();
    return store.executeQuery(
        snapshot.overrides(),
        view ->
            mapper.apply(
                computeResult(
                    ValveOverlayView.addValves(view, sites), request, snapshot.fieldState())));
  }

  /** Isolates an incident's break on the network as it would be without its own operations. */
  public <T> T isolateIncident(long id, Function<IsolationResult, T> mapper) {
    FieldStateService.Snapshot snapshot = fieldStates.refreshSnapshot();
    Incident.Definition definition = fieldStates.requireIncident(snapshot, id).definition();
    FieldState baseline = snapshot.log().getFieldStateWithout(Set.of(id));
    return store.executeQuery(
        baseline.toOverrides(),
        view -> {
          IsolationRequest request =
              new IsolationRequest(
                  definition.broken(),
                  ElementId.findElements(view, definition.skip()).stream()
                      .map(valve -> valve.getId(view))
                      .toList(),
                  ElementId.fromElements(
                      view,
                      ElementId.findElements(view, snapshot.log().listBackFeeds(id, definition))));
          return mapper.apply(computeResult(view, request, baseline));
        });
  }

  private IsolationResult computeResult(
      GraphView view, IsolationRequest request, FieldState fieldState) {
    DependencyTracker tracker = new DependencyTracker(view, replication.getUnknownValues());
    GraphView tracked = tracker.getTrackedView();
    Failure broken = OutageService.requireFailure(tracked, request.broken());
    IntList stuckValves = IsolationPlan.requireValves(tracked, request.stuckValves());
    List<Element> openings =
        ElementId.requireElements(tracked, request.openings(), "open", "open_pipe");
    NoSupplyException.requireSupply(tracked);
    IsolationPlan plan =
        IsolationPlan.computePlan(
            tracked, broken, stuckValves, openings, fieldState.toConditions(tracked));
    return new IsolationResult(
        broken,
        plan,
        new SupplyLoss(
            view, plan.isolation().segment(), plan.outage(), tracker.findDependencies()));
  }
}
