package org.watergraph.ingest.inp.model;

import org.jspecify.annotations.Nullable;

/** A line of an INP file cannot be interpreted. */
public final class InpFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int lineNumber;
  private final String reason;
  private final @Nullable Effect effect;

  /** What the document lacks because of the error. */
  public enum Effect {
    /** The whole file, whose units or format are unknown. */
    FILE_UNREADABLE,
    NODE_OMITTED,
    /** A link, a demand or an initial status. */
    LINE_OMITTED,
    /** A value that only a simulation needs. */
    PARAMETER_OMITTED,
    /** A line for an undefined element, or an unknown section. */
    LINE_IGNORED,
    /** A node's coordinates or a link's vertex. */
    POINT_OMITTED
  }

  /** If {@code effect} is null, the line's section determines it. */
  InpFormatException(int lineNumber, String reason, @Nullable Effect effect) {
    super("Line " + lineNumber + ": " + reason);
    this.lineNumber = lineNumber;
    this.reason = reason;
    this.effect = effect;
  }

  public int getLineNumber() {
    return lineNumber;
  }

  /** The message without its line number. */
  public String getReason() {
    return reason;
  }

  public Effect getEffect() {
    return effect == null ? Effect.PARAMETER_OMITTED : effect;
  }

  InpFormatException withDefaultEffect(Effect defaultEffect) {
    return effect == null ? new InpFormatException(lineNumber, reason, defaultEffect) : this;
  }
}
