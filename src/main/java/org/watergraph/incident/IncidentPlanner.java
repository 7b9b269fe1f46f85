package org.watergraph.incident;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.incident.IncidentPlan.Totals;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.IsolationPlan;
import org.watergraph.trace.NoSupplyException;
import org.watergraph.trace.SiteOrder;

/**
 * Computes the plans of incidents on one view. An incident is planned on the network as it would be
 * without its own closing and opening, so its outage does not shrink as valves close.
 */
public final class IncidentPlanner {
  private static final Set<String> FLUSH_TYPES = Set.of("Hydrant", "WashoutValve");
  private static final int MAX_FLUSH_POINTS = 5;

  private final GraphView view;
  private final OperationLog log;

  /** {@code registryView} must have the registry's statuses, with no field state applied. */
  public IncidentPlanner(GraphView registryView, OperationLog log) {
    this.view = registryView;
    this.log = log;
  }

  /** Throws {@link InvalidRequestException} if {@code definition} cannot be planned. */
  public Incident createIncident(long id, Incident.Definition definition) {
    ElementId.requireElements(view, definition.broken(), "ids", "pipes");
    ElementId.requireElements(view, definition.backFeeds(), "open", "open_pipes");
    IsolationPlan.requireValves(view, definition.skip().stream().map(ElementId::id).toList());
    return buildIncident(id, definition, List.of(), planIsolation(id, definition));
  }

  /** Returns {@code incident} with its plan and steps brought up to date. */
  public Incident updateIncident(Incident incident) {
    if (incident.closure() != null) {
      return incident;
    }
    try {
      IsolationPlan plan = planIsolation(incident.id(), incident.definition());
      return buildIncident(incident.id(), incident.definition(), incident.steps(), plan);
    } catch (InvalidRequestException e) {
      // An import removed what broke. The crew must still be able to put the valves back.
      List<Step> steps =
          new StepSequencer(
                  listLiveElements(incident, Step.Phase.ISOLATE),
                  listLiveElements(incident, Step.Phase.OPEN_BACK_FEED),
                  log.findEntries(incident.id()),
                  log.getFieldState())
              .updateSteps(incident.steps());
      return new Incident(
          incident.id(),
          incident.definition(),
          steps,
          incident.plan(),
          e.getMessage(),
          isStarted(incident.id()),
          null);
    }
  }

  IsolationPlan planIsolation(long id, Incident.Definition definition) {
    return planIsolation(id, definition, log.listBackFeeds(id, definition));
  }

  private IsolationPlan planIsolation(
      long id, Incident.Definition definition, List<ElementId> backFeeds) {
    NoSupplyException.requireSupply(view);
    FieldState baseline = log.getFieldStateWithout(Set.of(id));
    return IsolationPlan.computePlan(
        FieldState.applyPositions(view, baseline.positions()),
        Failure.fromElements(ElementId.requireElements(view, definition.broken())),
        Element.selectHandles(ElementId.findElements(view, definition.skip()), Element.Kind.ASSET),
        ElementId.findElements(view, backFeeds),
        baseline.toConditions(view));
  }

  /** {@code tie} may be the original id of a split pipe, which stands for several elements. */
  private boolean isSafeToOpen(ElementId tie, IsolationPlan plan) {
    return ElementId.findElements(view, List.of(tie)).stream()
        .noneMatch(plan.unsafeToOpen()::contains);
  }

  private Incident buildIncident(
      long id, Incident.Definition definition, List<Step> previousSteps, IsolationPlan plan) {
    int anchor =
        ElementId.requireElements(view, definition.broken()).getFirst().getAnchorAsset(view);
    List<ElementId> unsafe = ElementId.fromElements(view, plan.unsafeToOpen());
    List<ElementId> backFeeds = log.listBackFeeds(id, definition);
    FieldState fieldState = log.getFieldState();
    List<Step> steps =
        new StepSequencer(
                SiteOrder.orderValves(view, anchor, plan.isolation().close())
                    .intStream()
                    .mapToObj(valve -> ElementId.ofAsset(view.getAssetId(valve)))
                    .toList(),
                backFeeds.stream().filter(tie -> isSafeToOpen(tie, plan)).toList(),
                log.findEntries(id),
                fieldState)
            .updateSteps(previousSteps);
    List<ElementId> workingBackFeeds =
        backFeeds.stream().filter(tie -> !fieldState.stuckShut().contains(tie)).toList();
    IncidentPlan summary =
        new IncidentPlan(
            sumOut(plan),
            Totals.sumAssets(view, plan.outage().onStorage()),
            Totals.sumAssets(view, plan.existingOutage().dry()),
            Totals.sumAssets(view, plan.existingOutage().onStorage()),
            workingBackFeeds.equals(backFeeds)
                ? null
                : sumOut(planIsolation(id, definition, workingBackFeeds)),
            ElementId.fromElements(view, plan.keepClosed()),
            unsafe,
            toIds(plan.isolation().findSuppliesInside(view)),
            toIds(findFlushPoints(plan, anchor)),
            view.getLng(anchor),
            view.getLat(anchor));
    return new Incident(id, definition, steps, summary, null, isStarted(id), null);
  }

  private Totals sumOut(IsolationPlan plan) {
    return Totals.sumAssets(
        view, HandleLists.concatHandles(plan.isolation().segment(), plan.outage().dry()));
  }

  /** Prefers the segment; an outlet in the dry area flushes it only through a longer path. */
  private IntList findFlushPoints(IsolationPlan plan, int anchor) {
    IntPredicate isOutlet = asset -> FLUSH_TYPES.contains(view.getType(asset));
    IntList candidates = new IntArrayList(plan.isolation().segment());
    candidates.addAll(Element.selectHandles(plan.keepClosed(), Element.Kind.ASSET));
    IntList outlets = HandleLists.filterHandles(candidates, isOutlet);
    if (outlets.isEmpty()) {
      outlets = HandleLists.filterHandles(plan.outage().dry(), isOutlet);
    }
    outlets.sort(
        (a, b) ->
            Double.compare(
                SiteOrder.getDistanceM(view, anchor, a), SiteOrder.getDistanceM(view, anchor, b)));
    return outlets.subList(0, Math.min(outlets.size(), MAX_FLUSH_POINTS));
  }

  private boolean isStarted(long id) {
    return !log.findEntries(id).isEmpty();
  }

  private static List<ElementId> listLiveElements(Incident incident, Step.Phase phase) {
    return incident.steps().stream()
        .filter(step -> step.phase() == phase && step.state() == Step.State.PENDING)
        .map(Step::element)
        .toList();
  }

  private List<String> toIds(IntList assets) {
    return assets.intStream().mapToObj(view::getAssetId).toList();
  }
}
