package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.model.AssetRole;

/**
 * An isolation with its consequences, for a network in which some of its valves may already be
 * recorded as closed.
 *
 * @param safeOpenings the requested openings that the plan treats as open
 * @param unsafeToOpen the requested openings that would be in the segment or its boundary; every
 *     other component is computed without them
 * @param keepClosed the closed assets and pipes at which the segment ends
 * @param outage the loss of supply that the shutdown causes
 * @param existingOutage the loss of supply outside the segment that {@code keepClosed} causes
 */
public record IsolationPlan(
    Isolation isolation,
    List<Element> safeOpenings,
    List<Element> unsafeToOpen,
    List<Element> keepClosed,
    Outage outage,
    Outage existingOutage,
    List<BackFeed> backFeeds) {

  /**
   * Plans the isolation of {@code broken}.
   *
   * @param stuckValves valves that pass water, whatever their recorded status
   * @param openings assets and pipes to treat as open, where that is safe
   */
  public static IsolationPlan computePlan(
      Topology recorded, Failure broken, IntList stuckValves, List<Element> openings) {
    return computePlan(recorded, broken, stuckValves, openings, FieldConditions.NONE);
  }

  /** Plans the isolation of {@code broken}, allowing for what crews have logged. */
  public static IsolationPlan computePlan(
      Topology recorded,
      Failure broken,
      IntList stuckValves,
      List<Element> openings,
      FieldConditions field) {
    IntList passable =
        HandleLists.concatHandles(
            stuckValves, Element.selectHandles(field.stuck(), Element.Kind.ASSET));
    Topology actual = StatusOverlay.withOpenElements(recorded, stuckValves, IntList.of());
    Set<Element> safeOpenings = new LinkedHashSet<>(openings);
    Topology network;
    Topology leakyNetwork;
    Isolation isolation;
    // Closing a broken asset again can enlarge the segment, so repeat until nothing is removed.
    do {
      network = openElements(actual, new ArrayList<>(safeOpenings));
      leakyNetwork = openElements(network, field.stuck());
      isolation = Isolation.isolateFailure(leakyNetwork, broken, passable, field.closedByCrews());
    } while (!safeOpenings.isEmpty() && removeUnsafe(safeOpenings, isolation));

    List<Element> keepClosed = isolation.findClosedBoundary(leakyNetwork, broken);
    Outage outage = Outage.computeOutage(network, isolation.shutdown());
    Outage existing = computeExistingOutage(network, keepClosed, isolation.segment());
    return new IsolationPlan(
        isolation,
        List.copyOf(safeOpenings),
        openings.stream().distinct().filter(element -> !safeOpenings.contains(element)).toList(),
        keepClosed,
        outage,
        existing,
        BackFeedSearch.findAll(
                network,
                isolation,
                keepClosed,
                HandleLists.concatHandles(outage.dry(), existing.dry()))
            .stream()
            .filter(
                feed ->
                    !field.stuck().contains(feed.opened())
                        && !field.stuckShut().contains(feed.opened()))
            .toList());
  }

  /** If a mistyped id were accepted, the plan would still rely on the valve that is stuck. */
  public static IntList requireValves(GraphView view, List<String> ids) {
    IntList valves = ElementId.requireAssets(view, ids, "skip");
    for (int valve : valves) {
      if (view.getRole(valve) != AssetRole.VALVE) {
        throw InvalidRequestException.forBadInput(
            "skip: '" + view.getAssetId(valve) + "' is a " + view.getType(valve) + ", not a Valve");
      }
    }
    return valves;
  }

  private static boolean removeUnsafe(Set<Element> openings, Isolation isolation) {
    Failure unsafe = new Failure(isolation.shutdown().getAssets(), isolation.pipes());
    return openings.removeIf(unsafe::hasElement);
  }

  /** The outage of {@code keepClosed}, measured against the network in which they are open. */
  private static Outage computeExistingOutage(
      Topology network, List<Element> keepClosed, IntList segment) {
    Outage outage =
        Outage.computeOutage(openElements(network, keepClosed), Failure.fromElements(keepClosed));
    HandleSet inSegment = HandleSet.fromList(segment);
    return new Outage(
        HandleLists.filterHandles(outage.dry(), asset -> !inSegment.contains(asset)),
        HandleLists.filterHandles(outage.onStorage(), asset -> !inSegment.contains(asset)));
  }

  private static Topology openElements(Topology network, List<Element> elements) {
    return StatusOverlay.withStatuses(network, elements, List.of());
  }
}
