package org.watergraph.graph;

import java.util.Map;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

/**
 * Statuses that take precedence over the registry's. Each map says, by id, whether the element is
 * closed. An id that the graph lacks is ignored.
 */
public record StatusOverrides(Map<String, Boolean> assets, Map<String, Boolean> pipes) {
  public static final StatusOverrides NONE = new StatusOverrides(Map.of(), Map.of());

  public boolean isEmpty() {
    return assets.isEmpty() && pipes.isEmpty();
  }

  public Asset applyTo(Asset asset) {
    Boolean closed = assets.get(asset.id());
    return closed == null ? asset : asset.toBuilder().closed(closed).build();
  }

  public Pipe applyTo(Pipe pipe) {
    Boolean closed = pipes.get(pipe.id());
    return closed == null ? pipe : pipe.toBuilder().closed(closed).build();
  }
}
