package org.watergraph.simulation;

import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.hydraulics.HydraulicsException;

/** The registry's model is invalid, or does not converge in the requested scenario. */
public final class SimulationException extends InvalidRequestException {
  private final String elementId;
  private final double timeH;

  /** A failure as the API reports it. {@code id} and {@code timeH} locate a fault of the model. */
  public record Description(@Nullable String detail, @Nullable String id, @Nullable Double timeH) {
    public static Description fromException(RuntimeException exception) {
      return exception instanceof SimulationException fault
          ? new Description(fault.getMessage(), fault.elementId, fault.timeH)
          : new Description(exception.getMessage(), null, null);
    }
  }

  SimulationException(HydraulicsException cause) {
    super(Kind.UNPROCESSABLE, String.valueOf(cause.getMessage()));
    elementId = cause.getElementId();
    timeH = cause.getTimeS() / 3600.0;
  }

  public String getElementId() {
    return elementId;
  }

  public double getTimeH() {
    return timeH;
  }
}
