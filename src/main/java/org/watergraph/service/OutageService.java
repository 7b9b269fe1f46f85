package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.NoSupplyException;
import org.watergraph.trace.Outage;
import org.watergraph.trace.RestoreOrder;

/** Finds who loses supply when assets and pipes fail. */
@Service
public final class OutageService {
  /**
   * Fails {@code elements}, and the elements inside {@code shape} that the {@link TypeFilter} of
   * {@code types} and {@code exceptTypes} selects.
   */
  public record StormRequest(
      List<ElementId> elements,
      @Nullable Shape shape,
      List<String> types,
      List<String> exceptTypes) {
    /** Returns text such as "Pump, Well in a shape within -67.0,18.0,-65.0,19.0". */
    public String formatDescription() {
      if (shape == null) {
        return "Listed failures: " + elements.size();
      }
      String allAssets =
          exceptTypes.isEmpty()
              ? "All assets"
              : "All assets except " + String.join(", ", exceptTypes);
      BoundingBox box = shape.getBounds();
      return "%s in a shape within %s,%s,%s,%s%s"
          .formatted(
              types.isEmpty() ? allAssets : String.join(", ", types),
              box.west(),
              box.south(),
              box.east(),
              box.north(),
              elements.isEmpty() ? "" : "; listed failures: " + elements.size());
    }
  }

  /** {@code restoreOrder} is null unless it was requested. */
  public record OutageResult(
      Failure failure, SupplyLoss loss, @Nullable List<RestoreOrder.Step> restoreOrder) {}

  private final GraphStore store;
  private final ReplicationService replication;

  OutageService(GraphStore store, ReplicationService replication) {
    this.store = store;
    this.replication = replication;
  }

  public <T> T computeOutage(
      List<ElementId> failed, boolean withRestoreOrder, Function<OutageResult, T> mapper) {
    return executeQuery(view -> requireFailure(view, failed), withRestoreOrder, mapper);
  }

  public <T> T computeStormOutage(
      StormRequest request, boolean withRestoreOrder, Function<OutageResult, T> mapper) {
    TypeFilter filter = new TypeFilter(store, request.types(), request.exceptTypes());
    if (request.shape() == null) {
      filter.requireEmpty();
      if (request.elements().isEmpty()) {
        throw InvalidRequestException.forBadInput("ids, pipes, shape: give at least one of them");
      }
    }
    return executeQuery(view -> selectFailure(view, request, filter), withRestoreOrder, mapper);
  }

  /** Resolves the parameters {@code id} and {@code pipe}, which must name at least one element. */
  static Failure requireFailure(GraphView view, List<ElementId> ids) {
    if (ids.isEmpty()) {
      throw InvalidRequestException.forBadInput("id, pipe: give at least one of them");
    }
    return Failure.fromElements(ElementId.requireElements(view, ids));
  }

  private static Failure selectFailure(GraphView view, StormRequest request, TypeFilter filter) {
    Failure listed =
        Failure.fromElements(ElementId.requireElements(view, request.elements(), "ids", "pipes"));
    if (request.shape() == null) {
      return listed;
    }
    Failure inShape = filter.selectElements(view, request.shape());
    return new Failure(
        HandleLists.concatHandles(listed.getAssets(), inShape.getAssets()),
        HandleLists.concatHandles(listed.getPipes(), inShape.getPipes()));
  }

  private <T> T executeQuery(
      Function<GraphView, Failure> failureSelector,
      boolean withRestoreOrder,
      Function<OutageResult, T> mapper) {
    return store.executeQuery(
        view -> {
          DependencyTracker tracker = new DependencyTracker(view, replication.getUnknownValues());
          GraphView tracked = tracker.getTrackedView();
          Failure failure = failureSelector.apply(tracked);
          NoSupplyException.requireSupply(tracked);
          IntList supplied = Outage.filterSupplied(tracked, failure.getAssets());
          Outage outage = Outage.computeOutage(tracked, failure);
          List<RestoreOrder.Step> order =
              withRestoreOrder ? RestoreOrder.computeSteps(tracked, failure, outage) : null;
          SupplyLoss loss = new SupplyLoss(view, supplied, outage, tracker.findDependencies());
          return mapper.apply(new OutageResult(failure, loss, order));
        });
  }
}
