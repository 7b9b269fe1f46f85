package org.watergraph.ingest.inp;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.ValveType;

/** Each link's status at time 0, and the statuses that controls and rules can give it later. */
final class LinkStatusResolver {
  private final InpIndex index;
  private final Map<Link, LinkStatus> initialStatuses = new HashMap<>();
  private final Map<Link, Set<LinkStatus>> laterStatuses = new HashMap<>();
  private final Set<Link> closableByPressure = new HashSet<>();
  private final Set<Link> operatedLinks = new HashSet<>();

  /** When an action is applied. */
  private enum Timing {
    START_ONLY,
    /** At time 0, and possibly later. */
    START_AND_LATER,
    /** By a node's pressure, so only the solver can tell whether it applies at time 0. */
    PRESSURE,
    LATER
  }

  LinkStatusResolver(InpIndex index) {
    this.index = index;
    index.model.controls().stream()
        .filter(Control::enabled)
        .forEach(control -> applyAction(control.action(), getTiming(control)));
    for (Rule rule : index.model.rules()) {
      if (rule.enabled()) {
        // Rules are first evaluated one rule step after time 0.
        rule.thenActions().forEach(action -> applyAction(action, Timing.LATER));
        rule.elseActions().forEach(action -> applyAction(action, Timing.LATER));
      }
    }
  }

  /**
   * Records that the solver found a link closed at time 0, which a pressure control may explain.
   */
  void recordSolvedClosed(Link link) {
    if (closableByPressure.contains(link)) {
      initialStatuses.put(link, LinkStatus.CLOSED);
    }
  }

  /** Whether a link is closed at time 0 and nothing can open it. A pump can always be started. */
  boolean isClosed(Link link) {
    return !(link instanceof Link.Pump) && getPassingStatuses(link).isEmpty();
  }

  /** Whether an enabled control or rule acts on a link. */
  boolean isOperated(Link link) {
    return operatedLinks.contains(link);
  }

  /** A PRV or PSV blocks reverse flow only while it regulates. */
  boolean isTwoWay(Link link) {
    return switch (link) {
      case Link.Pipe pipe -> !pipe.hasCheckValve();
      case Link.Pump pump -> false;
      case Link.Valve valve ->
          (valve.type() != ValveType.PRV && valve.type() != ValveType.PSV)
              || getPassingStatuses(link).equals(Set.of(LinkStatus.OPEN));
    };
  }

  /** The status at time 0, or if that is CLOSED, the other statuses that the link can be given. */
  private Set<LinkStatus> getPassingStatuses(Link link) {
    LinkStatus initial = initialStatuses.getOrDefault(link, link.status());
    return initial == LinkStatus.CLOSED
        ? laterStatuses.getOrDefault(link, Set.of())
        : Set.of(initial);
  }

  private Timing getTiming(Control control) {
    double threshold = control.threshold();
    if (control.trigger() == Control.Trigger.TIME) {
      return threshold == 0 ? Timing.START_ONLY : Timing.LATER;
    } else if (control.trigger() == Control.Trigger.CLOCK_TIME) {
      return Math.round(threshold) == index.model.times().startClockTimeS()
          ? Timing.START_AND_LATER
          : Timing.LATER;
    }
    Node node =
        index.nodes.get(index.findNodeIndex(Objects.requireNonNull(control.nodeId()))).element();
    if (!(node instanceof Node.Tank tank)) {
      return Timing.PRESSURE;
    }
    boolean appliesAtStart =
        control.trigger() == Control.Trigger.BELOW
            ? tank.initialLevelM() <= threshold
            : tank.initialLevelM() >= threshold;
    return appliesAtStart ? Timing.START_AND_LATER : Timing.LATER;
  }

  private void applyAction(LinkAction action, Timing timing) {
    Link link = Objects.requireNonNull(index.findLink(action.linkId()));
    LinkStatus status = getResultingStatus(link, action);
    operatedLinks.add(link);
    if (timing == Timing.START_ONLY || timing == Timing.START_AND_LATER) {
      initialStatuses.put(link, status);
    }
    if (status != LinkStatus.CLOSED && timing != Timing.START_ONLY) {
      laterStatuses.computeIfAbsent(link, key -> EnumSet.noneOf(LinkStatus.class)).add(status);
    } else if (timing == Timing.PRESSURE) {
      closableByPressure.add(link);
    }
  }

  /** A setting activates a valve. It closes another link if it is 0, and otherwise opens it. */
  private static LinkStatus getResultingStatus(Link link, LinkAction action) {
    if (action.status() != null) {
      return action.status();
    } else if (link instanceof Link.Valve) {
      return LinkStatus.ACTIVE;
    }
    return Objects.requireNonNull(action.setting()) == 0 ? LinkStatus.CLOSED : LinkStatus.OPEN;
  }
}
