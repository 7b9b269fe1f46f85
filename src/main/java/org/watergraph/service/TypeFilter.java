package org.watergraph.service;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.model.AssetTypes;
import org.watergraph.region.PipeSearch;
import org.watergraph.region.RegionSearch;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;

/**
 * The {@code types} or {@code except_types} field of an outage request. With neither, it selects
 * every asset. It selects pipes only if {@code types} has {@code Pipe}.
 */
final class TypeFilter {
  private static final String PIPE = "Pipe";

  private final GraphStore store;
  private final Set<String> types = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean excluding;

  TypeFilter(GraphStore store, List<String> included, List<String> excluded) {
    if (!included.isEmpty() && !excluded.isEmpty()) {
      throw InvalidRequestException.forBadInput("types, except_types: give only one of them");
    }
    this.store = store;
    excluding = included.isEmpty();
    (excluding ? excluded : included).forEach(name -> types.add(AssetTypes.toCanonical(name)));
  }

  /** Rejects a list of types in a request that has no shape. */
  void requireEmpty() {
    if (!types.isEmpty()) {
      throw InvalidRequestException.forBadInput(
          getFieldName() + ": needs a shape to look for them in");
    }
  }

  /** The assets and pipes of these types in {@code shape}. An unknown type is rejected. */
  Failure selectElements(GraphView view, Shape shape) {
    IntList inside = RegionSearch.findAssetsInside(view, shape);
    validateTypes(view, inside);
    return new Failure(
        HandleLists.filterHandles(
            inside, asset -> types.contains(view.getType(asset)) != excluding),
        !excluding && types.contains(PIPE)
            ? PipeSearch.findIntersecting(view, shape)
            : IntList.of());
  }

  private String getFieldName() {
    return excluding ? "except_types" : "types";
  }

  /** Scans the complete network only for a custom type that matched no asset in the shape. */
  private void validateTypes(GraphView view, IntList assetsInShape) {
    Set<String> unmatched = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    types.stream().filter(type -> !AssetTypes.isKnown(type)).forEach(unmatched::add);
    unmatched.remove(PIPE);
    for (int i = 0; i < assetsInShape.size() && !unmatched.isEmpty(); i++) {
      unmatched.remove(view.getType(assetsInShape.getInt(i)));
    }
    if (unmatched.isEmpty()) {
      return;
    }
    Set<String> networkTypes = listTypes(store.getSnapshot());
    for (String type : unmatched) {
      if (!networkTypes.contains(type)) {
        throw InvalidRequestException.forBadInput(
            "%s: '%s' is not a type of this network. Its types are %s"
                .formatted(getFieldName(), type, String.join(", ", networkTypes)));
      }
    }
  }

  private static Set<String> listTypes(GraphSnapshot graph) {
    Set<String> types = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    types.add(PIPE);
    IntStream.range(0, graph.getAssetHandleLimit())
        .filter(graph::hasAsset)
        .mapToObj(graph::getType)
        .distinct()
        .forEach(types::add);
    return types;
  }
}
