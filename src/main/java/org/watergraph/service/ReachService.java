package org.watergraph.service;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.analysis.NoticePolygon;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.Reach;
import org.watergraph.trace.UnknownValueSearch.Dependency;

/** Finds who could receive contaminated water, and the valves that contain it. */
@Service
public final class ReachService {
  /** {@code noticeRing} outlines the assets to notify; it is null if there are none. */
  public record ReachResult(
      GraphView view,
      Failure starts,
      Reach reach,
      @Nullable Line noticeRing,
      List<Dependency> unknownValues) {}

  private final FieldStateGraphStore store;
  private final FieldStateService fieldStates;
  private final ReplicationService replication;

  ReachService(
      FieldStateGraphStore store, FieldStateService fieldStates, ReplicationService replication) {
    this.store = store;
    this.fieldStates = fieldStates;
    this.replication = replication;
  }

  public <T> T traceReach(List<ElementId> startIds, Function<ReachResult, T> mapper) {
    FieldStateService.Snapshot snapshot = fieldStates.getSnapshot();
    return store.executeQuery(
        snapshot.overrides(),
        view -> {
          DependencyTracker tracker = new DependencyTracker(view, replication.getUnknownValues());
          GraphView tracked = tracker.getTrackedView();
          Failure starts = OutageService.requireFailure(tracked, startIds);
          Reach reach =
              Reach.computeReach(tracked, starts, snapshot.fieldState().toConditions(view).stuck());
          Line ring =
              reach.notice().isEmpty() ? null : NoticePolygon.computeRing(view, reach.notice());
          return mapper.apply(
              new ReachResult(view, starts, reach, ring, tracker.findDependencies()));
        });
  }
}
