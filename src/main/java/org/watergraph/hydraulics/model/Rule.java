package org.watergraph.hydraulics.model;

import java.util.List;

/** A rule-based control. Of two rules that act on one link, the higher priority applies. */
public record Rule(
    String id,
    List<Premise> premises,
    List<LinkAction> thenActions,
    List<LinkAction> elseActions,
    double priority,
    boolean enabled) {
  public Rule {
    premises = List.copyOf(premises);
    thenActions = List.copyOf(thenActions);
    elseActions = List.copyOf(elseActions);
  }
}
