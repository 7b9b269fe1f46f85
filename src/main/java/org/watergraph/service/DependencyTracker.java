package org.watergraph.service;

import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.model.UnknownValues;
import org.watergraph.trace.RecordingView;
import org.watergraph.trace.UnknownValueSearch;

/** Finds the unknown values that one query on {@link #getTrackedView} may depend on. */
final class DependencyTracker {
  private final RecordingView recording;
  private final GraphView trackedView;
  private final UnknownValues unknownValues;

  DependencyTracker(GraphView view, UnknownValues unknownValues) {
    this.unknownValues = unknownValues;
    recording = new RecordingView(view);
    trackedView = unknownValues.isEmpty() ? view : recording;
  }

  GraphView getTrackedView() {
    return trackedView;
  }

  List<UnknownValueSearch.Dependency> findDependencies() {
    return UnknownValueSearch.findDependencies(recording, unknownValues);
  }
}
