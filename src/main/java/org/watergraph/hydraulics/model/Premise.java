package org.watergraph.hydraulics.model;

import org.jspecify.annotations.Nullable;

/**
 * One condition of a rule.
 *
 * @param conjunction joins it to the preceding premise; AND for the first. OR binds tighter.
 * @param elementId the node or link that the variable belongs to; null for a system variable
 * @param value in the unit of the {@link Variable}; 0 for STATUS
 * @param status the value that STATUS is compared with
 */
public record Premise(
    Conjunction conjunction,
    Variable variable,
    @Nullable String elementId,
    Relation relation,
    double value,
    @Nullable LinkStatus status) {
  /** A logical operator. */
  public enum Conjunction {
    AND,
    OR
  }

  /** A comparison operator. */
  public enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL
  }

  /** The kind of element that a variable belongs to. */
  public enum Scope {
    NODE,
    LINK,
    SYSTEM
  }

  /** Flows are in L/s, heads in m, and times in seconds. */
  public enum Variable {
    DEMAND(Scope.NODE),
    HEAD(Scope.NODE),
    LEVEL(Scope.NODE),
    PRESSURE(Scope.NODE),
    FILL_TIME(Scope.NODE),
    DRAIN_TIME(Scope.NODE),
    FLOW(Scope.LINK),
    STATUS(Scope.LINK),
    SETTING(Scope.LINK),
    SYSTEM_DEMAND(Scope.SYSTEM),
    TIME(Scope.SYSTEM),
    CLOCK_TIME(Scope.SYSTEM);

    private final Scope scope;

    Variable(Scope scope) {
      this.scope = scope;
    }

    public Scope getScope() {
      return scope;
    }
  }
}
