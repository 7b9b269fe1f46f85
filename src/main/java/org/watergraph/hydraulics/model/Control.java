package org.watergraph.hydraulics.model;

import org.jspecify.annotations.Nullable;

/**
 * A simple control.
 *
 * @param nodeId the node of an ABOVE or BELOW trigger
 * @param threshold in the unit of the {@link Trigger}
 */
public record Control(
    LinkAction action,
    Trigger trigger,
    @Nullable String nodeId,
    double threshold,
    boolean enabled) {
  /** When a control acts. */
  public enum Trigger {
    /** A tank's level or a junction's pressure is above the threshold, in m. */
    ABOVE,
    /** A tank's level or a junction's pressure is below the threshold, in m. */
    BELOW,
    /** At the threshold, in seconds from time 0. */
    TIME,
    /** Daily at the threshold, in seconds from midnight. */
    CLOCK_TIME
  }
}
