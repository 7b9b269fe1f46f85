package org.watergraph.hydraulics.storage;

import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.ValveType;

/**
 * The values of a pipe, pump or valve that are not attributes of its records.
 *
 * @param initialStatus the status at time 0, unless the registry has the link as closed
 * @param setting a pump's speed, or a valve's setting in the unit of its {@link ValveType}
 * @param curveId a pump's head curve, or the curve of a GPV or PCV
 */
public record LinkParameters(
    Type type,
    LinkStatus initialStatus,
    double setting,
    double minorLoss,
    @Nullable String curveId,
    double powerKw,
    @Nullable String speedPatternId,
    double leakAreaMm2,
    double leakExpansionMm2PerM) {
  /** An open pipe with no minor loss, check valve or leakage. */
  public static final LinkParameters DEFAULT =
      new LinkParameters(Type.PIPE, LinkStatus.OPEN, 0, 0, null, 0, null, 0, 0);

  /** CV is a pipe with a check valve. The constants after PUMP are those of {@link ValveType}. */
  public enum Type {
    PIPE,
    CV,
    PUMP,
    PRV,
    PSV,
    PBV,
    FCV,
    TCV,
    GPV,
    PCV;

    public boolean isPipe() {
      return this == PIPE || this == CV;
    }

    public boolean isValve() {
      return !isPipe() && this != PUMP;
    }

    /** Requires {@link #isValve}. */
    public ValveType toValveType() {
      return ValveType.valueOf(name());
    }
  }
}
