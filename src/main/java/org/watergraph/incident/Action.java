package org.watergraph.incident;

import java.util.Locale;

/** What a log entry records. The names are stored. */
public enum Action {
  CLOSE,
  OPEN,
  /** The valve does not close, so isolations pass through it. */
  STUCK,
  /** The valve does not open, so it still isolates. */
  STUCK_SHUT,
  /** An earlier entry was a mistake. */
  VOID;

  boolean setsPosition() {
    return this == CLOSE || this == OPEN;
  }

  /** Returns the name in the API, which has one word for both kinds of stuck valve. */
  public String getExternalName() {
    return (this == STUCK_SHUT ? STUCK : this).name().toLowerCase(Locale.ROOT);
  }
}
