package org.watergraph.simulation.network;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;

/**
 * Renames the links in controls and rules.
 *
 * @param closedLinkIds the links, by their old ids, whose every action becomes a closure
 */
record ControlRewriter(UnaryOperator<String> linkIds, Set<String> closedLinkIds) {
  ControlRewriter(UnaryOperator<String> linkIds) {
    this(linkIds, Set.of());
  }

  Control rewriteControl(Control control) {
    return new Control(
        rewriteAction(control.action()),
        control.trigger(),
        control.nodeId(),
        control.threshold(),
        control.enabled());
  }

  Rule rewriteRule(Rule rule) {
    return new Rule(
        rule.id(),
        rule.premises().stream().map(this::rewritePremise).toList(),
        rewriteActions(rule.thenActions()),
        rewriteActions(rule.elseActions()),
        rule.priority(),
        rule.enabled());
  }

  private List<LinkAction> rewriteActions(List<LinkAction> actions) {
    return actions.stream().map(this::rewriteAction).toList();
  }

  private LinkAction rewriteAction(LinkAction action) {
    String id = linkIds.apply(action.linkId());
    return closedLinkIds.contains(action.linkId())
        ? new LinkAction(id, LinkStatus.CLOSED, null)
        : new LinkAction(id, action.status(), action.setting());
  }

  private Premise rewritePremise(Premise premise) {
    if (premise.variable().getScope() != Premise.Scope.LINK || premise.elementId() == null) {
      return premise;
    }
    return new Premise(
        premise.conjunction(),
        premise.variable(),
        linkIds.apply(premise.elementId()),
        premise.relation(),
        premise.value(),
        premise.status());
  }
}
