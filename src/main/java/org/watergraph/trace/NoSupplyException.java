package org.watergraph.trace;

import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;

/** Rejects a failure query on a network with no supply, where an empty result would mislead. */
public final class NoSupplyException extends InvalidRequestException {
  private NoSupplyException() {
    super(
        Kind.BAD_INPUT,
        "This network has no source and no tank, so it is not known who has water. Give an asset"
            + " the type TreatmentPlant, Reservoir, Well or Tank, or name the sources with"
            + " import --source.");
  }

  public static void requireSupply(GraphView view) {
    if (!view.hasSupply()) {
      throw new NoSupplyException();
    }
  }
}
