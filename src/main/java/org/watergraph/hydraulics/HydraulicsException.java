package org.watergraph.hydraulics;

import java.util.Locale;

/** A model is invalid, or its simulation does not converge. */
public final class HydraulicsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String elementId;
  private final long timeS;

  private HydraulicsException(String message, String elementId, long timeS) {
    super(message);
    this.elementId = elementId;
    this.timeS = timeS;
  }

  static HydraulicsException createInvalidModel(
      String elementType, String elementId, String reason) {
    return new HydraulicsException(
        "The hydraulic model is invalid at time 0:00:00: %s \"%s\" %s"
            .formatted(elementType, elementId, reason),
        elementId,
        0);
  }

  static HydraulicsException createNotConverged(String elementType, String elementId, long timeS) {
    return new HydraulicsException(
        String.format(
            Locale.ROOT,
            "The simulation did not converge at time %d:%02d:%02d: the largest residual is at %s \"%s\"",
            timeS / 3600,
            timeS / 60 % 60,
            timeS % 60,
            elementType,
            elementId),
        elementId,
        timeS);
  }

  /** The id of the node, link, curve, pattern or rule at fault, or the name of the option. */
  public String getElementId() {
    return elementId;
  }

  /** Seconds from the model's time 0; 0 for an invalid model. */
  public long getTimeS() {
    return timeS;
  }
}
