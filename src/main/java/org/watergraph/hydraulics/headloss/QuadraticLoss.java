package org.watergraph.hydraulics.headloss;

import org.watergraph.hydraulics.model.Link;

/** A loss proportional to the square of flow: an open or throttled valve, or Chezy-Manning. */
public record QuadraticLoss(double resistance) implements HeadLossFunction {
  /** Determines how flow divides between parallel valves that have no loss coefficient. */
  private static final double LINEAR_RESISTANCE = 1e-8;

  public static QuadraticLoss createForValve(double lossCoefficient, double diameterMm) {
    return new QuadraticLoss(EpanetConstants.getMinorResistance(lossCoefficient, diameterMm));
  }

  public static QuadraticLoss createChezyManning(Link.Pipe pipe) {
    double diameterFt = pipe.diameterMm() / 1000 / EpanetConstants.FOOT_M;
    double velocityFtPerS =
        1 / EpanetConstants.getUnitVelocityFlow(pipe.diameterMm()) / EpanetConstants.FOOT_M;
    double slope =
        Math.pow(pipe.roughness() * velocityFtPerS / 1.49, 2) / Math.pow(diameterFt / 4, 1.333);
    return new QuadraticLoss(
        slope * pipe.lengthM()
            + EpanetConstants.getMinorResistance(pipe.minorLoss(), pipe.diameterMm()));
  }

  @Override
  public void evaluateAt(double flowLps, HeadLoss result) {
    double quadratic = resistance * Math.abs(flowLps);
    result.setValues((quadratic + LINEAR_RESISTANCE) * flowLps, 2 * quadratic + LINEAR_RESISTANCE);
  }
}
