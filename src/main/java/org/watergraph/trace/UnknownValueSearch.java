package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.UnknownValue;
import org.watergraph.model.UnknownValues;

/**
 * Finds the unknown values that a result may depend on, in time proportional to the result. A value
 * that lets water pass matters only if the trace visited it. One that blocks water matters if the
 * trace visited a neighbour. No other value can change the result, whatever it means.
 */
public final class UnknownValueSearch {
  /** An unknown value, and the asset or pipe of the graph at which it matters. */
  public record Dependency(Element element, UnknownValue value) {}

  private final RecordingView view;
  private final UnknownValues unknownValues;
  private final Map<UnknownValue, Dependency> dependencies = new LinkedHashMap<>();

  private UnknownValueSearch(RecordingView view, UnknownValues unknownValues) {
    this.view = view;
    this.unknownValues = unknownValues;
  }

  /** Must be called after the result has been computed on {@code view}. */
  public static List<Dependency> findDependencies(RecordingView view, UnknownValues unknownValues) {
    return new UnknownValueSearch(view, unknownValues).searchVisitedAssets();
  }

  private List<Dependency> searchVisitedAssets() {
    HandleSet visited = view.getVisitedAssets();
    IntList assets = new IntArrayList();
    visited.forEach(assets::add);
    var graph = view.getDelegate();
    graph.prefetchPipes(assets, TraversalMode.UNDIRECTED_WITH_CLOSED);
    PipeCursor cursor = graph.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int index = 0; index < assets.size(); index++) {
      Deadline.checkPeriodically(index);
      addAsset(assets.getInt(index));
      cursor.setAsset(assets.getInt(index));
      while (cursor.moveNext()) {
        if (graph.isClosed(cursor.getNeighbour())) {
          addAsset(cursor.getNeighbour());
        }
        addPipe(
            cursor.getPipe(),
            visited.contains(cursor.getNeighbour())
                || graph.isPipeClosed(cursor.getPipe())
                || graph.isClosed(cursor.getNeighbour()));
      }
    }
    return List.copyOf(dependencies.values());
  }

  private void addAsset(int asset) {
    String id = view.getAssetId(asset);
    for (var byId : List.of(unknownValues.byAssetId(), unknownValues.byNeighbourId())) {
      for (UnknownValue value : byId.getOrDefault(id, List.of())) {
        dependencies.put(value, new Dependency(Element.ofAsset(asset), value));
      }
    }
  }

  private void addPipe(int pipe, boolean statusMatters) {
    for (UnknownValue value :
        unknownValues.byPipeId().getOrDefault(view.getPipeId(pipe), List.of())) {
      if (statusMatters || value.column().equals(UnknownValue.TWO_WAY)) {
        dependencies.put(value, new Dependency(Element.ofPipe(pipe), value));
      }
    }
  }
}
