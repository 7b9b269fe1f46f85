package org.watergraph.hydraulics.headloss;

import org.watergraph.hydraulics.model.Link;

/** Hazen-Williams friction plus a minor loss. Each resistance is its head loss at 1 L/s. */
public record HazenWilliams(double resistance, double minorResistance) implements HeadLossFunction {
  private static final double EXPONENT = 1.852;

  public static HazenWilliams createForPipe(Link.Pipe pipe) {
    double diameterFt = pipe.diameterMm() / 1000 / EpanetConstants.FOOT_M;
    return new HazenWilliams(
        4.727
            * pipe.lengthM()
            / Math.pow(pipe.roughness() * EpanetConstants.CUBIC_FOOT_L, EXPONENT)
            / Math.pow(diameterFt, 4.871),
        EpanetConstants.getMinorResistance(pipe.minorLoss(), pipe.diameterMm()));
  }

  @Override
  public void evaluateAt(double flowLps, HeadLoss result) {
    double magnitude = Math.abs(flowLps);
    double friction = resistance * FastMath.computeHazenWilliamsPower(magnitude);
    double minor = minorResistance * magnitude;
    result.setValues((friction + minor) * flowLps, EXPONENT * friction + 2 * minor);
  }
}
