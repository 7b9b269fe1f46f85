package org.watergraph.incident;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.watergraph.trace.ElementId;

/**
 * A saved isolation. It is stored as JSON, so its component names must not change.
 *
 * @param plan the most recent plan that could be computed
 * @param planError why no plan can be computed for the current network, if that is so
 * @param started whether it has an effective log entry
 * @param closure null until it is completed or cancelled, after which nothing in it changes
 */
public record Incident(
    long id,
    Definition definition,
    List<Step> steps,
    IncidentPlan plan,
    @Nullable String planError,
    boolean started,
    @Nullable Closure closure) {
  /**
   * What was specified at creation.
   *
   * @param start set for a planned shutdown
   */
  public record Definition(
      String title,
      List<ElementId> broken,
      List<ElementId> skip,
      List<ElementId> backFeeds,
      @Nullable Instant start,
      @Nullable Instant end,
      Instant createdAt,
      Author author) {}

  /**
   * How an incident ended.
   *
   * @param left the ids of the elements that were deliberately left off their earlier position
   */
  public record Closure(boolean cancelled, Instant at, Author author, List<String> left) {}

  public enum State {
    PLANNED,
    ACTIVE,
    COMPLETED,
    CANCELLED
  }

  public State getState(Instant now) {
    if (closure != null) {
      return closure.cancelled ? State.CANCELLED : State.COMPLETED;
    }
    return started || !getStart().isAfter(now) ? State.ACTIVE : State.PLANNED;
  }

  public Incident withClosure(Closure newClosure) {
    return new Incident(id, definition, steps, plan, planError, started, newClosure);
  }

  /** Returns whether this incident and {@code other} are expected to be under way together. */
  boolean overlapsWith(Incident other, Instant now) {
    return getStart().isBefore(other.getExpectedEnd(now))
        && other.getStart().isBefore(getExpectedEnd(now));
  }

  private Instant getStart() {
    return Objects.requireNonNullElse(definition.start, definition.createdAt);
  }

  private Instant getExpectedEnd(Instant now) {
    if (definition.end == null) {
      return definition.start == null ? now : Instant.MAX;
    }
    return definition.end.isBefore(now) ? now : definition.end;
  }
}
