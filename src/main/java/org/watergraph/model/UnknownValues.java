package org.watergraph.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An immutable snapshot of a registry's unknown values.
 *
 * @param byNeighbourId the coordinates that keep an asset out of the graph, under the id of each
 *     asset that it has a pipe to
 */
public record UnknownValues(
    Map<String, List<UnknownValue>> byAssetId,
    Map<String, List<UnknownValue>> byPipeId,
    Map<String, List<UnknownValue>> byNeighbourId) {
  public static final UnknownValues NONE = new UnknownValues(Map.of(), Map.of(), Map.of());

  public boolean isEmpty() {
    return byAssetId.isEmpty() && byPipeId.isEmpty();
  }

  public Stream<UnknownValue> streamValues() {
    return Stream.concat(byAssetId.values().stream(), byPipeId.values().stream())
        .flatMap(List::stream);
  }
}
