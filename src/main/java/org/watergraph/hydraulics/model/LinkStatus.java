package org.watergraph.hydraulics.model;

/** The status of a link. */
public enum LinkStatus {
  OPEN,
  CLOSED,
  /** A valve that follows its setting. An {@link #OPEN} valve has only its minor loss. */
  ACTIVE
}
