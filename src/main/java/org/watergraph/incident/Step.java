package org.watergraph.incident;

import org.watergraph.trace.ElementId;

/**
 * One instruction of an incident's plan. The component and constant names are stored.
 *
 * @param number never changes, and is never used for another step
 */
public record Step(int number, ElementId element, Phase phase, State state) {
  /** The stages of a job, in the order in which a crew performs them. */
  public enum Phase {
    ISOLATE(Action.CLOSE),
    OPEN_BACK_FEED(Action.OPEN),
    REOPEN(Action.OPEN),
    CLOSE_BACK_FEED(Action.CLOSE);

    private final Action action;

    Phase(Action action) {
      this.action = action;
    }

    public Action getAction() {
      return action;
    }
  }

  public enum State {
    PENDING,
    DONE,
    STUCK,
    DROPPED
  }
}
