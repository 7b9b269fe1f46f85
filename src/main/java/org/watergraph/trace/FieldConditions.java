package org.watergraph.trace;

import java.util.List;

/**
 * What an isolation must allow for, beyond the statuses of the network.
 *
 * @param stuck valves that the isolation passes through, though a closed one supplies nobody
 * @param stuckShut elements that do not open, and so are no back-feeds
 * @param closedByCrews elements that another crew may reopen at any time
 */
public record FieldConditions(
    List<Element> stuck, List<Element> stuckShut, List<Element> closedByCrews) {
  public static final FieldConditions NONE = new FieldConditions(List.of(), List.of(), List.of());
}
